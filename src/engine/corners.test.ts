import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { always, atMost, check, distributedAs, gen, onAverage, premiseFailed } from 'whp';
import { estimateSlack } from './testing/slack.ts';

const getVerdict = async (spec) =>
  (await check(onAverage({ id: 'mean', ...spec }), { seed: 1, maxTrials: 1e5 })).verdict;
const createHalfPremiseTrial = (value) => (_, rng) => (rng() < 0.5 ? premiseFailed : value);

test.each([
  [
    'a limit one rounding step from its end',
    'refuted',
    { range: [-1, 0], meanAtLeast: -Math.exp(-40), trial: () => -1 },
  ],
  ['values that are rounding', 'inconclusive', { range: [0, 1], meanAtMost: 0.1 + 0.2 - 0.3, trial: () => 2.2e-16 }],
  [
    'a low limit in a wide range',
    'inconclusive',
    { range: [0, 1e13], meanAtLeast: 5, meanAtMost: 5e12, trial: () => 0 },
  ],
  ['a narrow range far from 0', 'refuted', { range: [1e12, 1e12 + 100], meanAtMost: 1e12, trial: () => 1e12 + 100 }],
  [
    'failed premises and low values',
    'refuted',
    { range: [0, 1], meanAtLeast: 0.4, meanAtMost: 0.9, trial: createHalfPremiseTrial(0) },
  ],
  [
    'failed premises and good values',
    'held',
    { range: [0, 1], meanAtLeast: 0.4, meanAtMost: 0.9, trial: createHalfPremiseTrial(0.5) },
  ],
])('a mean with %s is %s', async (_, verdict, spec) => {
  expect(await getVerdict(spec)).toBe(verdict);
});

test('a range too wide for a double is bad input', () => {
  const range = [-Number.MAX_VALUE, Number.MAX_VALUE];
  expect(() => onAverage({ id: 'wide', range, meanAtMost: 0, trial: () => 1 })).toThrow('finite width');
});

test('integers get no slack until rounding could reach 1', () => {
  const pairs = [
    [1e9 + 1, 1e9],
    [1.8e12 + 1500, 1.8e12],
    [2 ** 60 + 256, 2 ** 60],
  ];
  expect(pairs.map(([measured, bound]) => atMost(measured, bound).holds)).toEqual([false, false, true]);
});

test('a domain that rejects nearly every world does not end the search', async () => {
  const claim = always({
    id: 'narrow',
    worlds: gen.real(0, 1),
    domain: (x) => x > 0.513 && x < 0.516,
    trial: (x) => x < 0.5157,
  });
  for (let seed = 0; seed < 5; seed++) expect((await check(claim, { seed })).verdict).toBe('refuted');
});

test('an impossible outcome refutes in whichever trial it occurs', async () => {
  const run = (impossibleTrialIndex) => {
    let calls = 0;
    const trial = (_, rng) => (++calls === impossibleTrialIndex ? 2 : rng.int(0, 1));
    const claim = distributedAs({ id: 'coin', worlds: gen.real(0, 1), probabilities: { 0: 0.5, 1: 0.5 }, trial });
    return check(claim, { seed: 1, numWorlds: 16, tolerance: 0.5 });
  };
  const { verdict, trials, worst } = await run(0);
  expect(verdict).toBe('held');
  expect((1 - worst.impossibleAtMost) ** worst.trials).toBeCloseTo(1e-3, 9);
  for (let impossibleTrialIndex = 1; impossibleTrialIndex <= trials; impossibleTrialIndex += 29)
    expect((await run(impossibleTrialIndex)).verdict, `${impossibleTrialIndex}`).toBe('refuted');
});

test('the slack of a mean is read from a world that has one, though those where 0 ≤ 0 are tighter', async () => {
  const claim = onAverage({
    id: 'half',
    worlds: fc.tuple(gen.real(-1, 1), gen.real(0, 1)).map(([size, idle]) => ({ size: Math.max(0, size), idle })),
    range: [-1, 1],
    meanAtMost: ({ size }) => size,
    trial: ({ size }, rng) => size * rng(),
  });
  expect((await check(claim, { seed: 1, numWorlds: 500 })).slack.factor).toBeCloseTo(2, 0);
});

test('the quantile of one job is read from its sorted samples, and has no factor where it lies below them all', () => {
  const tightest = [7, 2, 9, 4, 10, 1, 6, 3, 8, 5].map((measured) => ({
    relation: 'atMost',
    measured,
    bound: 16,
    score: measured / 16 - 1,
  }));
  const estimateSlackAt = (delta) =>
    estimateSlack(
      { hypothesis: always({ id: 'a', trial: () => true }).kind.createHypothesis({ delta }) },
      { tightestSamples: tightest, sampledTrialCount: 10 },
    );
  expect(estimateSlackAt(0.2)).toMatchObject({ measured: 8, factor: 2 });
  expect(estimateSlackAt(0.999).factor).toBeUndefined();
});
