import type { Command } from 'commander';

async function runList(targets: string[], { json }: { json?: boolean }): Promise<void> {
  const [
    { resolveAuditTargets },
    { loadSourceClaims },
    { isSelected, requireKnownIds },
    { TerminalOutput },
    { formatClaim },
    { describeClaim },
  ] = await Promise.all([
    import('./audit-source.ts'),
    import('../suite/claim-source.ts'),
    import('../suite/id-selectors.ts'),
    import('../terminal-output.ts'),
    import('../../report/text/terminal.ts'),
    import('../../engine/build-result.ts'),
  ]);
  const output = new TerminalOutput(json);
  const { source, selectors } = resolveAuditTargets(targets);
  const allClaims = (await loadSourceClaims(source)).map(({ value }) => value);
  requireKnownIds(
    selectors,
    allClaims.map(({ id }) => id),
  );
  const claims = allClaims.filter(({ id }) => isSelected(id, selectors));
  output.writeText(claims.map((claim) => formatClaim(claim, describeClaim(claim), output.colour)).join('\n\n'));
  const results = claims.map((claim) => {
    const { faults = {}, ...entry } = claim.entry ?? {};
    const { premises, conclusions, failure, where } = claim.statement ?? {};
    const { id, kind } = claim;
    return {
      id,
      kind: kind.name,
      says: describeClaim(claim),
      ...entry,
      premises,
      conclusions,
      failure,
      where,
      faults: Object.keys(faults),
    };
  });
  output.writeJson({ results });
}

export function defineList(program: Command): void {
  program
    .command('list')
    .description('show the statements and expected verdicts of the catalogue, or of your files')
    .argument('[id-or-file...]', 'your own modules, and entries to show, each with all that is below it')
    .option('--json', 'print one JSON object')
    .action(runList);
}
