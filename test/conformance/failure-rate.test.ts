import { expect, test } from 'vitest';
import { always, check, probably } from 'whp';
import { testConformance } from './conformance.ts';

testConformance('probably', (fields, violation) =>
  probably({ id: 'rate', ...fields, delta: 0.2, trial: (_, rng) => rng() >= 0.2 * (1 + violation) }),
);

const createAlways = (fields, rate) => always({ id: 'always', ...fields, trial: (_, rng) => rng() >= rate });

// `always` has no tolerance. At a violation of 0.5 it fails at the rate 0.1, which 20 trials miss with probability 0.12.
testConformance('always', (fields, violation) => createAlways(fields, violation / 5), { options: { repeats: 20 } });

test('always certifies the failure rate that passes with probability miss', async () => {
  const { worst } = await check(createAlways({}, 0), { miss: 0.2, repeats: 30 });
  expect((1 - worst.certified.atMost) ** 30).toBeCloseTo(0.2, 12);
});
