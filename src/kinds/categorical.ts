import { type Claim, type ClaimSpec, createFieldGetter, defineClaim, type PerWorld } from '../claim/claim.ts';
import type { ClaimKind, Hypothesis, Measurement, Recorder, TestOutcome } from '../claim/claim-kind.ts';
import type { Options } from '../claim/options.ts';
import type { TrialStatistics } from '../claim/trial-statistics.ts';
import { createValueError, InputError } from '../common/errors.ts';
import { formatCount, formatNumber } from '../common/format.ts';
import { requireProbability } from '../common/validation.ts';
import type { CellRange } from '../stats/cell-ranges.ts';
import { BODY_CELL_COUNT, CellDistribution, type CountedEvent, QUANTILE_LEVELS } from '../stats/goodness-of-fit.ts';
import { createCounter, createHistogram, type Histogram, mergeHistograms } from '../stats/histogram.ts';
import { estimateInitialTrialCount } from './shared/distribution-constraint.ts';
import { FIT_TOLERANCE, FitConstraint } from './shared/fit-constraint.ts';
import { measureFit, type NamedEvent } from './shared/fit-measurement.ts';
import { computeExcludedRate, measureFailures } from './shared/measurement.ts';

type CategoricalValue = string | number | boolean;

/** The outcomes of positive probability: in ascending order if all are numbers, and otherwise as listed. */
interface OutcomeTable {
  outcomes: string[];
  probabilities: number[];
}

const outcomeIndexes = new WeakMap<OutcomeTable, Map<CategoricalValue, number>>();

/** A number or a boolean has its own key beside its string key, so that a trial's value needs no conversion. */
function buildOutcomeIndex({ outcomes }: OutcomeTable): Map<CategoricalValue, number> {
  const indexByOutcome = new Map<CategoricalValue, number>();
  outcomes.forEach((outcome, index) => {
    indexByOutcome.set(outcome, index);
    if (outcome === 'true' || outcome === 'false') indexByOutcome.set(outcome === 'true', index);
    else if (outcome !== 'NaN' && String(Number(outcome)) === outcome) indexByOutcome.set(Number(outcome), index);
  });
  return indexByOutcome;
}

function createRecorder(table: OutcomeTable, statistics: TrialStatistics<Histogram>): Recorder {
  const indexByOutcome = outcomeIndexes.getOrInsertComputed(table, buildOutcomeIndex);
  statistics.state = createHistogram(table.outcomes.length);
  const addCount = createCounter(statistics.state);
  return (value) => {
    const index = indexByOutcome.get(value as CategoricalValue);
    if (index !== undefined) return addCount(index, 1);
    if (!['string', 'number', 'boolean'].includes(typeof value) || Number.isNaN(value)) {
      throw createValueError("a trial's outcome", 'a string, a number or a boolean', value);
    }
    statistics.impossibleOutcome ??= String(value);
    statistics.failureCount++;
  };
}

interface OutcomeCells {
  constraint: FitConstraint<Histogram>;
  /** The index of each ordered cell's first outcome, and then the number of outcomes. */
  firstOutcomes: number[];
}

const outcomeCells = new WeakMap<OutcomeTable, OutcomeCells>();

/** An ordered cell ends at each of `QUANTILE_LEVELS`, and a common outcome is a cell of its own. */
function buildOutcomeCells({ probabilities }: OutcomeTable): OutcomeCells {
  const [boundaries, firstOutcomes] = [[0], [0]];
  const cellByOutcome = new Uint16Array(probabilities.length);
  let [cumulative, levelIndex] = [0, 0];
  probabilities.forEach((probability, index) => {
    cellByOutcome[index] = boundaries.length - 1;
    cumulative += probability;
    const previousLevelIndex = levelIndex;
    while (QUANTILE_LEVELS[levelIndex] <= cumulative) levelIndex++;
    const isCommon = Math.max(probability, probabilities[index + 1] ?? 1) >= 1 / BODY_CELL_COUNT;
    if (levelIndex === previousLevelIndex && !isCommon) return;
    boundaries.push(cumulative);
    firstOutcomes.push(index + 1);
  });
  const constraint = new FitConstraint(new CellDistribution(boundaries, probabilities), (fine: Histogram) => {
    const ordered = new Array<number>(boundaries.length - 1).fill(0);
    for (let i = 0; i < fine.cells.length; i++) ordered[cellByOutcome[fine.cells[i]]] += fine.counts[i];
    return { ordered, fine };
  });
  return { constraint, firstOutcomes };
}

function nameOutcome(outcome: string, event: CountedEvent): NamedEvent {
  return { ...event, outcome, subject: `outcome ${JSON.stringify(outcome)} has` };
}

function measure(table: OutcomeTable, test: TestOutcome<Histogram>): Measurement {
  const { outcomes } = table;
  const { constraint, firstOutcomes } = outcomeCells.getOrInsertComputed(table, buildOutcomeCells);
  const analysis = test.decisiveConstraint && constraint.getAnalysis(test.statistics);
  if (!analysis) return measureFailures(test, true);
  const { cell, omnibus, trialCount, isFineDecisive } = analysis;
  const showsCell = cell.probability <= 0.5 && (isFineDecisive || constraint.excludesClaim(cell, trialCount));
  const getEndpoints = ({ start, end }: CellRange): string[] => [
    ...new Set([outcomes[firstOutcomes[start]], outcomes[firstOutcomes[end] - 1]]),
  ];
  return measureFit(test, constraint, analysis, {
    nameRange(range, isComplement) {
      const endpoints = getEndpoints(range);
      if (endpoints.length === 1 && !isComplement) return nameOutcome(endpoints[0], range);
      const outcome = `${isComplement ? 'other than ' : ''}${endpoints.map((end) => JSON.stringify(end)).join(' to ')}`;
      return { ...range, outcome, subject: `outcomes ${outcome} together have` };
    },
    preferredEvent: showsCell ? nameOutcome(outcomes[cell.index], cell) : undefined,
    describeFineDeviation: () =>
      `the frequencies of ${formatCount(outcomes.length, 'outcome')} are off by ` +
      `${formatNumber(100 * Math.sqrt(Math.max(0, omnibus.distance)), 2)}% in root mean square`,
    drawGroups: (groups) => ({
      label: 'outcome',
      layers: [
        { mark: 'bars', data: groups.map((group) => ({ x: getEndpoints(group).join('–'), y: group.deviation })) },
      ],
    }),
    impossibleAtMost: computeExcludedRate(test),
  });
}

function createHypothesis(table: OutcomeTable, { tolerance }: Options): Hypothesis<Histogram> {
  const { constraint } = outcomeCells.getOrInsertComputed(table, buildOutcomeCells);
  return {
    constraints: table.outcomes.length > 1 ? [constraint] : [],
    refutedByOneFailure: true,
    initialTrialCount: estimateInitialTrialCount(tolerance),
    measure: (test) => measure(table, test),
  };
}

const CATEGORICAL: ClaimKind<OutcomeTable, Histogram> = {
  name: 'distributedAs',
  description: 'The outcomes have the stated probabilities.',
  defaultOptions: { tolerance: FIT_TOLERANCE },
  createRecorder,
  mergeState: mergeHistograms,
  createHypothesis,
};

type Probabilities = Readonly<Record<string, number>> | ReadonlyMap<CategoricalValue, number>;

/** Above any rounding error of the sum, and below what any test can detect. */
const SUM_TOLERANCE = 1e-9;

function validateProbabilities(input: Probabilities): OutcomeTable {
  if (typeof input !== 'object' || input === null) {
    throw createValueError('probabilities', 'an object from outcome to probability', input);
  }
  const probabilityByOutcome = new Map<string, number>();
  let sum = 0;
  for (const [key, probability] of input instanceof Map ? input : Object.entries(input)) {
    const outcome = String(key);
    requireProbability(`the probability of "${outcome}"`, probability);
    if (probability > 0) probabilityByOutcome.set(outcome, probability + (probabilityByOutcome.get(outcome) ?? 0));
    sum += probability;
  }
  if (Math.abs(sum - 1) > SUM_TOLERANCE) {
    throw new InputError(`probabilities must sum to 1; they sum to ${Number(sum.toPrecision(12))}`);
  }
  const outcomes = [...probabilityByOutcome.keys()];
  if (outcomes.every((outcome) => Number.isFinite(Number(outcome)))) outcomes.sort((a, b) => Number(a) - Number(b));
  return { outcomes, probabilities: outcomes.map((outcome) => (probabilityByOutcome.get(outcome) as number) / sum) };
}

export interface CategoricalSpec<World, Prepared> extends ClaimSpec<World, Prepared, CategoricalValue> {
  /** An outcome that is not listed has probability 0. */
  probabilities: PerWorld<World, Probabilities>;
}

export function defineCategoricalClaim<World, Prepared>(spec: CategoricalSpec<World, Prepared>): Claim<World> {
  return defineClaim(CATEGORICAL, spec, ['probabilities'], () =>
    createFieldGetter(spec.probabilities, validateProbabilities),
  );
}
