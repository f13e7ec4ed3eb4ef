import type * as fc from 'fast-check';
import type { Descent } from '../../../oracles/autoencoders/dense-descent.ts';
import { computeRelaxedLoss } from '../../../oracles/autoencoders/matrices.ts';
import { gen, type Rng } from '../../../src/index.ts';
import { OnlineDescent } from '../../../src/learners/autoencoder/descent.ts';
import { getLiftedSize } from '../../../src/learners/autoencoder/lift.ts';
import type { RelaxedLoss } from '../../../src/learners/autoencoder/relaxed-loss.ts';
import {
  createChoiceArbitrary,
  createPointSets,
  isCount,
  losses,
  type Points,
  withFields,
  withRank,
} from './worlds.ts';

/**
 * Strategies for choosing the next point: round-robin, contiguous runs, uniformly random, or maximum loss for the
 * current iterate.
 */
const ADVERSARIES = ['cycle', 'runs', 'random', 'greedy'] as const;

export interface Task extends Points {
  k: number;
  T: number;
  loss: RelaxedLoss;
}

export interface Sequence extends Task {
  adversary: (typeof ADVERSARIES)[number];
}

export function createSequenceWorlds(maxSteps: number, norms?: fc.Arbitrary<number>): fc.Arbitrary<Sequence> {
  return withFields(withRank(createPointSets({ d: 3, points: 6, norms }), getLiftedSize), {
    T: gen.logInt(1, maxSteps),
    loss: losses,
    adversary: createChoiceArbitrary(ADVERSARIES),
  });
}

export function isTask({ k, T }: Task): boolean {
  return isCount(k) && isCount(T);
}

export type LearnerFactory = (task: Task) => Descent;

export const createOnlineDescent: LearnerFactory = ({ d, k, loss }) => new OnlineDescent(d, { k, loss });

/** The index of the point given to the learner at the zero-based step t. */
export function chooseNextPoint(
  { points, T, loss, adversary }: Sequence,
  t: number,
  learner: Descent,
  rng: Rng,
): number {
  if (adversary === 'cycle') return t % points.length;
  if (adversary === 'runs') return Math.floor((t * points.length) / T);
  if (adversary === 'random') return rng.int(0, points.length - 1);
  const D = learner.iterate();
  const pointLosses = points.map((x) => computeRelaxedLoss(D, x, loss));
  return pointLosses.indexOf(Math.max(...pointLosses));
}

/** Runs the learner for T steps. Returns its total loss and the number of occurrences of each point. */
export function runOnlineLearner(
  task: Task,
  learner: Descent,
  choosePoint: (t: number) => number,
): { online: number; counts: number[] } {
  const counts = task.points.map(() => 0);
  let online = 0;
  for (let t = 0; t < task.T; t++) {
    const i = choosePoint(t);
    counts[i]++;
    online += learner.step(task.points[i]);
  }
  return { online, counts };
}
