import { type CheckOptions, type Claim, check, computeExactRate } from 'whp';
import type { Row } from './harness.ts';
import {
  createHoeffdingClaim,
  createHoeffdingTailClaim,
  createTailClaim,
  measureSplittingBias,
  ON_BOUND_CLAIM,
  TAILS,
} from './rare-events.ts';

/** Sampling refutes a rate r of 10δ at `falseAlarm` = 1e-9 in at least this many times 1 / r trials. */
const SAMPLING_COST = Math.log(1e9) / (Math.log(10) - 0.9);
const BIAS_RUN_COUNT = 60;

/** Each run has a fresh seed, so that the engine cannot be tuned to the seeds. */
async function runChecks(claim: Claim, runCount: number, options?: CheckOptions) {
  const totals = { refutedCount: 0, heldCount: 0, meanTrials: 0, maxTrials: 0 };
  for (let run = 0; run < runCount; run++) {
    const { verdict, trials } = await check(claim, options);
    totals.refutedCount += Number(verdict === 'refuted');
    totals.heldCount += Number(verdict === 'held');
    totals.meanTrials += trials / runCount;
    totals.maxTrials = Math.max(totals.maxTrials, trials);
  }
  return totals;
}

async function measureVerdicts(
  task: string,
  claim: Claim,
  [runCount, minRefuted, maxRefuted]: [number, number, number],
  options?: CheckOptions,
): Promise<Row> {
  const { refutedCount, heldCount, meanTrials } = await runChecks(claim, runCount, options);
  const agree = refutedCount >= minRefuted && refutedCount <= maxRefuted;
  const note = `refuted in ${refutedCount} of ${runCount} runs, held in ${heldCount}`;
  return { task, ours: meanTrials, unit: 'trials', agree, note };
}

/** The peer of a tail is the information limit of sampling. */
export default async function* measureRareEvents(): AsyncIterable<Row> {
  const world = { p: 0.5, n: 500, epsilon: 0.199 };
  const { lower, upper, pathCount } = await computeExactRate(createHoeffdingTailClaim(2), world);
  let [coefficient, tailCount] = [1n, 0n];
  for (let k = 0n; k <= 150n; coefficient = (coefficient * (500n - k)) / ++k) tailCount += coefficient;
  const agree = [lower, upper].every((bound) => Math.abs((bound * 2 ** 500) / Number(tailCount) - 1) < 1e-11);
  yield { task: 'P(Bin(500, 1/2) ≥ 350) against integer arithmetic', ours: pathCount, unit: 'trials', agree };

  yield await measureVerdicts("Hoeffding's constant at 0.39", createHoeffdingClaim(0.39), [100, 95, 100]);
  yield await measureVerdicts("Hoeffding's exponent at 2.3", createHoeffdingTailClaim(2.3), [20, 20, 20]);
  yield await measureVerdicts("Hoeffding's inequality in its tail form", createHoeffdingTailClaim(2), [3, 0, 0]);

  for (const tail of TAILS) {
    const runCount = 3;
    const { refutedCount, meanTrials, maxTrials } = await runChecks(createTailClaim(tail, tail.rate / 10), runCount);
    const { mean, standardError } = await measureSplittingBias(tail, BIAS_RUN_COUNT, Date.now());
    yield {
      task: `${tail.name}, at a rate of 10δ = ${tail.rate.toPrecision(2)}`,
      ours: meanTrials,
      peer: SAMPLING_COST / tail.rate,
      unit: 'trials',
      goal: 10_000,
      agree: refutedCount === runCount && maxTrials <= 1e6,
      note: `the mean of ${BIAS_RUN_COUNT} estimates is ${mean.toFixed(2)} ± ${standardError.toFixed(2)} times the rate`,
    };
  }
  const options = { falseAlarm: 0.05, maxTrials: 100_000 };
  yield await measureVerdicts('a rate equal to δ, at falseAlarm = 0.05', ON_BOUND_CLAIM, [400, 0, 20], options);
}
