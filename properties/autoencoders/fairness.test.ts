import * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { type Claim, check } from '../../src/index.ts';
import { squaredLoss } from './generalization/lemma-2.6.ts';
import { withoutConstant, withoutSharedDecoder } from './relaxation/equation-10.ts';
import { computeMeanDistance, computeWitnessDistance } from './support/training.ts';

async function getVerdict<World>(claim: Claim<World>, world: World): Promise<string> {
  return (await check({ ...claim, worlds: fc.constant(world) }, { seed: 1 })).verdict;
}

describe('a refutation does not depend on a choice that the notes leave unspecified', () => {
  it.each(Matrix.eye(2).to2DArray())('equation (10) is vacuous at (%d, %d) where v_max ties', async (...x) => {
    const world = { d: 2, k: 1, points: [x], A: [[1, 0, 1]], B: [[x[0]], [0], [x[1]]] };
    expect(await getVerdict(withoutConstant, world)).toBe('vacuous');
    expect(await getVerdict(withoutSharedDecoder, world)).toBe('vacuous');
  });

  it('a tie costs tieLoss, whichever eigenvector v_max returns', () => {
    const axes = { points: Matrix.eye(2).to2DArray(), masses: [0.5, 0.5] };
    expect(computeMeanDistance(axes, Matrix.zeros(3, 3), 0)).toBe(0);
    expect(computeMeanDistance(axes, Matrix.zeros(3, 3), 1)).toBe(1);
  });

  it('a witness is charged the maximum loss at a tie', () => {
    // Both rank-1 witnesses keep the axis of mass 0.8, and v_max ties on the other two.
    const world = { points: Matrix.eye(3).to2DArray(), masses: [0.8, 0.1, 0.1], k: 1 };
    expect(computeWitnessDistance(world)).toBeCloseTo(0.2 * Math.SQRT2, 12);
  });

  it('the squared loss fails for the size of a set, and not for a ρ chosen too small', async () => {
    const small = { A: [[0.001], [0]], y: 1, rho: 0.1 };
    expect(await getVerdict(squaredLoss, small)).toBe('held');
    expect(await getVerdict(squaredLoss, { ...small, A: [[10], [0]] })).toBe('refuted');
  });
});
