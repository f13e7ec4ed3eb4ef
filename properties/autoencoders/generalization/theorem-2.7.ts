import type { RankConstraint } from '../../../oracles/autoencoders/ky-fan.ts';
import { computePcaRademacher } from '../../../oracles/autoencoders/rademacher.ts';
import { amend, type Experiment, entry, statement } from '../../../src/index.ts';
import { computeNorm } from '../../../src/learners/linear-algebra/vectors.ts';
import { createPcaWorlds, estimateExpectedRademacher, isPcaWorld } from '../support/pca-trials.ts';
import { LINEAR_ALGEBRA_ROUNDING } from '../support/rounding.ts';
import { type CountedSample, createCountedSamples, getSampleSize, isCountedSample } from '../support/samples.ts';
import { getNormParameter, isCount, UNIT_BALL_PREMISE } from '../support/worlds.ts';

export const theorem27 = statement({
  id: 'autoencoders/theorem-2.7',
  says: 'On m points of the unit ball, the squared errors of k-PCA have Rademacher complexity at most √(d/m).',
  parameters: ['d', 'k', 'm'],
  quantities: { R_S: ['unlabeled'] },
  integers: ['d', 'k', 'm'],
  where: { bound: 'sqrt(d / m)' },
  premises: ['k >= 1', 'k <= d', 'm >= 1'],
  conclusions: ['R_S <= bound'],
  informative: 'bound <= 1 / 2',
});

export const theorem27RankK = amend(theorem27, {
  id: 'autoencoders/theorem-2.7/rank-k',
  says: 'The same holds with k in place of d.',
  where: { bound: 'sqrt(k / m)' },
});

export const theorem27Sharp = amend(theorem27, {
  id: 'autoencoders/theorem-2.7/sharp',
  says: 'For projectors of rank exactly k, a smaller bound holds. `fourth_powers` is the sum of |x|⁴ over the sample.',
  quantities: { fourth_powers: ['unlabeled'] },
  where: { bound: 'sqrt(k * (d - k) * (d - 1) * fourth_powers) / (d * m)' },
});

export const theorem27Expected = statement({
  id: 'autoencoders/theorem-2.7/expected',
  says: 'The mean R_m of that complexity over samples is at most √(k/m) too.',
  parameters: ['k', 'm', 'max_norm'],
  quantities: { R_m: [] },
  integers: ['k', 'm'],
  premises: ['k >= 1', 'm >= 1', UNIT_BALL_PREMISE],
  conclusions: ['R_m <= sqrt(k / m)'],
});

function createExperiment(rankConstraint: RankConstraint): Experiment<CountedSample> {
  return {
    worlds: createCountedSamples({ d: 6, points: 8 }),
    domain: (world) => isCountedSample(world) && isCount(world.k, world.d),
    parameters: getSampleSize,
    rounding: LINEAR_ALGEBRA_ROUNDING,
    measure: ({ points, counts, k }, rng) => ({
      R_S: computePcaRademacher(points, k, rankConstraint, { counts, maxPatterns: 2000, drawCount: 400, rng }).low,
      fourth_powers: points.reduce((sum, x, i) => sum + counts[i] * computeNorm(x) ** 4, 0),
    }),
    options: { numWorlds: 1000, repeats: 1 },
  };
}

const sharedMetadata = {
  expected: 'held',
  covers: ['Theorem 2.7'],
  limits:
    'd ≤ 6, up to 8 distinct points, each up to 1,000 times. ' +
    'Past 2,000 sign patterns, R_S is the bottom of a confidence interval.',
} as const;

export const printed = entry(theorem27, createExperiment('at-most'), {
  ...sharedMetadata,
  title: 'Theorem 2.7',
  role: 'printed',
  note: 'The notes print "≤ ?", and their proof ends at this bound. A⁻¹ is the Moore–Penrose inverse.',
  faults: { 'no square root': { where: { bound: 'd / m' } } },
});

export const rankK = entry(theorem27RankK, createExperiment('at-most'), {
  ...sharedMetadata,
  title: 'Theorem 2.7, with k for d',
  role: 'reading',
  note: 'Drop the trace of Σ σ x xᵀ, which has mean 0, and then bound the Frobenius norm of the projector by √k.',
  faults: { 'no square root': { where: { bound: 'k / m' } } },
});

export const sharp = entry(theorem27Sharp, createExperiment('exactly'), {
  ...sharedMetadata,
  title: 'Theorem 2.7, in sharp form',
  role: 'reading',
  note: 'Centre both factors before Cauchy–Schwarz. One unit vector in the plane attains it.',
  faults: { 'rank at most k': { measure: createExperiment('at-most').measure } },
});

export const expected = entry(
  theorem27Expected,
  {
    worlds: createPcaWorlds({ d: 4, points: 4, m: 1e9 }),
    domain: isPcaWorld,
    parameters: getNormParameter,
    measure: (world) => ({
      R_m: estimateExpectedRademacher(world),
    }),
    options: { numWorlds: 400, repeats: 1 },
  },
  {
    expected: 'held',
    title: 'Theorem 2.7, averaged over samples',
    role: 'support',
    covers: ['Theorem 2.7', 'Equation 3'],
    limits:
      'd ≤ 4, up to 4 atoms, m ≤ 10⁹. Past 2,000 signed samples, R_m is the mean of 300 sampled ones, as in the step of Theorem 2.1 that uses it.',
    faults: { 'no square root': { conclusions: ['R_m <= k / m'] } },
  },
);
