import type { Command } from 'commander';

async function runErratum(targets: string[], flags: { store?: string }): Promise<void> {
  const [
    { locateFindings, resolveAuditTargets, validateAuditSource },
    { isSelected, requireKnownIds },
    { loadSourceClaims },
    { renderErratum },
    { listFindingWarnings },
    { loadCatalogue },
    { escapeControlCharacters },
  ] = await Promise.all([
    import('./audit-source.ts'),
    import('../suite/id-selectors.ts'),
    import('../suite/claim-source.ts'),
    import('../../report/findings/erratum.ts'),
    import('../../report/findings/warnings.ts'),
    import('../../report/findings/findings-file.ts'),
    import('../../report/text/terminal.ts'),
  ]);
  const { source, selectors } = resolveAuditTargets(targets, flags);
  const claims = await loadSourceClaims(source);
  await validateAuditSource(source, claims);
  requireKnownIds(
    selectors,
    claims.map(({ value }) => value.id),
  );
  const catalogue = await loadCatalogue(locateFindings(source));
  const selection = {
    ...catalogue,
    entries: catalogue.entries.filter(({ claim }) => isSelected(claim.id, selectors)),
    // A remark belongs to no entry, so it is included only with its whole text.
    texts: catalogue.texts.map((text) => (isSelected(text.id, selectors) ? text : { ...text, remarks: [] })),
  };
  process.stdout.write(renderErratum(selection));
  for (const warning of listFindingWarnings(selection)) console.error(escapeControlCharacters(`warning: ${warning}`));
}

export function defineErratum(program: Command): void {
  program
    .command('erratum')
    .description('print the findings on a text as a LaTeX document, without running any trial')
    .argument('[id-or-file...]', 'your own modules, and the text or entries to include')
    .option('--store <directory>', 'where counterexamples to your entries are kept (default: reports/counterexamples)')
    .addHelpText('after', '\nExample:\n  whp erratum feature-learning > erratum.tex && pdflatex erratum.tex')
    .action(runErratum);
}
