import { performance } from 'node:perf_hooks';
import { afterEach, expect, test, vi } from 'vitest';
import { always, check, gen, probably } from '../../index.ts';
import { runJobs } from '../../runner/inline-runner.ts';

afterEach(() => {
  vi.restoreAllMocks();
  delete performance.now;
});

/** Checks `claim` on a simulated clock, on which each trial waits 20 ms. */
async function checkSlowly(claim, options) {
  let now = 0;
  const warnings = [];
  // A spy would record every call, which is slow.
  performance.now = () => now;
  vi.spyOn(console, 'warn').mockImplementation((text) => warnings.push({ text, elapsedMs: now }));
  async function run(_, jobs, limits) {
    const results = await runJobs(claim, jobs, limits, () => {});
    now += 20 * Math.ceil(results.reduce((sum, { trialCount }) => sum + trialCount, 0) / limits.concurrency);
    return results;
  }
  const { verdict } = await check(claim, { seed: 1, ...options, runner: { run } });
  return { verdict, warnings };
}

const trial = (_, rng) => rng.normal() < 9;

test.each([
  ['a search', probably({ id: 'x', worlds: gen.real(0, 1), delta: 0.05, trial }), 'numWorlds'],
  ['too many worlds to list', probably({ id: 'x', worlds: gen.int(1, 400), delta: 0.05, trial }), 'numWorlds'],
  ['a small δ', probably({ id: 'x', delta: 1e-4, trial }), 'timeLimit'],
  ['a few worlds', always({ id: 'x', worlds: gen.int(1, 10), trial }), 'repeats'],
])('%s that cannot fit gets one early warning, whose options each give a pass', async (_, claim, expectedOption) => {
  const { verdict, warnings } = await checkSlowly(claim);
  expect([verdict, warnings.length]).toEqual(['inconclusive', 1]);
  expect(warnings[0].elapsedMs).toBeLessThan(15_000);
  const advice = [...warnings[0].text.matchAll(/(concurrency|timeLimit|numWorlds|repeats) (\d+)/g)];
  expect(advice.map(([, name]) => name)).toEqual(expect.arrayContaining(['concurrency', expectedOption]));
  for (const [text, name, value] of advice) {
    expect((await checkSlowly(claim, { [name]: Number(value) })).verdict, `${text} of ${warnings[0].text}`).toBe(
      'held',
    );
  }
});

test('a slow check that fits gets no warning', async () => {
  const claim = probably({ id: 'x', worlds: gen.real(0, 1), delta: 0.05, trial });
  expect(await checkSlowly(claim, { numWorlds: 300 })).toEqual({ verdict: 'held', warnings: [] });
});

test.each([
  ['40 integers', { worlds: gen.int(1, 40) }],
  ['a mapped generator', { worlds: gen.int(1, 1e9).map((n) => n % 40) }],
  ['a small domain', { worlds: gen.int(1, 400), domain: (n) => n <= 40 }],
])('a check of %s is not projected to search numWorlds worlds', async (_, spec) => {
  const claim = always({ id: 'x', ...spec, trial, options: { repeats: 3, numWorlds: 100_000 } });
  expect(await checkSlowly(claim)).toEqual({ verdict: 'held', warnings: [] });
});
