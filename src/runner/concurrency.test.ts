import { setImmediate, setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld } from '../generators/world.ts';
import { always, atMost, check, createRng, distributedAs, gen, onAverage, probably } from '../index.ts';
import { runJobs } from './inline-runner.ts';

const delayRng = createRng('delays');

/** Settles after a number of turns of the event loop that differs between runs, so that trials finish out of order. */
async function deferCall(compute) {
  for (let turns = delayRng.int(0, 3); turns > 0; turns--) await setImmediate();
  return compute();
}

function requireAtMost(value, limit) {
  if (value > limit) throw new Error(`drew ${value}`);
  return true;
}

const worlds = gen.real(0, 0.6);
const CLAIMS = [
  ['refuted', probably({ id: 'rate', worlds, delta: 0.2, trial: (p, rng) => deferCall(() => atMost(p, rng())) })],
  ['held', onAverage({ id: 'mean', range: [0, 1], meanAtMost: 0.6, trial: (_, rng) => deferCall(rng) })],
  [
    'refuted',
    distributedAs({ id: 'die', probabilities: [0.5, 0.5], trial: (_, rng) => deferCall(() => +rng.bernoulli(0.8)) }),
  ],
  [
    'refuted',
    probably({
      id: 'sometimes async, with Math.random',
      worlds,
      delta: 0.2,
      trial: (p, rng) => (Math.random() < 0.5 ? rng() > p : deferCall(() => rng() > p)),
    }),
  ],
  [
    'refuted',
    probably({ id: 'enumerated', worlds, delta: 0.2, trial: (p, rng) => deferCall(() => !rng.bernoulli(p / 2)) }),
  ],
  ['error', always({ id: 'rejects', worlds, trial: (_, rng) => deferCall(() => requireAtMost(rng(), 0.9)) })],
  ['error', always({ id: 'throws', worlds, trial: (_, rng) => requireAtMost(rng(), 0.9) && deferCall(() => true) })],
  ['error', always({ id: 'invalid', trial: (_, rng) => deferCall(() => rng() < 0.99 || rng()) })],
  [
    'error',
    always({ id: 'prepare', worlds, prepare: (p) => requireAtMost(p, 0.5), trial: () => deferCall(() => true) }),
  ],
  [
    'refuted',
    always({ id: 'stateful', worlds: fc.func(fc.nat(9)), trial: (f, rng) => deferCall(() => f(rng.int(0, 3)) < 9) }),
  ],
];

test.each(CLAIMS.map(([verdict, claim]) => [claim.id, verdict, claim]))(
  'concurrency does not change the result of %s',
  async (_, verdict, claim) => {
    const getResult = async (concurrency) => {
      const result = await check(claim, { seed: 1, numWorlds: 100, concurrency });
      return JSON.stringify({ ...result, options: undefined, error: { ...result.error, stack: undefined } }, null, 1);
    };
    const expected = await getResult(1);
    expect(JSON.parse(expected).verdict).toBe(verdict);
    for (const concurrency of [3, 32]) expect(await getResult(concurrency)).toBe(expected);
  },
);

/** Trials that all take one round of a simulated clock. */
function createRoundCounter() {
  const counter = { roundCount: 0, pendingCount: 0, maxPendingCount: 0 };
  let round = null;
  counter.waitOneRound = async () => {
    counter.maxPendingCount = Math.max(counter.maxPendingCount, ++counter.pendingCount);
    round ??= setImmediate().then(() => {
      counter.roundCount++;
      round = null;
    });
    await round;
    counter.pendingCount--;
  };
  return counter;
}

test.each([
  ['without worlds', undefined, 0.01, 0.0025, 1],
  ['with worlds', gen.real(0, 1), 0.05, 0.0125, 500],
  ['in a short check without worlds', undefined, 0.05, 0.001, 1],
  ['in a short check with worlds', gen.real(0, 1), 0.1, 0.001, 50],
])('32 at once take under a twelfth of the rounds, %s', async (_, worlds, delta, rate, numWorlds) => {
  const counter = createRoundCounter();
  const trial = (_, rng) => counter.waitOneRound().then(() => rng() > rate);
  const result = await check(probably({ id: 'x', worlds, delta, trial }), {
    seed: 1,
    numWorlds,
    concurrency: 32,
  });
  expect(result.verdict).toBe('held');
  expect(counter.maxPendingCount).toBe(32);
  expect(result.trials / counter.roundCount).toBeGreaterThan(12);
});

test('jobs with a method overlap within `concurrency`, and those before an error are complete', async () => {
  const counter = createRoundCounter();
  const trial = (n, rng) => counter.waitOneRound().then(() => requireAtMost(n, 5) && rng.int(0, 9) > n);
  const claim = probably({ id: 'x', worlds: gen.int(0, 9), delta: 0.5, trial });
  const checks = { replayCount: 0, sampleCount: 0 };
  const method = { name: 'enumeration', maxPaths: 100, precision: 0, minRate: 0.01, checks };
  const jobs = Array.from({ length: 10 }, (_, value) => {
    return { world: createWorld({ value }), parameters: { delta: 0.5 }, stream: `${value}`, trialCount: 100, method };
  });
  const limits = { remainingMs: Infinity, graceMs: 0, trialTimeLimit: Infinity };
  const expected = await runJobs(claim, jobs, { ...limits, concurrency: 1 });
  const results = await runJobs(claim, jobs, { ...limits, concurrency: 4 });
  expect(results.slice(0, 6)).toEqual(expected.slice(0, 6));
  expect(results[5].method.result.lower).toBeCloseTo(0.6);
  expect([results[6].error.message, results[9].abortReason]).toEqual(['drew 6', 'stopped']);
  expect([counter.maxPendingCount, counter.pendingCount]).toEqual([4, 0]);
});

test('one trial is pending at a time by default', async () => {
  const counter = createRoundCounter();
  await check(always({ id: 'x', trial: () => counter.waitOneRound().then(() => true) }), { repeats: 100 });
  expect(counter.maxPendingCount).toBe(1);
});

test('no trial is pending after an error', async () => {
  let pendingCount = 0;
  let startedCount = 0;
  async function runTrial() {
    if (++startedCount === 10) throw new Error('tenth');
    await setTimeout(5, pendingCount++);
    return pendingCount-- > 0;
  }
  const { error } = await check(always({ id: 'x', trial: runTrial }), { concurrency: 8 });
  expect([error.message, pendingCount]).toEqual(['tenth', 0]);
});

test('a trial that never settles is an error in its own world, while others run', async () => {
  const claim = always({
    id: 'x',
    worlds: gen.int(0, 20),
    trial: (n) => (n === 7 ? new Promise(() => {}) : deferCall(() => true)),
  });
  const { error } = await check(claim, { concurrency: 8, trialTimeLimit: 1000 });
  expect(error).toMatchObject({ world: 7, message: expect.stringContaining('did not return within 1000 ms') });
});
