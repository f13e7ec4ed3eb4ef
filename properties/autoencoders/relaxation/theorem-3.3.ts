import { createDenseDescent } from '../../../oracles/autoencoders/dense-descent.ts';
import { type ConvergenceCriteria, computeOfflineOptimum } from '../../../oracles/autoencoders/offline-optimum.ts';
import { amend, type Experiment, entry, gen, type Rng, statement } from '../../../src/index.ts';
import {
  chooseNextPoint,
  createOnlineDescent,
  createSequenceWorlds,
  isTask,
  type LearnerFactory,
  runOnlineLearner,
  type Sequence,
} from '../support/sequences.ts';
import { getNormParameter, isInUnitBall, UNIT_BALL_PREMISE } from '../support/worlds.ts';

export const theorem33 = statement({
  id: 'autoencoders/theorem-3.3',
  says:
    'On any T points of the unit ball, the total loss `online` of gradient descent exceeds that of the best fixed ' +
    'matrix in the trace-norm ball, `offline`, by at most 2d²k/√T.',
  parameters: ['d', 'k', 'T', 'max_norm'],
  quantities: { online: ['unlabeled'], offline: ['unlabeled'] },
  integers: ['d', 'k', 'T'],
  premises: ['d >= 1', 'k >= 1', 'T >= 1', UNIT_BALL_PREMISE],
  conclusions: ['online - offline <= 2 * d ** 2 * k / sqrt(T)'],
});

export const theorem33Repaired = amend(theorem33, {
  id: 'autoencoders/theorem-3.3/repaired',
  says: 'The same bound holds for the regret per step, which is that excess divided by T.',
  conclusions: ['(online - offline) / T <= 2 * d ** 2 * k / sqrt(T)'],
});

export const theorem33AnyNorm = amend(theorem33Repaired, {
  id: 'autoencoders/theorem-3.3/without-norm-bound',
  says: 'The bound on the regret per step holds for points of any norm.',
  premises: theorem33.premises.filter((premise) => premise !== UNIT_BALL_PREMISE),
});

/** Any matrix in the ball gives a lower bound on the regret, so early stopping cannot cause a false refutation. */
export const LOOSE_CONVERGENCE: ConvergenceCriteria = { gap: 1e-3, iterations: 20 };

function createRegretMeasure(createLearner: LearnerFactory, bracketEnd: 'low' | 'high' = 'high') {
  return (world: Sequence, rng: Rng) => {
    const learner = createLearner(world);
    const { online, counts } = runOnlineLearner(world, learner, (t) => chooseNextPoint(world, t, learner, rng));
    return {
      online,
      offline: computeOfflineOptimum({ ...world, masses: counts }, world.k, world.loss, LOOSE_CONVERGENCE)[bracketEnd],
    };
  };
}

const experiment: Experiment<Sequence> = {
  worlds: createSequenceWorlds(500),
  domain: (world) => isInUnitBall(world) && isTask(world),
  parameters: getNormParameter,
  measure: createRegretMeasure(createOnlineDescent),
  options: { numWorlds: 800, repeats: 3 },
};

const covers = ['Theorem 3.3', 'Equation 11', 'Online gradient descent'];
const limits =
  'd ≤ 3, k ≤ d(d + 1)/2, T ≤ 500, both losses, and up to 6 points met in turn, in runs, at random or greedily.';

export const printed = entry(theorem33, experiment, {
  expected: 'refuted',
  title: 'Theorem 3.3',
  role: 'printed',
  covers,
  note: 'The second sum is read with D* for D_t; with D_t the left side is 0. κ is k.',
  limits,
  map: { x: 'T', y: 'd', numWorlds: 80 },
  finding: {
    bites: 'transcription',
    text:
      'The left side lacks a factor 1/T: the total regret can grow like √T, while the printed bound shrinks to 0. ' +
      'Step (16) uses the bound with that factor, so this is a slip, and Theorem 3.4 is not affected.',
  },
});

/** The proof of Theorem 3.4 chains this with `offline <= fixed`, so both measure the same end of the bracket. */
const overstatedRegret = { ...experiment, measure: createRegretMeasure(createOnlineDescent, 'low') };

export const repaired = entry(theorem33Repaired, overstatedRegret, {
  expected: 'held',
  title: 'Theorem 3.3, repaired',
  role: 'repaired',
  covers,
  note: 'The left side is divided by T. The bound is loose enough to hide most bugs, which the per-step entry finds.',
  limits,
  faults: {
    'steps up the gradient': {
      measure: createRegretMeasure((task) => createDenseDescent(task.d, task, { rate: (t) => -1 / Math.sqrt(t) })),
    },
  },
});

export const withoutNormBound = entry(
  theorem33AnyNorm,
  {
    ...experiment,
    worlds: createSequenceWorlds(50, gen.logReal(0.1, 10)),
    domain: isTask,
    // `OnlineDescent` rejects points of norm above 1.
    measure: createRegretMeasure((task) => createDenseDescent(task.d, task)),
  },
  {
    expected: 'refuted',
    title: 'Theorem 3.3, repaired but for the bound on the norm',
    role: 'without-repair',
    covers,
    limits: 'd ≤ 3, T ≤ 50, norms from 0.1 to 10.',
    finding: {
      bites: 'ordinary',
      text: 'The notes assume |x| ≤ 1 for PCA only. Section 3 needs it too, since the loss grows like |x|⁴.',
    },
  },
);
