import type { Evidence, Result } from '../../claim/result.ts';
import type { FailureMap } from '../../engine/analysis/failure-map.ts';
import { isJsonSafe, type NamedWorld } from '../../generators/world.ts';
import type { ProofResult } from '../../proof/model/result.ts';
import type { ClaimReport } from '../report.ts';

/** Omits a world that does not survive a JSON round trip (bigint, NaN, function). Its `code` remains. */
function omitUnserializableWorld<T extends Partial<NamedWorld>>(value: T | undefined): T | undefined {
  return value && !isJsonSafe(value.world) ? { ...value, world: undefined } : value;
}

/** The result as plain data, which can also be sent to another thread. */
export function omitUnserializableWorlds(result: Result): Result {
  const { worst, smallest, others, slack, error } = result;
  return {
    ...result,
    ...(worst && { worst: omitUnserializableWorld(worst) }),
    ...(smallest && { smallest: omitUnserializableWorld(smallest) }),
    ...(others && { others: others.flatMap((evidence) => omitUnserializableWorld(evidence) ?? []) }),
    ...(slack && { slack: omitUnserializableWorld(slack) }),
    ...(error && { error: omitUnserializableWorld(error) }),
  };
}

/** Omits `picture`, which only the HTML page uses and which can be far larger than the other fields. */
function serializeEvidence(evidence: Evidence | undefined): Evidence | undefined {
  return evidence && omitUnserializableWorld({ ...evidence, picture: undefined });
}

export function serializeResult(result: Result): Result {
  const { worst, smallest, others } = result;
  return {
    ...omitUnserializableWorlds(result),
    worst: serializeEvidence(worst),
    smallest: serializeEvidence(smallest),
    others: others?.flatMap((evidence) => serializeEvidence(evidence) ?? []),
  };
}

export function serializeProof(proof: ProofResult): ProofResult {
  return { ...proof, counterexample: serializeEvidence(proof.counterexample) };
}

export function serializeFailureMap(map: FailureMap): object {
  return { ...map, cells: map.cells.map((cell) => ({ ...cell, worst: serializeEvidence(cell.worst) })) };
}

export function serializeClaimReport({ result, expected, rerun, faults, map }: ClaimReport): object {
  const verdicts = faults && Object.entries(faults).map(([name, { verdict }]) => ({ name, verdict }));
  return { ...serializeResult(result), expected, rerun, faults: verdicts, map: map && serializeFailureMap(map) };
}

/** Serializes a non-finite number as a string, such as "Infinity", where `JSON.stringify` would write null. */
export function toJson(value: unknown): string {
  return JSON.stringify(
    value,
    (_, item) => (typeof item === 'number' && !Number.isFinite(item) ? String(item) : item),
    2,
  );
}
