import { type Claim, isClaim } from '../claim/claim.ts';
import { createValueError, InputError } from '../common/errors.ts';
import { rejectUnknownFields, requireInteger } from '../common/validation.ts';
import { createWorld, NO_WORLD } from '../generators/world.ts';
import type { RateBounds } from '../methods/enumeration.ts';
import { inlineRunner } from '../runner/inline-runner.ts';
import { CheckContext } from './testing/check-context.ts';
import { MAX_PATHS, runEnumerations } from './testing/enumeration.ts';

const PRECISION = 1e-12;
const CHECKS = { replayCount: 100, sampleCount: 100 };
/** A tree of this many paths takes up to about 1 GB. */
const MAX_PATHS_LIMIT = 1e6;

/**
 * Bounds the probability that a trial of `claim` fails in `world`, by replaying it over its discrete draws from `rng`.
 * The bounds agree to 12 digits unless the trial has more than `maxPaths` likely paths, or makes a continuous draw.
 */
export async function computeExactRate<World>(
  claim: Claim<World>,
  world?: World,
  options: { maxPaths?: number } = {},
): Promise<RateBounds> {
  if (!isClaim(claim)) throw createValueError('the first argument', 'a claim, such as probably({ … })', claim);
  rejectUnknownFields('the options of computeExactRate', options, ['maxPaths']);
  const { maxPaths = MAX_PATHS } = options;
  requireInteger('maxPaths', maxPaths, 1, MAX_PATHS_LIMIT);
  if (claim.worlds && world === undefined) throw new InputError(`the claim "${claim.id}" has worlds: pass one of them`);
  const contextOptions = { seed: 0, maxTrials: Number.MAX_SAFE_INTEGER, timeLimit: Infinity };
  const context = new CheckContext(claim, contextOptions, { runner: inlineRunner });
  const target = context.constrainWorld(claim.worlds ? createWorld({ value: world }) : NO_WORLD);
  if (target.hypothesis.failureBudget === undefined) {
    throw new InputError(`the claim "${claim.id}" is made with ${claim.kind.name}, which has no failure rate`);
  }
  const request = { maxPaths, precision: PRECISION, minRate: 0, canAbandon: false, checks: CHECKS };
  const [run] = await runEnumerations(context, [[target, request]]);
  if (!run?.enumeration.isConsistent) {
    throw new InputError(
      `the trial of "${claim.id}" gave different outcomes for the same draws: take all of its randomness from rng`,
    );
  }
  const { lower, upper, pathCount } = run.enumeration;
  return { lower, upper, pathCount };
}
