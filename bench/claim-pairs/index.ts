import type * as FastCheck from 'fast-check';
import type { Claim } from 'whp';
import type { Library } from './common.ts';
import { defineWithFewWorlds } from './few-worlds.ts';
import { defineWithManyWorlds } from './many-worlds.ts';
import { defineWithoutWorlds } from './without-worlds.ts';

/*
 * Claims as users write them, each with a bug that can be switched on. With the bug, a claim is false by at least twice
 * the tolerance, in at least 1% of its worlds or in one of at most 100. Without it, the claim is true.
 */

export interface ClaimPair {
  name: string;
  worldCount: 'none' | 'few' | 'many';
  create(hasBug: boolean): Claim;
}

/** The libraries are parameters, so that an earlier release can run the same claims. */
export function listClaimPairs(whp: Library, fc: typeof FastCheck): ClaimPair[] {
  const groups = {
    none: defineWithoutWorlds(whp),
    few: defineWithFewWorlds(whp, fc),
    many: defineWithManyWorlds(whp, fc),
  };
  return (['none', 'few', 'many'] as const).flatMap((worldCount) =>
    Object.entries(groups[worldCount]).map(([name, create]) => ({ name, worldCount, create })),
  );
}
