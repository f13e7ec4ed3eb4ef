import type { Matrix } from 'ml-matrix';
import { computeRelaxedLoss } from '../../../oracles/autoencoders/matrices.ts';
import { computeOfflineOptimum } from '../../../oracles/autoencoders/offline-optimum.ts';
import { entry, type Rng, statement } from '../../../src/index.ts';
import { LINEAR_ALGEBRA_ROUNDING } from '../support/rounding.ts';
import { createOnlineDescent, type LearnerFactory } from '../support/sequences.ts';
import {
  computePrincipalProjector,
  computeRelaxedRisk,
  createTrainingWorlds,
  isTraining,
  type TrainingWorld,
  trainLearner,
} from '../support/training.ts';
import { LOOSE_CONVERGENCE } from './theorem-3.3.ts';

/*
 * The steps from the repaired Theorem 3.3 to Theorem 3.4. A projector h* is fixed before the sample is drawn.
 * L_star is its relaxed risk, and `fixed` its total loss on the T draws.
 */

export const comparatorInBall = statement({
  id: 'autoencoders/theorem-3.4/comparator',
  says: 'On any sample, the best matrix in the ball loses no more in total than the projector h*.',
  quantities: { offline: ['unlabeled'], fixed: ['unlabeled'] },
  conclusions: ['offline <= fixed'],
});

export const onlineToBatch = statement({
  id: 'autoencoders/theorem-3.4/online-to-batch',
  says: "In expectation, the averaged matrix's risk exceeds that of h* by at most the regret per step against h*.",
  parameters: ['k', 'T', 'L_star'],
  quantities: { L_bar: ['unlabeled'], online: ['unlabeled'], fixed: ['unlabeled'] },
  integers: ['k', 'T'],
  premises: ['k >= 1', 'T >= 1'],
  conclusions: ['mean(L_bar - (online - fixed) / T) <= L_star'],
  range: ['-((1 + k) ** 2)', '(1 + k) ** 2 + 1'],
});

const baseExperiment = {
  rounding: LINEAR_ALGEBRA_ROUNDING,
  worlds: createTrainingWorlds({ d: 3, points: 5, T: 30 }),
  domain: isTraining,
  prepare: (world: TrainingWorld) => computePrincipalProjector(world),
};
const sharedMetadata = { expected: 'held', role: 'support', covers: ['Theorem 3.4'] } as const;
const limits = 'd ≤ 3, up to 5 atoms, T ≤ 30, both losses.';

function createTotalLossMeasure(getRadius: (k: number) => number) {
  return (world: TrainingWorld, rng: Rng, optimalProjector: Matrix) => {
    const sample = { ...world, masses: rng.multinomial(world.T, world.masses) };
    return {
      offline: computeOfflineOptimum(sample, getRadius(world.k), world.loss, LOOSE_CONVERGENCE).low,
      fixed: computeRelaxedRisk(sample, optimalProjector),
    };
  };
}

export const comparator = entry(
  comparatorInBall,
  { ...baseExperiment, measure: createTotalLossMeasure((k) => k), options: { numWorlds: 500, repeats: 10 } },
  {
    ...sharedMetadata,
    title: 'Theorem 3.4: the comparator lies in the ball',
    limits: `${limits} For the spectral loss, the offline optimum is a lower bound from duality.`,
    faults: { 'half the radius': { measure: createTotalLossMeasure((k) => k / 2) } },
  },
);

function createOnlineLossMeasure(createLearner: LearnerFactory) {
  return (world: TrainingWorld, rng: Rng, optimalProjector: Matrix) => {
    const { average, online, counts } = trainLearner(world, rng, createLearner);
    return {
      L_bar: computeRelaxedRisk(world, average),
      online,
      fixed: computeRelaxedRisk({ ...world, masses: counts }, optimalProjector),
    };
  };
}

/** A planted fault: the iterate is no longer independent of the point that it is scored on. */
const createPostUpdateLossLearner: LearnerFactory = (task) => {
  const learner = createOnlineDescent(task);
  return {
    iterate: () => learner.iterate(),
    average: () => learner.average(),
    step(x) {
      learner.step(x);
      return computeRelaxedLoss(learner.iterate(), x, task.loss);
    },
  };
};

export const conversion = entry(
  onlineToBatch,
  {
    ...baseExperiment,
    parameters: (world) => ({ L_star: computeRelaxedRisk(world, computePrincipalProjector(world)) }),
    measure: createOnlineLossMeasure(createOnlineDescent),
    // At T = 1 it is an equality, and the deviation can be 1e-7 of the range, so a relative margin is out of reach.
    within: 0.005,
    options: { numWorlds: 200 },
  },
  {
    ...sharedMetadata,
    title: 'Theorem 3.4: from online to batch',
    note: "Jensen's inequality, and the independence of each draw from the iterate that meets it. It can fail on a single sample, and is an equality at T = 1.",
    limits: `${limits} The mean is certified to within 0.005.`,
    faults: { 'a loss taken after the update': { measure: createOnlineLossMeasure(createPostUpdateLossLearner) } },
  },
);
