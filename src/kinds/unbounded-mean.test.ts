import { expect, test } from 'vitest';
import { check, onAverage, premiseFailed } from 'whp';

const checkMean = (fields, draw) =>
  check(onAverage({ id: 'mean', ...fields, trial: (_, rng) => draw(rng) }), { seed: 1 });

test.each([
  ['held', 'a heavy tail', { mean: 5 / 3, varianceAtMost: 2.23 }, (rng) => rng() ** -0.4],
  ['refuted', 'a biased heavy tail', { meanAtLeast: 2, varianceAtMost: 2.23 }, (rng) => rng() ** -0.4],
  ['refuted', 'a small bias under a cautious variance', { mean: 0, varianceAtMost: 400 }, (rng) => rng.normal(0.3)],
  ['refuted', 'a constant beyond the limit', { meanAtMost: 100, varianceAtMost: 1e4 }, () => 104],
  ['held', 'a constant on the limit', { mean: 0.3, varianceAtMost: 1 }, () => 0.1 + 0.2],
  ['refuted', 'a mean far beyond the limit', { meanAtMost: 0, varianceAtMost: 1 }, (rng) => rng.normal(1e14)],
  ['held', 'a mean far inside the limit', { meanAtMost: 0, varianceAtMost: 1 }, (rng) => rng.normal(-1e9)],
  ['refuted', 'a bias of `within`', { mean: 0, within: 0.02, varianceAtMost: 1 }, (rng) => rng.normal(0.02)],
  ['refuted', 'a rare premise', { meanAtMost: 0, varianceAtMost: 1 }, (rng) => (rng() < 0.03 ? rng() : premiseFailed)],
  ['vacuous', 'a premise that never holds', { mean: 0, varianceAtMost: 1 }, () => premiseFailed],
  ['error', 'an infinite value', { mean: 0, varianceAtMost: 1 }, () => Infinity],
])('the verdict is %s for %s', async (verdict, _name, fields, draw) => {
  expect((await checkMean(fields, draw)).verdict).toBe(verdict);
});

test('a pass certifies a tenth of the claimed standard deviation', async () => {
  const { worst } = await checkMean({ mean: 1, varianceAtMost: 4 }, (rng) => rng.normal(1, 2));
  expect(worst.certified).toEqual({ atLeast: 0.8, atMost: 1.2 });
  expect(worst.interval).toSatisfy(([lower, upper]) => lower < 1 && upper > 1 && upper - lower < 0.5);
});

test('a variance above varianceAtMost refutes', async () => {
  const { worst } = await checkMean({ mean: 0, varianceAtMost: 1 }, (rng) => rng.normal(0, 2));
  expect(worst).toMatchObject({ of: 'variance', allowed: { atMost: 1 }, estimate: expect.closeTo(4, -0.5) });
});

test.each([
  [{}, 'either range or varianceAtMost'],
  [{ range: [0, 1], varianceAtMost: 1 }, 'either range or varianceAtMost'],
  [{ varianceAtMost: 0 }, 'varianceAtMost must be a positive number; got 0'],
])('the fields %o are rejected', (fields, message) => {
  expect(() => onAverage({ id: 'mean', mean: 0, trial: () => 0, ...fields })).toThrow(message);
});
