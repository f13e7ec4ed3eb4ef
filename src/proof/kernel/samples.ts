import type { Expr } from '../../formula/expr.ts';
import { printFormula } from '../../formula/print.ts';
import { RejectionError } from '../model/errors.ts';
import type { ProofScope } from './scope.ts';

/** Wildcard for the samples that selected a family's member, or those of a statement that declares none. */
export const ANY_SAMPLE = '*';

const ORDER_HINT = ' (a derivation lists its samples, in the order drawn, under "samples")';

export function formatSampleNames(samples: readonly string[]): string {
  if (samples.length === 0) return 'no sample';
  if (samples.includes(ANY_SAMPLE)) return 'the data';
  return `the sample${samples.length > 1 ? 's' : ''} ${samples.map((sample) => `"${sample}"`).join(' and ')}`;
}

export function subtractSamples(samples: readonly string[], others: readonly string[]): string[] {
  return samples.filter((sample) => !others.includes(sample));
}

/** Those of `samples` that are not known to be drawn before all of `statementSamples`. */
export function listLateSamples(
  scope: ProofScope,
  samples: readonly string[],
  statementSamples: readonly string[],
): string[] {
  return samples.filter(
    (sample) => !statementSamples.every((other) => sample !== ANY_SAMPLE && scope.isDrawnBefore(sample, other)),
  );
}

/** A statement holds for fixed parameters, so `chosenBy` may list only samples drawn before `statementSamples`. */
export function requireChosenBeforeSample(
  scope: ProofScope,
  subject: string,
  chosenBy: readonly string[],
  statementSamples: readonly string[],
): void {
  const lateSamples = listLateSamples(scope, chosenBy, statementSamples);
  if (lateSamples.length === 0) return;
  const isSameSample = lateSamples.some((sample) => sample === ANY_SAMPLE || statementSamples.includes(sample));
  throw new RejectionError(
    `${subject} depends on ${formatSampleNames(lateSamples)}, ` +
      `but must be chosen before ${formatSampleNames(statementSamples)} is drawn${isSameSample ? '' : ORDER_HINT}`,
  );
}

export function requireDeterministic(scope: ProofScope, subject: string, expr: Expr): void {
  const samples = scope.listSamples(expr);
  if (samples.length === 0) return;
  throw new RejectionError(
    `${subject}, "${printFormula(expr)}", must be fixed, but depends on ${formatSampleNames(samples)}`,
  );
}
