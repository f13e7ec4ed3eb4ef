import type { Claim } from '../../claim/claim.ts';
import { formatCount, formatNumber } from '../../common/format.ts';
import type { BestConstant } from '../../engine/analysis/best-constant.ts';
import { formatSearchCounts } from './format-evidence.ts';
import { escapeControlCharacters, formatRows } from './terminal.ts';

interface ScaledClaims {
  id: string;
  term?: string;
  where?: string;
  createClaim(factor: number): Claim;
}

function formatScaledFormula({ term, createClaim }: ScaledClaims, factor: number): string {
  const { statement } = createClaim(factor);
  if (!statement) return `factor ${factor}`;
  return term === undefined ? statement.conclusions.join(', ') : `${term} = ${statement.where[term]}`;
}

function formatConclusion({ refutedAt, heldAt, held, steps }: BestConstant, { term }: ScaledClaims): string {
  const range = `from ${steps[0].constant} to ${steps[1].constant}`;
  const isBracketed = refutedAt !== undefined && heldAt !== undefined;
  if (!isBracketed && steps.length === 2 && steps.some(({ verdict }) => verdict !== 'held'))
    return `Only the two ends of the range ${range} were tried, since bisection needs exactly one to be refuted. The verdict may differ between them: set --min and --max.`;
  if (refutedAt === undefined) {
    const hint = held && !held.slack ? ' A factor applies only to trials that return atMost(…) or atLeast(…).' : '';
    return `No factor ${range} was refuted.${hint}`;
  }
  if (heldAt === undefined || !held) return `No factor that was tried ${range} held.`;
  const { tolerance } = held.options;
  const bracket = `The factor ${refutedAt} is refuted, and ${heldAt} held. The best factor can lie beyond ${heldAt}, since search may miss a world, or a violation within the tolerance ${tolerance}.`;
  const computeSide = (factor: number): number => Math.sign(factor - 1) * Math.sign(heldAt - refutedAt);
  if (computeSide(refutedAt) >= 0)
    return `${bracket}\nThe claim is false as written, and a factor of about ${heldAt} is a candidate repair.`;
  if (computeSide(heldAt) >= 0 || term !== undefined) return bracket;
  return `${bracket}\nThe bound is at most about ${formatNumber(Math.max(heldAt, 1 / heldAt), 3)} times looser than it needs to be.`;
}

/** The output of `whp tighten`. */
export function formatBestFactor(best: BestConstant, claims: ScaledClaims, colour: boolean): string {
  const { refutedAt, heldAt, counterexample, held, steps, trials, seed } = best;
  const undecided = steps
    .filter(({ constant }) => heldAt === undefined || (constant - heldAt) * (constant - (refutedAt ?? heldAt)) < 0)
    .filter(({ verdict }) => verdict !== 'held' && verdict !== 'refuted');
  const rows = formatRows(
    [
      ['where', claims.where],
      ['refuted', refutedAt !== undefined && formatScaledFormula(claims, refutedAt)],
      ['world', counterexample?.code],
      ['observed', counterexample?.summary],
      ['held', heldAt !== undefined && formatScaledFormula(claims, heldAt)],
      ['', held && `${formatSearchCounts(held)}: evidence, not a proof`],
      ['undecided', undecided.map(({ constant, verdict }) => `${constant} (${verdict})`).join(', ')],
    ],
    colour,
  );
  const heading = `${claims.id}  (${formatCount(steps.length, 'factor')}, ${formatCount(trials, 'trial')}, seed ${seed})`;
  return [escapeControlCharacters(heading), ...rows, formatConclusion(best, claims)].join('\n');
}
