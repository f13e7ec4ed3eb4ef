import type { Finding } from '../../catalogue/entry.ts';
import { groupByText } from '../../catalogue/families.ts';
import { type Catalogue, listFindings, SECTIONS } from './catalogue.ts';

/** One message for each finding that its reader could not follow or check. */
export function listFindingWarnings(catalogue: Catalogue): string[] {
  const findings = groupByText(catalogue.entries, catalogue.texts).flatMap((section) =>
    Object.keys(SECTIONS).flatMap((bites) => listFindings(section, bites as Finding['bites'], catalogue)),
  );
  return findings.flatMap(({ claim: { id, entry }, symbols: { undefinedNames }, counterexample, repairs }) =>
    [
      undefinedNames.length > 0 && `${id}: symbols has no definition of ${undefinedNames.join(', ')}`,
      entry?.expected === 'refuted' &&
        !counterexample?.isConfirmed &&
        `${id}: no confirmed counterexample is stored; run whp audit with --update`,
      counterexample?.rankConflict !== undefined &&
        `${id}: the finding is "${entry?.finding?.bites}", but ${counterexample.rankConflict}`,
      ...repairs.map(
        ({ repair, isConfirmed }) =>
          !isConfirmed && `${repair.id}: no run has confirmed it or its proof; run whp audit with --update`,
      ),
    ].filter((message) => message !== false),
  );
}
