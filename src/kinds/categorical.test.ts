import { expect, test } from 'vitest';
import { check, distributedAs, gen } from 'whp';

const createUniform = (count) => new Map(Array.from({ length: count }, (_, index) => [index, 1 / count]));
const checkSampler = (fields, options) => check(distributedAs({ id: 'sampler', ...fields }), { seed: 1, ...options });

test.each([
  [
    'a coin at 0.52',
    { heads: 0.5, tails: 0.5 },
    (rng) => (rng() < 0.52 ? 'heads' : 'tails'),
    /outcome "(heads|tails)"/,
  ],
  ['a byte modulo 10', createUniform(10), (rng) => rng.int(0, 255) % 10, /outcomes "6" to "9" together/],
  ['16 bits modulo 10,000', createUniform(10_000), (rng) => rng.int(0, 65_535) % 10_000, /to "9999" together/],
  ['the same, scrambled', createUniform(10_000), (rng) => (rng.int(0, 65_535) * 7919) % 10_000, /off by 7\.\d%/],
  ['an outcome that never occurs', createUniform(10_000), (rng) => (4321 + rng.int(1, 9999)) % 10_000, /"4321" has/],
  ['0.102 for 0.1', { true: 0.1, false: 0.9 }, (rng) => rng() < 0.102, /outcome "true" has frequency 0\.10[23]/],
  ['0.098 for 0.1', createUniform(10), (rng) => (rng() < 0.098 ? 0 : rng.int(1, 9)), /outcome "0"/],
  ['1e-4 for 1e-12', { a: 1 - 1e-12, b: 1e-12 }, (rng) => (rng() < 1e-4 ? 'b' : 'a'), /outcome "b"/],
])('%s is refuted by default', async (_name, probabilities, draw, summary) => {
  const { verdict, worst } = await checkSampler({ probabilities, trial: (_, rng) => draw(rng) });
  expect(verdict).toBe('refuted');
  expect(worst.summary).toMatch(summary);
  expect(worst.picture.layers[0].data.length).toBeGreaterThan(1);
});

test('the cost of a pass does not depend on the rarest outcome, and follows the tolerance', async () => {
  const masses = [0.5 ** 30];
  for (let k = 0; k < 30; k++) masses.push((masses[k] * (30 - k)) / (k + 1));
  const binomial = { probabilities: new Map(masses.entries()), trial: (_, rng) => rng.binomial(30, 0.5) };
  const rare = { probabilities: { a: 1 - 1e-12, b: 1e-12 }, trial: () => 'a' };
  for (const fields of [binomial, rare]) {
    const [strict, loose] = [await checkSampler(fields), await checkSampler(fields, { tolerance: 0.2 })];
    expect([strict.verdict, loose.verdict]).toEqual(['held', 'held']);
    expect(strict.trials).toBeLessThan(1.5e6);
    expect(loose.trials).toBeLessThan(strict.trials / 8);
  }
});

test.each([
  [100, gen.int(1, 100), 90],
  [100_000, gen.int(1, 1e6), 9e5],
])('search finds a band of worlds in which half of %s outcomes never occur', async (count, worlds, threshold) => {
  const trial = (salt, rng) => rng.int(0, count - 1) & (salt > threshold ? ~1 : ~0);
  const { verdict, smallest } = await checkSampler(
    { worlds, probabilities: createUniform(count), trial },
    { numWorlds: 600 },
  );
  expect(verdict).toBe('refuted');
  expect(smallest.world).toBeGreaterThan(threshold);
});

test('weights that come near 0 hold', async () => {
  const probabilities = (weights) => new Map(weights.entries());
  const trial = (weights, rng) => rng.categorical(weights);
  expect((await checkSampler({ worlds: gen.simplex(2, 6), probabilities, trial })).verdict).toBe('held');
});

test('an outcome of another type is an error that shows it', async () => {
  const { error } = await checkSampler({ probabilities: { 0: 0.5, 1: 0.5 }, trial: () => [1] });
  expect(error.message).toMatch(/a string, a number or a boolean; got \[ 1 \]/);
});
