import type { AuditedClaim } from '../../catalogue/entry.ts';
import { InputError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { describeUnknownVariable } from '../../engine/analysis/variables.ts';
import type { Exported } from '../../runner/module-loader.ts';
import type { TerminalOutput } from '../terminal-output.ts';

const MAX_LISTED_IDS = 8;

/** The claims that have every variable of `--where`. It is an error if none has, since a typo must not pass. */
export function selectRestrictableClaims(
  claims: Exported<AuditedClaim>[],
  formula: string | undefined,
  output: TerminalOutput,
): Exported<AuditedClaim>[] {
  if (formula === undefined) return claims;
  const messages = claims.map(({ value }) => describeUnknownVariable(value, formula));
  if (messages.every(Boolean)) throw new InputError(`--where: ${messages[0] ?? 'no claim is selected'}`);
  const skippedIds = claims.filter((_, i) => messages[i]).map(({ value }) => value.id);
  if (skippedIds.length > 0) {
    const ids = [...skippedIds.slice(0, MAX_LISTED_IDS), ...(skippedIds.length > MAX_LISTED_IDS ? ['…'] : [])];
    const skipped = formatCount(skippedIds.length, 'claim');
    output.writeNotice(`Skipped ${skipped} without the variables of --where: ${JSON.stringify(ids).slice(1, -1)}\n`);
  }
  return claims.filter((_, i) => !messages[i]);
}
