import type { Command } from 'commander';
import type { AuditedClaim } from '../../catalogue/entry.ts';
import { InputError } from '../../common/errors.ts';
import type { CheckOptions } from '../../engine/check.ts';
import { addOptionFlags, createWhereOption, extractOptions, type OptionFlags } from '../flags.ts';
import { createInterruptSignal } from '../process-exit.ts';
import type { TerminalOutput } from '../terminal-output.ts';

export interface AnalysisFlags extends OptionFlags {
  where?: string;
  fresh?: boolean;
  store?: string;
}

/** The arguments and flags that `tighten` and `map` share. */
export function addAnalysisFlags(command: Command): Command {
  return addOptionFlags(command)
    .argument('<id-or-file...>', 'the id of one claim, and your own modules if it is not in the catalogue')
    .addOption(createWhereOption())
    .option('--fresh', 'ignore stored counterexamples')
    .option('--store <directory>', 'where counterexamples to your claims are kept (default: reports/counterexamples)');
}

/** The one claim that `targets` name, and the options that `flags` give. The id is optional if only one is exported. */
export async function loadAnalysisTarget(
  targets: string[],
  flags: AnalysisFlags,
  output: TerminalOutput,
): Promise<{ claim: AuditedClaim; options: CheckOptions }> {
  const [{ resolveAuditTargets }, { loadSourceClaims }, { isSelected, requireKnownIds }] = await Promise.all([
    import('./audit-source.ts'),
    import('../suite/claim-source.ts'),
    import('../suite/id-selectors.ts'),
  ]);
  const { source, selectors } = resolveAuditTargets(targets, flags);
  const claims = (await loadSourceClaims(source)).map(({ value }) => value);
  if (claims.length === 0) throw new InputError(`${source.files.join(', ')} exports no claim`);
  requireKnownIds(
    selectors,
    claims.map(({ id }) => id),
  );
  const exactMatches = selectors.length === 1 ? claims.filter(({ id }) => id === selectors[0]) : [];
  const [claim, ...others] =
    exactMatches.length > 0 ? exactMatches : claims.filter(({ id }) => isSelected(id, selectors));
  if (others.length > 0) throw new InputError(`give the id of one claim, such as "${claim.id}" or "${others[0].id}"`);
  const options: CheckOptions = {
    ...extractOptions(flags),
    where: flags.where,
    fresh: flags.fresh,
    store: source.store,
    signal: createInterruptSignal(),
    onProgress: (progress) => output.showProgress(claim.id, progress),
  };
  return { claim, options };
}
