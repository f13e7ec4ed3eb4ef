import { InputError } from '../common/errors.ts';
import { listCitations } from './kernel/citations.ts';
import { type Derivation, getStatement, isIndexedFamily, type Step } from './model/derivation.ts';

/*
 * A step may introduce a sample or a quantity just by naming it, so a typo there shows only as a name used once.
 * Such a name is harmless in a valid derivation. In a rejected one, it may be the cause, and so is bad input.
 */

/** A sample must be a statement's, or occur under two of `samples`, `chosenBy` and `on`. */
export function requireKnownSamples(derivation: Derivation): void {
  const citations = listCitations(derivation);
  const statements = [derivation, ...citations.map(({ source }) => source)].map(getStatement);
  const knownSamples = [...new Set(statements.flatMap(({ quantities }) => Object.values(quantities).flat()))];
  const chosenBy = citations.flatMap(({ family }) => (family && !isIndexedFamily(family) ? family.chosenBy : []));
  const mentions = [
    ...derivation.samples,
    ...new Set(chosenBy),
    ...new Set(citations.flatMap(({ use }) => use.on ?? [])),
  ];
  const unknownSample = mentions.find(
    (name) => !knownSamples.includes(name) && mentions.indexOf(name) === mentions.lastIndexOf(name),
  );
  if (unknownSample === undefined) return;
  throw new InputError(
    `derivation "${derivation.id}": unknown sample "${unknownSample}" (known samples: ${knownSamples.join(', ') || 'none'})`,
  );
}

function listWords(step: Step): string[] {
  const { source, ...fields } = { source: undefined, ...step };
  const quantities = source ? Object.keys(getStatement(source).quantities) : [];
  return [...quantities, ...(JSON.stringify(fields).match(/[\p{ID_Continue}$]+/gu) ?? [])];
}

/** A reading must name a quantity of the goal, or one that another step uses. */
export function requireKnownReadings(derivation: Derivation): void {
  const quantities = Object.keys(getStatement(derivation).quantities);
  for (const [i, step] of derivation.steps.entries()) {
    if (!('source' in step)) continue;
    const knownNames = [...quantities, ...derivation.steps.toSpliced(i, 1).flatMap(listWords)];
    const unknownName = Object.values(step.use.reading ?? {}).find(
      (name) => !name.includes('(') && !knownNames.includes(name),
    );
    if (unknownName === undefined) continue;
    throw new InputError(
      `derivation "${derivation.id}", step ${i + 1}: unknown name "${unknownName}" under "reading" ` +
        `(the statement's quantities: ${quantities.join(', ')})`,
    );
  }
}
