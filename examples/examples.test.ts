import 'whp/vitest';
import { expect, test } from 'vitest';
import { check } from 'whp';
import { conformal } from './conformal.ts';
import { countMin } from './count-min.ts';
import { peeking } from './peeking.ts';
import { boundedStretch, johnsonLindenstrauss } from './random-projection.ts';
import { shuffle } from './shuffle.ts';

test.each([countMin, conformal, johnsonLindenstrauss, boundedStretch])('$id holds', async (claim) => {
  await expect(claim).toHold({ save: false });
});

test('peeking is refuted, and two looks are enough', async () => {
  const { smallest, worst } = await check(peeking, { seed: 1 });
  expect(smallest.world.looks).toBe(2);
  expect(worst.estimate).toBeGreaterThan(0.15);
});

test('the naive shuffle is refuted at three cards, the fewest for which it is biased', async () => {
  const { smallest } = await check(shuffle, { seed: 1 });
  expect(smallest.world).toBe(3);
  // Of the 27 sequences of swaps, 9, 10 and 8 put cards 0, 1 and 2 on top.
  const exact = [9, 10, 8][smallest.outcome] / 27;
  expect(smallest.interval[0]).toBeLessThan(exact);
  expect(smallest.interval[1]).toBeGreaterThan(exact);
});
