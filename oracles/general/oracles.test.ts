import { expect, it } from 'vitest';
import { createRng } from '../../src/random/rng.ts';
import { computeMaxConsistentRisk, countCompatibleHypotheses } from './compatibility.ts';
import { computeViolationProbability } from './conditions.ts';
import { computeMaxOverestimate, createScoreMaximizer } from './deviation.ts';
import { applyChannel, computeBayesRisk, computeMutualInformation } from './information.ts';

const POINT_COUNT = 7;
const labellings = Array.from({ length: 2 ** POINT_COUNT }, (_, mask) => mask.toString(2).padStart(POINT_COUNT, '0'));

it.each([
  [{ name: 'thresholds' }, /^0*1*$/],
  [{ name: 'unions of intervals', count: 2 }, /^0*1*0*1*0*$/],
  [{ name: 'sets of at most', count: 3 }, /^0*(10*){0,3}$/],
  [{ name: 'halfplanes', points: Array.from({ length: POINT_COUNT }, (_, t) => [t, t * t]) }, /^(0*1*0*|1*0*1*)$/],
])('matches the brute-force supremum over %j', (hypothesisClass, isMember) => {
  const rng = createRng(hypothesisClass.name);
  for (let round = 0; round < 20; round++) {
    const weights = Array.from({ length: 2 * POINT_COUNT }, rng);
    const masses = weights.map((weight) => weight / weights.reduce((a, b) => a + b));
    const counts = rng.multinomial(10, masses);
    const computeOverestimate = (h) =>
      [...h].reduce((sum, label, i) => sum + counts[2 * i + 1 - label] / 10 - masses[2 * i + 1 - label], 0);
    const expected = Math.max(...labellings.filter((h) => isMember.test(h)).map(computeOverestimate));
    expect(computeMaxOverestimate(createScoreMaximizer(hypothesisClass), masses, counts)).toBeCloseTo(expected, 12);
  }
});

it('computes the Bayes risk and the mutual information of a binary symmetric channel', () => {
  const noisy = applyChannel(
    [
      [0.5, 0],
      [0, 0.5],
    ],
    [
      [0.9, 0.1],
      [0.1, 0.9],
    ],
  );
  expect(
    computeBayesRisk(noisy, [
      [0, 1],
      [1, 0],
    ]),
  ).toBeCloseTo(0.1, 14);
  expect(computeMutualInformation(noisy)).toBeCloseTo(Math.LN2 + 0.1 * Math.log(0.1) + 0.9 * Math.log(0.9), 14);
});

it('maximises the risk over the hypotheses consistent with both samples', () => {
  const masses = [0.1, 0.2, 0.7];
  const hypotheses = [
    { wrongOn: [0], doubtedOn: [], doubt: 1 },
    { wrongOn: [0, 1], doubtedOn: [2], doubt: 0.5 },
  ];
  expect([0.3, 0.4].map((eps) => countCompatibleHypotheses(hypotheses, masses, eps))).toEqual([1, 2]);
  expect(computeMaxConsistentRisk(hypotheses, masses, [1, 0, 0], [0, 0, 1])).toBeCloseTo(0.3, 14);
  expect(computeMaxConsistentRisk(hypotheses, masses, [0, 0, 1], [0, 0, 1])).toBe(0.1);
  expect(computeMaxConsistentRisk(hypotheses, masses, [1, 0, 0], [1, 0, 0])).toBe(0);
});

it('sums the probabilities of the draws that violate a condition', () => {
  const validDraw = { passed: 1, R_a: 0, R_C: 0, R_hZ: 0, R_h: 1 };
  const thresholds = { eps_A: 0.1, eps_B: 0.1, eps_C: 0.1, eps_E: 0.1, eps_max: 0.1, eps_min: 0.1 };
  const draws = [
    validDraw,
    { ...validDraw, R_a: 1, R_C: 1 },
    { ...validDraw, R_C: 1, R_hZ: 1 },
    { ...validDraw, R_h: 0 },
  ];
  const context = { ...thresholds, R_A: 0, R_B: 0, R_E: 0.5, draws, chances: [0.5625, 0.25, 0.125, 0.0625] };
  expect([...'ABCDEF'].map((condition) => computeViolationProbability(context, [condition]))).toEqual([
    0.25, 0, 0.125, 0, 0, 0.0625,
  ]);
});
