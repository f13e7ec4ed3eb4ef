import { parseMeanConclusion } from '../formula/statement.ts';
import type { Kernel } from './kernel/kernel.ts';
import { type Derivation, getStatement } from './model/derivation.ts';

/* Notes for the reader of a result. None of them affects a verdict. */

/** The citations on which neither the conclusion nor the budget depends. A fact about a mean is part of the goal. */
export function describeUnneededCitations({ steps }: Derivation, kernel: Kernel): string[] {
  const neededSteps = new Set([steps.length, steps.length + 1]);
  for (const [i, step] of steps.entries()) {
    if (!('source' in step) || parseMeanConclusion(getStatement(step.source))) neededSteps.add(i);
  }
  for (const step of neededSteps) {
    for (const { dependencies } of [kernel.assertions, kernel.certainAssertions]) {
      for (const dependency of dependencies.get(step) ?? []) neededSteps.add(dependency);
    }
  }
  return steps.flatMap((step, i) =>
    'source' in step && !neededSteps.has(i)
      ? `Step ${i + 1} is not needed: the proof is valid without citing "${getStatement(step.source).id}" there.`
      : [],
  );
}

export async function describeOpenDomains(kernel: Kernel | undefined): Promise<string[]> {
  for (const { condition, errorMessage } of kernel?.openDomainObligations ?? []) {
    if (await kernel?.assertions.entailsQuickly(condition)) continue;
    return [`A cited conclusion says nothing where it is undefined, and ${errorMessage}.`];
  }
  return [];
}

export function describeOpaqueTerms(counterModel: Record<string, number>): string[] {
  const terms = Object.keys(counterModel).filter((term) => term.includes('('));
  if (terms.length === 0) return [];
  return ['A sequence, a sum or a function of your own may take any value that the premises and the steps allow.'];
}
