import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as fc from 'fast-check';
import * as whp from 'whp';
import { type ClaimPair, listClaimPairs } from './claim-pairs/index.ts';
import { SAMPLER_PAIRS } from './claim-pairs/samplers.ts';
import { BASELINE_DIRECTORY, computeGeometricMean, type Row } from './harness.ts';

const FALSE_RUN_COUNT = 20;
const TRUE_RUN_COUNT = 3;
const MAX_PASS_RATE = 0.01;

interface Release {
  check: typeof whp.check;
  pairs: Pick<ClaimPair, 'create'>[];
}

async function loadBaseline(directory: string): Promise<Release> {
  const paths = [
    join(directory, 'dist/src/index.js'),
    createRequire(join(directory, 'package.json')).resolve('fast-check'),
  ];
  const [library, fastCheck] = await Promise.all(paths.map((path) => import(pathToFileURL(path).href)));
  return { check: library.check, pairs: listClaimPairs(library, fastCheck) };
}

/** Each run has a fresh seed, so that the engine cannot be tuned to the seeds. */
async function runPair({ check, pairs }: Release, index: number, hasBug: boolean) {
  const runCount = hasBug ? FALSE_RUN_COUNT : TRUE_RUN_COUNT;
  const totals = { heldCount: 0, meanTrials: 0 };
  for (let run = 0; run < runCount; run++) {
    const { verdict, trials } = await check(pairs[index].create(hasBug));
    totals.heldCount += Number(verdict === 'held');
    totals.meanTrials += trials / runCount;
  }
  return totals;
}

/** How often a false claim passes, and what its true twin costs beside the baseline release. */
export default async function* measurePasses(): AsyncIterable<Row> {
  const current = { check: whp.check, pairs: listClaimPairs(whp, fc) };
  const baseline = BASELINE_DIRECTORY ? await loadBaseline(BASELINE_DIRECTORY) : undefined;
  const rows: (Row & { worldCount: string })[] = [];
  const passCounts = { ours: 0, baseline: 0 };
  for (const [index, { name, worldCount }] of current.pairs.entries()) {
    const [falseRuns, trueRuns] = [await runPair(current, index, true), await runPair(current, index, false)];
    passCounts.ours += falseRuns.heldCount;
    if (baseline) passCounts.baseline += (await runPair(baseline, index, true)).heldCount;
    rows.push({
      worldCount,
      task: `${name} (worlds: ${worldCount})`,
      ours: trueRuns.meanTrials,
      peer: baseline && (await runPair(baseline, index, false)).meanTrials,
      unit: 'trials',
      agree: trueRuns.heldCount === TRUE_RUN_COUNT,
      note: `with its bug, held in ${falseRuns.heldCount} of ${FALSE_RUN_COUNT} runs`,
    });
    yield rows[index];
  }
  for (const [worldCount, group] of Map.groupBy(rows, (row) => row.worldCount)) {
    yield {
      task: `geometric mean of the true claims (worlds: ${worldCount})`,
      ours: computeGeometricMean(group.map(({ ours }) => ours)),
      peer: baseline && computeGeometricMean(group.map(({ peer = NaN }) => peer)),
      unit: 'trials',
      goal: worldCount === 'many' ? 0.5 : undefined,
    };
  }
  const runCount = rows.length * FALSE_RUN_COUNT;
  yield {
    task: `passes of ${rows.length} false claims, in ${runCount} runs`,
    ours: passCounts.ours,
    peer: baseline && passCounts.baseline,
    unit: 'runs',
    agree: passCounts.ours <= MAX_PASS_RATE * runCount,
  };
  for (const [name, create] of Object.entries(SAMPLER_PAIRS)) {
    const { heldCount } = await runPair({ check: whp.check, pairs: [{ create }] }, 0, true);
    yield { task: `passes in ${FALSE_RUN_COUNT} runs: ${name}`, ours: heldCount, unit: 'runs' };
  }
}
