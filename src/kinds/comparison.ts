import { type Claim, type ClaimSpec, createFieldGetter, defineClaim, type PerWorld } from '../claim/claim.ts';
import type { ClaimKind, Hypothesis, Recorder } from '../claim/claim-kind.ts';
import type { Options } from '../claim/options.ts';
import type { TrialStatistics } from '../claim/trial-statistics.ts';
import { createValueError, InputError } from '../common/errors.ts';
import { mapTrialValue } from '../common/promises.ts';
import { requireProbability } from '../common/validation.ts';
import type { Rng } from '../random/rng.ts';
import { addCounts } from '../stats/histogram.ts';
import { estimateInitialTrialCount } from './shared/distribution-constraint.ts';
import { FIT_TOLERANCE } from './shared/fit-constraint.ts';
import { extractFeatures, type Output } from './two-sample/features.ts';
import { measureComparison, SIDE_NAMES } from './two-sample/measure-comparison.ts';
import { createSampleCounter, learnPartitions } from './two-sample/partitions.ts';
import {
  type ComparisonState,
  RatioConstraint,
  STAGE_SAMPLE_COUNTS,
  type Stage,
} from './two-sample/ratio-constraint.ts';
import { appendSample, concatSamples, type PackedSamples, type Sample, unpackSamples } from './two-sample/samples.ts';

interface ComparisonParameters {
  epsilon: number;
  delta: number;
  /** Absent in stage 0. */
  stage?: Stage;
}

function createRecorder({ stage }: ComparisonParameters, statistics: TrialStatistics<ComparisonState>): Recorder {
  const { index = 0, partitions = [] } = stage ?? {};
  const { counts, addSample } = createSampleCounter(partitions);
  const samples: PackedSamples = { sides: [], outputs: [] };
  const maxSampleCount = STAGE_SAMPLE_COUNTS[index] ?? 0;
  statistics.state = { index, partitions, counts, samples };
  return (sample) => {
    addSample(sample as Sample);
    if (samples.sides.length < maxSampleCount) appendSample(samples, sample as Sample);
  };
}

function mergeState(first: ComparisonState, second: ComparisonState): ComparisonState {
  if (second.index > first.index) return second;
  return {
    ...first,
    counts: first.counts.map((counts, index) => addCounts(counts, second.counts[index])),
    samples: concatSamples(first.samples, second.samples, STAGE_SAMPLE_COUNTS[first.index] ?? 0),
  };
}

function createHypothesis(parameters: ComparisonParameters, { tolerance }: Options): Hypothesis<ComparisonState> {
  const constraint = new RatioConstraint({ ratio: Math.exp(parameters.epsilon), excess: parameters.delta });
  return {
    constraints: parameters.delta < 1 ? [constraint] : [],
    refutedByOneFailure: false,
    initialTrialCount: Math.max(STAGE_SAMPLE_COUNTS[0], estimateInitialTrialCount(tolerance)),
    refineParameters(statistics): ComparisonParameters {
      if (!statistics.state) return parameters;
      const { index, partitions, samples } = statistics.state;
      // A new stage starts from no evidence, so a stage that has some continues.
      const isComplete =
        samples.sides.length === STAGE_SAMPLE_COUNTS[index] && constraint.computeLogEValue(statistics) <= 0;
      const stage = isComplete
        ? { index: index + 1, partitions: learnPartitions(unpackSamples(samples)) }
        : { index, partitions };
      return { ...parameters, stage };
    },
    measure: (test) => measureComparison(constraint, test),
  };
}

const COMPARISON: ClaimKind<ComparisonParameters, ComparisonState> = {
  name: 'compareDistributions',
  description: "No event is more probable for one side than e^ε times the other side's probability, plus δ.",
  // A difference of two estimates has twice the standard error, so this tolerance costs about as much as a test of fit.
  defaultOptions: { tolerance: 2 * FIT_TOLERANCE, numWorlds: 3000 },
  createRecorder,
  mergeState,
  createHypothesis,
};

/** A larger ε allows a ratio that no feasible number of trials can exceed. */
const MAX_EPSILON = 50;

function validateEpsilon(epsilon: number): number {
  if (typeof epsilon === 'number' && epsilon >= 0 && epsilon <= MAX_EPSILON) return epsilon;
  throw createValueError('epsilon', `a number in [0, ${MAX_EPSILON}]`, epsilon);
}

export interface ComparisonSpec<World, Prepared> extends Omit<ClaimSpec<World, Prepared, Output>, 'trial'> {
  baseline: ClaimSpec<World, Prepared, Output>['trial'];
  candidate: ClaimSpec<World, Prepared, Output>['trial'];
  epsilon?: PerWorld<World, number>;
  delta?: PerWorld<World, number>;
}

/**
 * In every world, each set of outputs has a probability for one side of at most e^`epsilon` times that for the other,
 * plus `delta`. Both default to 0, which claims equal distributions.
 */
export function compareDistributions<World = undefined, Prepared = undefined>(
  spec: ComparisonSpec<World, Prepared>,
): Claim<World> {
  const trial = (world: World, rng: Rng, prepared: Prepared): Sample | PromiseLike<Sample> => {
    const side = rng() < 0.5 ? 0 : 1;
    const output = side === 0 ? spec.baseline(world, rng, prepared) : spec.candidate(world, rng, prepared);
    return mapTrialValue(
      output,
      (resolved): Sample => ({ side, features: extractFeatures(resolved, SIDE_NAMES[side]) }),
    );
  };
  const { epsilon = 0, delta = 0 } = spec ?? {};
  const says =
    spec?.says ?? (epsilon || delta ? undefined : 'The baseline and the candidate have the same distribution.');
  return defineClaim(COMPARISON, { ...spec, says, trial }, [...SIDE_NAMES, 'epsilon', 'delta'], () => {
    if ('trial' in spec) throw new InputError('give baseline and candidate in place of trial');
    for (const name of SIDE_NAMES) {
      if (typeof spec[name] !== 'function') throw createValueError(name, 'a function', spec[name]);
    }
    const getEpsilon = createFieldGetter(epsilon, validateEpsilon);
    const getDelta = createFieldGetter(delta, (value: number) => {
      requireProbability('delta', value);
      return value;
    });
    return (world) => ({ epsilon: getEpsilon(world), delta: getDelta(world) });
  });
}
