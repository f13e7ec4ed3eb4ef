import { setImmediate, setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check } from '../../engine/check.ts';
import { gen } from '../../generators/gen.ts';
import { onAverage, probably } from '../../kinds/index.ts';
import { inlineRunner } from '../inline-runner.ts';
import { scheduleItems } from './scheduler.ts';
import { deserializeJobs } from './task.ts';

const options = { seed: 5, numWorlds: 40 };
const claims = [
  probably({ id: 'false', options, worlds: gen.real(0, 0.6), delta: 0.2, trial: (p, rng) => rng() >= p }),
  onAverage({ id: 'true', options, range: [0, 1], meanAtMost: 0.5, trial: (_, rng) => rng() }),
  probably({ id: 'faulty', options, worlds: fc.bigInt(), delta: 0.2, trial: (_, rng) => rng() > 0.1 || null }),
];
const loadedClaims = new Map(claims.map((claim) => [claim.id, claim]));

/** Runs tasks on this thread, and reports each as taking `elapsedMs`. */
function createFakeWorker(elapsedMs) {
  const worker = {
    tasks: [],
    async waitUntilReady() {},
    async run(task) {
      worker.tasks.push(task);
      await setImmediate();
      const claim = loadedClaims.get(task.claim);
      return {
        statistics: await inlineRunner.run(claim, deserializeJobs(claim, structuredClone(task)), task.limits),
        elapsedMs,
      };
    },
  };
  return worker;
}

const createScheduleOptions = (workers, overrides) => ({
  pool: { workers, minTaskMs: 1 },
  loadedClaims,
  claimsPerWorker: 1,
  ...overrides,
});

describe('scheduleItems', () => {
  it('gives the inline results however the jobs are spread', async () => {
    const expected = await Promise.all(claims.map((claim) => check(claim)));
    expect(expected.map(({ verdict }) => verdict)).toEqual(['refuted', 'held', 'error']);
    const workerCosts = fc.array(fc.constantFrom(0, 3, 1000), { maxLength: 7 });
    const property = fc.asyncProperty(workerCosts, fc.integer({ min: 1, max: 2 }), async (costs, claimsPerWorker) => {
      const results = [];
      await scheduleItems(
        claims,
        createScheduleOptions(costs.map(createFakeWorker), { claimsPerWorker }),
        async (claim, runner) => {
          results[claims.indexOf(claim)] = await check(claim, { runner });
        },
      );
      expect(results).toEqual(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 12 });
  });

  it('splits slow batches, and sends a fast batch as one task', async () => {
    const countTasks = async (ms) => {
      const workers = [createFakeWorker(ms), createFakeWorker(ms)];
      await scheduleItems([claims[1]], createScheduleOptions(workers), (claim, runner) => check(claim, { runner }));
      return workers.map(({ tasks }) => tasks.length);
    };
    expect((await countTasks(0))[1]).toBeLessThanOrEqual(1);
    expect((await countTasks(100))[1]).toBeGreaterThan(3);
  });

  it('runs a claim that the workers have not loaded inline, even under a known id', async () => {
    const worker = createFakeWorker(0);
    await scheduleItems([{ ...claims[1] }], createScheduleOptions([worker]), (claim, runner) =>
      check(claim, { runner }),
    );
    expect(worker.tasks).toEqual([]);
  });

  it('uses workers that join, and assigns each to one claim at a time', async () => {
    const workers = [];
    const runners = new Set();
    let maxConcurrency = 0;
    await scheduleItems([60, 5, 40, 5, 5], createScheduleOptions(workers), async (ms, runner) => {
      if (workers.length === 0) workers.push(createFakeWorker(0), createFakeWorker(0), createFakeWorker(0));
      maxConcurrency = Math.max(maxConcurrency, runners.add(runner).size);
      await setTimeout(ms);
      const assigned = [...runners].flatMap((each) => each.workers);
      expect(new Set(assigned).size).toBe(assigned.length);
      runners.delete(runner);
    });
    expect(maxConcurrency).toBe(3);
  });

  it('starts nothing after an abort or a failure', async () => {
    const controller = new AbortController();
    const started = [];
    await scheduleItems([1, 2], createScheduleOptions([], { signal: controller.signal }), async (item) =>
      controller.abort(started.push(item)),
    );
    const failing = scheduleItems([3, 4], createScheduleOptions([]), async (item) => {
      started.push(item);
      throw new Error('broken');
    });
    await expect(failing).rejects.toThrow('broken');
    expect(started).toEqual([1, 3]);
  });
});
