import type { Claim } from '../claim/claim.ts';
import { premiseFailed } from '../claim/outcome.ts';
import { type Expr, getKey } from '../formula/expr.ts';
import { printFormula } from '../formula/print.ts';
import { createRng } from '../random/rng.ts';
import type { AssertionSet } from './kernel/assertion-set.ts';
import type { LeafUse } from './leaf-uses.ts';
import { buildBinary, buildConjunction, buildImplication, buildLiteral } from './solver/expression-builders.ts';
import { createModelEvaluator } from './solver/model.ts';
import { roundForDisplay, type TestedRange, tryUserCode } from './tested-range.ts';

/** Compares the values at which a derivation cites its leaves with those at which they were tested. */
export interface LeafCoverage {
  /** Why no values of the goal's parameters have every leaf tested. */
  problem?: string;
  /** The conditions under which every leaf is in its tested range, apart from those that the premises imply. */
  testedFor: string[];
}

/** A cited value is moved into at most this many sampled worlds, to find one that the claim's domain accepts. */
const MAX_WITNESS_ATTEMPTS = 20;
/** At most this many sampled worlds run one trial each, to find those in which the premises hold. */
const MAX_PROBED_WORLDS = 100;
/** A citation at an end of the range, such as 1/3, must not miss the nearest double. */
const BOUND_SLACK = 1e-12;

/** `value >= limit` or `value <= limit`, where `guards` hold. */
interface Bound {
  value: Expr;
  relation: '<=' | '>=';
  limit: number;
  guards: Expr[];
}

function listBounds({ values, guards }: LeafUse, { bounds }: TestedRange): Bound[] {
  return [...bounds].flatMap(([name, [min, max]]): Bound[] => [
    { value: values[name], relation: '>=', limit: min, guards },
    { value: values[name], relation: '<=', limit: max, guards },
  ]);
}

function buildBoundCondition({ value, relation, limit, guards }: Bound): Expr {
  const slack = Number.isInteger(limit) ? 0 : (relation === '<=' ? 1 : -1) * BOUND_SLACK * Math.abs(limit);
  return buildImplication(buildConjunction(guards), buildBinary(value, relation, buildLiteral(limit + slack)));
}

/** The tightest bound on each side of each value. */
function selectTightestBounds(bounds: Bound[]): Bound[] {
  const groups = Map.groupBy(bounds, ({ value, relation }) => `${getKey(value)} ${relation}`);
  return [...groups.values()].flatMap((group) => {
    const sorted = group.toSorted((a, b) => (a.limit - b.limit) * (a.relation === '<=' ? 1 : -1));
    // A bound without guards implies all those after it.
    return sorted.slice(0, sorted.findIndex(({ guards }) => guards.length === 0) + 1 || undefined);
  });
}

function formatBound({ value, relation, limit }: Bound): string {
  return `${printFormula(value)} ${relation} ${roundForDisplay(limit)}`;
}

export async function computeLeafCoverage(
  uses: readonly LeafUse[],
  assertions: AssertionSet,
  getTestedRange: (claim: Claim) => TestedRange,
): Promise<LeafCoverage> {
  const allBounds: Bound[] = [];
  for (const use of uses) {
    const range = getTestedRange(use.claim);
    const bounds = listBounds(use, range);
    if (bounds.length === 0 || (use.guards.length > 0 && !(await assertions.findModel(use.guards)))) continue;
    allBounds.push(...bounds);
    const problem = await describeUntestedUse(use, range, assertions);
    if (problem) return { problem: `"${use.claim.id}" is cited only ${problem}`, testedFor: [] };
  }
  const openBounds: Bound[] = [];
  for (const bound of selectTightestBounds(allBounds)) {
    if (!(await assertions.entailsQuickly(buildBoundCondition(bound)))) openBounds.push(bound);
  }
  const testedFor = [...new Set(openBounds.map(formatBound))];
  if (await assertions.findModel(openBounds.map(buildBoundCondition))) return { testedFor };
  return { problem: `no parameters have all leaves in their tested ranges: ${testedFor.join(', ')}`, testedFor: [] };
}

async function describeUntestedUse(
  use: LeafUse,
  range: TestedRange,
  assertions: AssertionSet,
): Promise<string | undefined> {
  const bounds = listBounds(use, range);
  const conditions = [...use.guards, ...bounds.map(buildBoundCondition)];
  if (await assertions.findModel(conditions)) {
    const isCovered = await hasTestedWitness(use, range, (pins) => assertions.findModel([...conditions, ...pins]));
    return isCovered ? undefined : 'at values that its domain or its measure excludes';
  }
  const missedBounds: Bound[] = [];
  for (const bound of bounds) {
    if (!(await assertions.findModel([...use.guards, buildBoundCondition(bound)]))) missedBounds.push(bound);
  }
  return `outside its tested range, which needs ${(missedBounds.length > 0 ? missedBounds : bounds).map(formatBound).join(' and ')}`;
}

/** Whether one trial in `world` meets the premises. A trial that throws did not return `premiseFailed`. */
async function isExercised(claim: Claim, world: unknown, seed: number): Promise<boolean> {
  if (!tryUserCode(() => claim.domain?.(world) ?? true)) return false;
  const outcome = Promise.try(() => claim.trial(world, createRng(seed), claim.prepare?.(world)));
  return (await outcome.catch(() => undefined)) !== premiseFailed;
}

/**
 * `domain` and `measure` are opaque, so they are probed: each sampled world is moved to the nearest cited values that
 * the solver finds. If no sampled world meets the premises, the probe says nothing, and the result is true.
 */
async function hasTestedWitness(
  { claim, values }: LeafUse,
  { points, bounds }: TestedRange,
  findModel: (pins: Expr[]) => ReturnType<AssertionSet['findModel']>,
): Promise<boolean> {
  const fieldNames = [...bounds.keys()].filter((name) =>
    points.every(
      ({ world, parameters }) => (world as Record<string, unknown> | undefined)?.[name] === parameters[name],
    ),
  );
  if (fieldNames.length === 0) return true;
  let attemptCount = 0;
  for (const [seed, { world, parameters }] of points.slice(0, MAX_PROBED_WORLDS).entries()) {
    if (!(await isExercised(claim, world, seed))) continue;
    const candidatePins = fieldNames.map((name) => buildBinary(values[name], '==', buildLiteral(parameters[name])));
    if (await findModel(candidatePins)) return true;
    const pins: Expr[] = [];
    // The order rotates, so that no one parameter always keeps its sampled value.
    const offset = attemptCount % candidatePins.length;
    for (const pin of [...candidatePins.slice(offset), ...candidatePins.slice(0, offset)]) {
      if (await findModel([...pins, pin])) pins.push(pin);
    }
    const model = await findModel(pins);
    if (typeof model === 'boolean') return true;
    const evaluate = createModelEvaluator(model, true);
    const movedFields = Object.fromEntries(fieldNames.map((name) => [name, evaluate(values[name])]));
    if (await isExercised(claim, { ...(world as object), ...movedFields }, seed)) return true;
    if (++attemptCount === MAX_WITNESS_ATTEMPTS) break;
  }
  return attemptCount === 0;
}
