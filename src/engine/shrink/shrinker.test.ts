import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { always, atMost, check, gen, probably } from 'whp';

async function listSmallestWorlds(claim) {
  const worlds = new Set();
  for (let seed = 0; seed < 3; seed++) worlds.add((await check(claim, { seed })).smallest.world);
  return [...worlds];
}

const createThresholdClaims = {
  deterministic: (worlds, isFaulty) => always({ id: 'threshold', worlds, trial: (n) => !isFaulty(n) }),
  'one failure in 20': (worlds, isFaulty) =>
    always({ id: 'threshold', worlds, trial: (n, rng) => !isFaulty(n) || rng() > 0.05 }),
  'a rate of 3δ against δ': (worlds, isFaulty) =>
    probably({ id: 'threshold', worlds, delta: 0.05, trial: (n, rng) => rng() > (isFaulty(n) ? 0.15 : 0.05) }),
};

for (const [noise, createClaim] of Object.entries(createThresholdClaims)) {
  test.each([
    ['gen.int', gen.int(1, 2000), 745],
    ['gen.int below 0', gen.int(-5000, 300), -1234],
    ['gen.logInt', gen.logInt(1, 1e9), 123_457],
    ['fc.integer', fc.integer({ min: 1, max: 2000 }), 745],
  ])(`%s shrinks to the least failing integer: ${noise}`, async (_, worlds, threshold) => {
    expect(await listSmallestWorlds(createClaim(worlds, (n) => n / threshold >= 1))).toEqual([threshold]);
  });

  test(`gen.real stays round: ${noise}`, async () => {
    for (const x of await listSmallestWorlds(createClaim(gen.real(0, 1), (x) => x > 0.7451)))
      expect([0.8, 0.9, 1]).toContain(x);
  });
}

test('an integer and a real in one world each shrink in their own way', async () => {
  const worlds = fc.record({ x: gen.real(0, 1), n: gen.int(1, 2000) });
  const { smallest } = await check(always({ id: 'mixed', worlds, trial: ({ x, n }) => x < 0.7451 || n < 745 }), {
    seed: 1,
  });
  expect(smallest.world).toEqual({ x: 0.8, n: 745 });
});

test('a clear failure does not shrink to one that looks like rounding', async () => {
  const trial = (n) => atMost(1 + (n / 1e6) ** 2, 1);
  const worlds = gen.int(0, 1e6);
  for (const claim of [always({ id: 'a', worlds, trial }), probably({ id: 'p', worlds, trial, delta: 0.1 })]) {
    const { smallest, notes } = await check(claim, { seed: 1 });
    expect(smallest.world).toSatisfy((n) => n > 30 && n < 100);
    expect(notes).toEqual([]);
  }
});
