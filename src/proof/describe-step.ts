import { isPureFact } from './kernel/citations.ts';
import { getTheoremSource } from './library/theorems.ts';
import {
  type Citation,
  getStatement,
  isDerivation,
  isIndexedFamily,
  type RangeSpec,
  type Step,
} from './model/derivation.ts';
import type { Leaf, StepResult } from './model/result.ts';

function formatRange({ index, from, to }: RangeSpec): string {
  return `${index} from ${from}${to === undefined ? '' : ` to ${to}`}`;
}

function formatInstance({ source, use, family }: Citation): string {
  const values = Object.entries(use.with ?? {}).map(([name, value]) => `${name} := ${value}`);
  return [
    getStatement(source).id,
    use.about && `about ${use.about}`,
    values.length > 0 && `with ${values.join(', ')}`,
    use.on && `on the sample "${use.on}"`,
    family && `for each ${isIndexedFamily(family) ? formatRange(family) : `of ${family.name}`}`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeStep(step: Step): StepResult {
  const base = { rule: step.rule, status: 'unchecked' } as const;
  if ('formula' in step) return { ...base, text: step.formula };
  if (step.rule === 'induction') return { ...base, text: `on ${formatRange(step.range)}: ${step.invariant}` };
  if (step.rule === 'telescope') {
    return { ...base, text: `${step.term} over ${formatRange(step.range)}, with the potential ${step.potential}` };
  }
  const { when, weight } = step.use;
  const text = formatInstance(step) + (when ? `, when ${when}` : '') + (weight ? `, times ${weight}` : '');
  return { ...base, text, cites: getStatement(step.source).id };
}

/** The assumed formula or the cited statement of `step`, unless that has a derivation. */
export function describeLeaf(step: Step): Leaf | undefined {
  if (!('source' in step)) {
    return step.rule === 'assume'
      ? { id: step.formula, says: `Assume ${step.formula}.`, kind: 'assumption' }
      : undefined;
  }
  const statement = getStatement(step.source);
  const { id, says } = statement;
  if (step.rule === 'assume') return { id, says, kind: 'assumption' };
  if (isDerivation(step.source)) return undefined;
  const source = getTheoremSource(statement);
  if (source) return { id, says, kind: 'theorem', source };
  return { id, says, kind: isPureFact(statement) ? 'fact' : 'claim' };
}

export function describeReading(step: Citation, trustedClauses: readonly string[]): Leaf {
  const text = `${formatInstance(step)}: ${trustedClauses.join('; ')}`;
  return { id: `in ${text}`, says: `In ${text}.`, kind: 'reading' };
}
