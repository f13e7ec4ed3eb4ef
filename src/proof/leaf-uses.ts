import { type Claim, isClaim } from '../claim/claim.ts';
import { collectNames, createFreshName, type Expr, getKey } from '../formula/expr.ts';
import { describeLeaf } from './describe-step.ts';
import type { Fact } from './kernel/instantiate.ts';
import type { ProofScope } from './kernel/scope.ts';
import type { Citation } from './model/derivation.ts';
import { buildIsInRange, buildVariable } from './solver/expression-builders.ts';

/** The parameter values at which a derivation depends on a tested claim, directly or through other derivations. */
export interface LeafUse {
  claim: Claim;
  values: Record<string, Expr>;
  /** The cases in which the claim is used. */
  guards: Expr[];
}

/** The uses that `step` adds. `citedUses` are those of the derivation that it cites, in that derivation's names. */
export function listLeafUses(scope: ProofScope, step: Citation, fact: Fact, citedUses: LeafUse[] = []): LeafUse[] {
  const { binding, guard, range } = fact;
  const guards = [guard, range && buildIsInRange(buildVariable(range.index), range)].flatMap((each) => each ?? []);
  if (isClaim(step.source) && describeLeaf(step)?.kind === 'claim') {
    return [{ claim: step.source, values: binding.values, guards }];
  }
  const instantiate = (expr: Expr): Expr => {
    const localNames = [...collectNames(expr)].filter((name) => !Object.hasOwn(binding.values, name));
    const usedNames = [...scope.variables.keys(), ...(range ? [range.index] : [])];
    const renamed = localNames.map((name) => [name, buildVariable(createFreshName(name, usedNames))]);
    return binding.instantiate(expr, Object.fromEntries(renamed));
  };
  // Equal uses are merged, so that shared subproofs do not multiply them.
  const uniqueUses = new Map(
    citedUses.map((use) => [[use.claim.id, ...[...Object.values(use.values), ...use.guards].map(getKey)].join(), use]),
  );
  return [...uniqueUses.values()].map((use) => ({
    claim: use.claim,
    values: Object.fromEntries(Object.entries(use.values).map(([name, value]) => [name, instantiate(value)])),
    guards: [...guards, ...use.guards.map(instantiate)],
  }));
}
