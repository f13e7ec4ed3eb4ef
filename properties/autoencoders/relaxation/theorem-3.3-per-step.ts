import { Matrix } from 'ml-matrix';
import { createDenseDescent, type DescentOverrides } from '../../../oracles/autoencoders/dense-descent.ts';
import { computeRelaxedLoss, computeTraceNorm, projectOnBall } from '../../../oracles/autoencoders/matrices.ts';
import { compileExpression } from '../../../src/formula/compile.ts';
import { expandFormula } from '../../../src/formula/statement.ts';
import { entry, type Rng, statement } from '../../../src/index.ts';
import { withMaps } from '../support/maps.ts';
import { LINEAR_ALGEBRA_ROUNDING } from '../support/rounding.ts';
import {
  chooseNextPoint,
  createOnlineDescent,
  createSequenceWorlds,
  isTask,
  type LearnerFactory,
  type Sequence,
} from '../support/sequences.ts';
import { isInUnitBall } from '../support/worlds.ts';

export const perStepInequality = statement({
  id: 'autoencoders/theorem-3.3/per-step',
  says:
    'At every step t, the iterate stays in the ball, and its loss l_D exceeds the loss l_U of any U in the ball by at ' +
    'most what the step gains on U. `before` and `after` are squared Frobenius distances to U.',
  parameters: ['k'],
  quantities: Object.fromEntries(
    ['t', 'l_D', 'l_U', 'before', 'after', 'trace_norm'].map((name) => [name, ['unlabeled']]),
  ),
  integers: ['k', 't'],
  where: {
    eta: '1 / sqrt(t)',
    // Both sides have only positive terms, so that the rounding tolerance is relative to their magnitude.
    spent: 'l_D + (sqrt(l_D) - sqrt(l_U)) ** 2 + after / (2 * eta)',
    allowed: 'l_U + 2 * eta * l_D + before / (2 * eta)',
  },
  premises: ['k >= 1', 't >= 1'],
  conclusions: ['spent <= allowed', 'trace_norm <= k'],
});

type World = Sequence & { comparator: number[][] };

const computeRelativeViolation = compileExpression(
  expandFormula(perStepInequality, '(spent - allowed) / (1 + allowed)'),
);

/** Measures every step, and returns the one with the largest relative violation. */
function createTightestStepMeasure(createLearner: LearnerFactory) {
  return (world: World, rng: Rng, U: Matrix) => {
    const learner = createLearner(world);
    const steps = [];
    let before = U.dot(U);
    let trace_norm = 0;
    for (let t = 1; t <= world.T; t++) {
      const x = world.points[chooseNextPoint(world, t - 1, learner, rng)];
      const l_D = learner.step(x);
      const D = learner.iterate();
      const after = Matrix.sub(D, U).norm() ** 2;
      steps.push({ t, l_D, l_U: computeRelaxedLoss(U, x, world.loss), before, after });
      trace_norm = Math.max(trace_norm, computeTraceNorm(D));
      before = after;
    }
    return {
      ...steps.reduce((worst, step) =>
        computeRelativeViolation(step) > computeRelativeViolation(worst) ? step : worst,
      ),
      trace_norm,
    };
  };
}

function createDescentFault(overrides: DescentOverrides) {
  return { measure: createTightestStepMeasure((task) => createDenseDescent(task.d, task, overrides)) };
}

export const perStep = entry(
  perStepInequality,
  {
    worlds: withMaps(createSequenceWorlds(100), 'comparator'),
    rounding: LINEAR_ALGEBRA_ROUNDING,
    domain: (world) => isInUnitBall(world) && isTask(world),
    prepare: ({ comparator, k }) => projectOnBall(new Matrix(comparator), k),
    measure: createTightestStepMeasure(createOnlineDescent),
    options: { numWorlds: 1000, repeats: 3 },
  },
  {
    expected: 'held',
    title: 'Theorem 3.3, step by step',
    role: 'support',
    covers: ['Theorem 3.3', 'Online gradient descent'],
    note: 'The regret bound follows from the sum of these inequalities. Each can hold with equality, so small bugs break them.',
    limits: 'd ≤ 3, T ≤ 100, both losses, and up to 6 points met in turn, in runs, at random or greedily.',
    faults: {
      'steps one per cent too long': createDescentFault({ rate: (t) => 1.01 / Math.sqrt(t) }),
      'no projection': createDescentFault({ project: (D) => D }),
    },
  },
);
