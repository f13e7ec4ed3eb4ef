import * as fc from 'fast-check';
import { atMost, check, findBestConstant, gen, probably } from 'whp';
import { listCatalogueFiles } from '../src/catalogue/catalogue-files.ts';
import { scaleClaim } from '../src/catalogue/scale-claim.ts';
import type { Claim } from '../src/claim/claim.ts';
import { loadClaims } from '../src/runner/module-loader.ts';
import type { Row } from './harness.ts';

const HOEFFDING = { exact: 0.40726, min: 0.39, max: 0.42, seedCount: 3 };
const AGREEMENT_FACTOR = 2;

function createHoeffdingClaim(constant: number): Claim<{ n: number; p: number; delta: number }> {
  return probably({
    id: 'hoeffding',
    worlds: fc.record({ n: gen.int(1, 500), p: gen.real(0, 1), delta: gen.real(0.01, 0.5) }),
    delta: ({ delta }) => delta,
    trial: ({ n, p, delta }, rng) =>
      atMost(rng.binomial(n, p) / n - p, Math.sqrt((constant * Math.log(1 / delta)) / n)),
  });
}

/**
 * Whether the best factor on the bound is within `AGREEMENT_FACTOR` of 1 / `factor`, by two steps of `whp tighten`.
 * Like that command, it tests the tightest known world beside those of a fresh search.
 */
async function testAgreement(claim: Claim, factor: number, world: unknown, seed: number): Promise<boolean> {
  const isRefutedAt = async (multiple: number): Promise<boolean> => {
    const scaled = scaleClaim(claim, multiple / factor);
    const known = { ...scaled, cases: [world], worlds: fc.constant(world) };
    for (const each of claim.worlds ? [known, scaled] : [scaled])
      if ((await check(each, { seed, repeats: each === known ? 200 : undefined })).verdict === 'refuted') return true;
    return false;
  };
  if (factor > AGREEMENT_FACTOR && (await isRefutedAt(AGREEMENT_FACTOR))) return false;
  return isRefutedAt(1 / AGREEMENT_FACTOR);
}

export default async function* tighten(): AsyncIterable<Row> {
  const firstSeed = Date.now() % 1e9;
  for (let seed = firstSeed; seed < firstSeed + HOEFFDING.seedCount; seed++) {
    const {
      refutedAt = 0,
      heldAt = 1,
      trials,
    } = await findBestConstant(createHoeffdingClaim, { min: 0.1, max: 1, seed });
    yield {
      task: `Hoeffding's constant, exactly ${HOEFFDING.exact}`,
      ours: trials,
      unit: 'trials',
      agree: refutedAt >= HOEFFDING.min && refutedAt < HOEFFDING.exact && heldAt <= HOEFFDING.max,
      note: `refuted at ${refutedAt}, held at ${heldAt}`,
    };
  }
  const disagreements: string[] = [];
  let [entryCount, looseCount, trialCount] = [0, 0, 0];
  for (const { value: claim } of await loadClaims(listCatalogueFiles())) {
    // An equation has no bound to scale.
    const hasOnlyBounds = claim.statement?.conclusions.every(
      (formula) => /[<>]/.test(formula) && !formula.includes('=='),
    );
    if (claim.entry?.expected !== 'held' || claim.entry.deepOnly || !hasOnlyBounds) continue;
    const { slack, trials } = await check(claim, { seed: firstSeed });
    if (slack?.factor === undefined) continue;
    entryCount++;
    trialCount += trials;
    if (slack.factor > AGREEMENT_FACTOR) looseCount++;
    if (!(await testAgreement(claim, slack.factor, slack.world, firstSeed + 1)))
      disagreements.push(`${claim.id} (${slack.factor.toPrecision(2)})`);
  }
  yield {
    task: `The slack of ${entryCount} entries, of which ${looseCount} show a factor above ${AGREEMENT_FACTOR}`,
    ours: trialCount,
    unit: 'trials',
    note: `${entryCount - disagreements.length} agree with whp tighten; not ${disagreements.join(', ')}`,
  };
}
