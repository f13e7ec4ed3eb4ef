import * as fc from 'fast-check';
import { atMost, type Claim, gen, probably, type Rng } from 'whp';
import { NO_WORLD } from '../src/generators/world.ts';
import type { Level, SplittingResult } from '../src/methods/splitting.ts';
import { inlineRunner } from '../src/runner/inline-runner.ts';

/** P(`measure` > `threshold`) = `rate`, which comes from a closed form. */
export interface Tail {
  name: string;
  measure(rng: Rng): number;
  threshold: number;
  rate: number;
}

function sumDraws(count: number, draw: (index: number) => number): number {
  let sum = 0;
  for (let index = 0; index < count; index++) sum += draw(index);
  return sum;
}

function computeFactorial(n: number): number {
  return n > 1 ? n * computeFactorial(n - 1) : 1;
}

/** The maximum of a walk with a negative drift. It ends past `threshold`, or too low to matter in 8 digits. */
function sampleWalkMaximum(rng: Rng, threshold: number): number {
  let maximum = 0;
  for (let position = 0; position > -15 && maximum <= threshold; maximum = Math.max(maximum, position)) {
    position += rng.exponential(1) - rng.exponential(0.2);
  }
  return maximum;
}

/** erfc(z / √2) / 2, from the C library. */
const NORMAL_TAILS = { 7: 1.279812543885835e-12, 7.6: 1.4806537490048183e-14 };

export const TAILS: Tail[] = [
  {
    name: 'a sum of 20 exponentials',
    measure: (rng) => sumDraws(20, () => rng.exponential()),
    threshold: 60,
    rate: sumDraws(20, (k) => (Math.exp(-60) * 60 ** k) / computeFactorial(k)),
  },
  {
    name: 'a sum of 9 normals',
    measure: (rng) => sumDraws(9, () => rng.normal()) / 3,
    threshold: 7.6,
    rate: NORMAL_TAILS[7.6],
  },
  {
    name: 'a maximum of 10 normals',
    measure: (rng) => Math.max(...Array.from({ length: 10 }, () => rng.normal())),
    threshold: 7,
    rate: -Math.expm1(10 * Math.log1p(-NORMAL_TAILS[7])),
  },
  {
    // The waiting time of an M/M/1 queue at a load of 0.2.
    name: 'the maximum of a random walk',
    measure: (rng) => sampleWalkMaximum(rng, 22),
    threshold: 22,
    rate: 0.2 * Math.exp(-0.8 * 22),
  },
  {
    name: 'a mean of 5 Cauchy variates from Math.random',
    measure: () => sumDraws(5, () => Math.tan(Math.PI * (Math.random() - 0.5))) / 5,
    threshold: 1e10,
    rate: Math.atan(1e-10) / Math.PI,
  },
  {
    name: 'a count of 40 uniform variates below 0.3',
    measure: (rng) => sumDraws(40, () => Number(rng() < 0.3)),
    threshold: 30,
    rate: sumDraws(
      10,
      (k) => (computeFactorial(40) / computeFactorial(k) / computeFactorial(40 - k)) * 0.7 ** k * 0.3 ** (40 - k),
    ),
  },
];

export function createTailClaim({ name, measure, threshold }: Tail, delta: number): Claim {
  return probably({ id: name, delta, trial: (_, rng) => atMost(measure(rng), threshold) });
}

/** The mean of `runCount` runs of splitting over the levels of one pilot run, and its standard error, in units of the true rate. */
export async function measureSplittingBias(
  tail: Tail,
  runCount: number,
  seed: number,
): Promise<{ mean: number; standardError: number }> {
  const claim = createTailClaim(tail, tail.rate);
  const limits = { remainingMs: Infinity, graceMs: 0, trialTimeLimit: 30_000, concurrency: 1 };
  const runOnce = async (index: number, levels?: readonly Level[]): Promise<SplittingResult> => {
    const method = { name: 'splitting' as const, particleCount: 100, minRate: 0, levels };
    const job = {
      world: NO_WORLD,
      parameters: { delta: tail.rate },
      stream: `${seed}:${index}`,
      trialCount: 1e6,
      method,
    };
    return (await inlineRunner.run(claim, [job], limits))[0].method?.result as SplittingResult;
  };
  const { levels } = await runOnce(-1);
  const ratios: number[] = [];
  for (let index = 0; index < runCount; index++) ratios.push((await runOnce(index, levels)).failureRate / tail.rate);
  const mean = sumDraws(runCount, (index) => ratios[index]) / runCount;
  const variance = sumDraws(runCount, (index) => (ratios[index] - mean) ** 2) / (runCount - 1);
  return { mean, standardError: Math.sqrt(variance / runCount) };
}

/** A true claim whose failure rate, e⁻¹³, equals its δ. */
export const ON_BOUND_CLAIM = probably({
  id: 'on the bound',
  delta: Math.exp(-13),
  trial: (_, rng) => atMost(rng.exponential(), 13),
});

/** Hoeffding's inequality has the constant 0.5. Over these worlds, the least valid one is 0.40726. */
export function createHoeffdingClaim(constant: number): Claim<{ p: number; n: number; delta: number }> {
  return probably({
    id: 'hoeffding/constant',
    worlds: fc.record({ p: gen.real(0, 1), n: gen.int(1, 500), delta: gen.real(0.01, 0.5) }),
    delta: ({ delta }) => delta,
    trial: ({ p, n, delta }, rng) =>
      atMost(rng.binomial(n, p) / n - p, Math.sqrt((constant * Math.log(1 / delta)) / n)),
  });
}

/** The tail form of Hoeffding's inequality, which has the factor 2. */
export function createHoeffdingTailClaim(factor: number): Claim<{ p: number; n: number; epsilon: number }> {
  return probably({
    id: 'hoeffding/exponent',
    worlds: fc.record({ p: gen.real(0.01, 0.99), n: gen.int(1, 500), epsilon: gen.real(0.01, 0.5) }),
    delta: ({ n, epsilon }) => Math.exp(-factor * n * epsilon ** 2),
    trial: ({ p, n, epsilon }, rng) => atMost(rng.binomial(n, p) / n - p, epsilon),
  });
}
