import * as fc from 'fast-check';
import { always, check, createRng } from 'whp';
import { createMissingMassSampler } from '../properties/feature-learning/support/missing-mass.ts';
import { measureCpuTime, measurePeer, type Row } from './harness.ts';

const TRIVIAL = always({ id: 'trivial', trial: (_, rng) => rng() >= 0 });

async function measureThroughput(): Promise<Row> {
  const trialCount = 1e6;
  const ours = await measureCpuTime(() => check(TRIVIAL, { repeats: trialCount }));
  const peer = await measureCpuTime(async () => {
    let runCount = 0;
    await fc.assert(
      fc.property(fc.constant(0), (x) => x >= 0 && ++runCount > 0),
      { numRuns: trialCount },
    );
    return runCount;
  });
  // A peer that returned before its last run would be timed too short, so its run count is checked too.
  // Enumeration adds a few trials of its own.
  const agree = ours.result.verdict === 'held' && ours.result.trials >= trialCount && peer.result === trialCount;
  return {
    task: 'a million trivial trials, beside fc.assert',
    ours: ours.ms,
    peer: peer.ms,
    unit: 'ms',
    goal: 10,
    agree,
  };
}

async function* measurePeakMemory(): AsyncIterable<Row> {
  for (const repeats of [1e6, 1e8]) {
    await check(TRIVIAL, { repeats });
    yield {
      task: `peak memory after ${repeats.toExponential()} trials`,
      ours: process.resourceUsage().maxRSS / 1024,
      unit: 'MB',
    };
  }
}

const SHAPES: Record<string, (bin: number) => number> = { equal: () => 1, Zipf: (bin) => 1 / (bin + 1) };

async function measureMissingMass(shape: string, k: number, m: number): Promise<Row> {
  const weights = Array.from({ length: k }, (_, bin) => SHAPES[shape](bin));
  const total = weights.reduce((sum, weight) => sum + weight);
  const masses = weights.map((weight) => weight / total);
  const trials = Math.ceil(1e6 / k);
  const ours = await measureCpuTime(() => {
    const [draw, rng] = [createMissingMassSampler(masses, m), createRng(1)];
    let sum = 0;
    for (let trial = 0; trial < trials; trial++) sum += draw(rng);
    return sum / trials;
  });
  const peer = measurePeer('missing-mass', { masses, m, trials });
  // Empty bins are negatively associated, so this bounds the variance of one trial.
  const variance = masses.reduce((sum, mass) => sum + mass * mass * (1 - mass) ** m, 0);
  const agree = Math.abs(ours.result - peer.result) <= 6 * Math.sqrt((2 * variance) / trials) + 1e-12;
  return {
    task: `missing mass, ${k} ${shape} bins, m = ${m}`,
    ours: ours.ms,
    peer: peer.ms,
    unit: 'ms',
    goal: 2,
    agree,
  };
}

export default async function* trials(): AsyncIterable<Row> {
  yield* measurePeakMemory();
  yield await measureThroughput();
  for (const [k, m] of [
    [3, 4],
    [10, 30],
    [10, 100],
    [100, 500],
    [100, 10_000],
    [1000, 300],
    [1000, 10_000],
  ]) {
    for (const shape of Object.keys(SHAPES)) yield await measureMissingMass(shape, k, m);
  }
}
