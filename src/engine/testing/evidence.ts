import { type Constraint, findNearestConstraint, type Measurement } from '../../claim/claim-kind.ts';
import type { Evidence } from '../../claim/result.ts';
import { describeWorld } from '../../generators/world.ts';
import { computeRelativeViolation } from '../../stats/sequential-test.ts';
import { describeBounds, formatBounds, measureByMethod } from './method-evidence.ts';
import type { WorldTestResult } from './test-world.ts';

/** The refuted constraint, or else the one nearest to its limit. */
function findDecisiveConstraint(test: WorldTestResult): Constraint | undefined {
  if (test.decision === 'refuted') return test.violatedConstraint;
  return findNearestConstraint(test.hypothesis.constraints, test.statistics);
}

/** Ranks worlds. Above the limit its unit is that of `tolerance`. If one failure refuted, it is the failure rate. */
export function computeSeverity(test: WorldTestResult): number {
  const { statistics, decision, measured, hypothesis } = test;
  const { failureBudget } = hypothesis;
  if (measured) return failureBudget ? computeRelativeViolation(failureBudget, measured.rate) : measured.rate;
  const constraint = findDecisiveConstraint(test);
  if (constraint) return constraint.computeViolation(statistics);
  return decision === 'refuted' ? statistics.failureCount / statistics.trialCount : -1;
}

/** The trials that the decision took. */
export function countTestTrials({ measured, statistics }: WorldTestResult): number {
  return (measured ?? statistics).trialCount;
}

function measureTest(test: WorldTestResult): Measurement {
  if (test.measured) return measureByMethod(test, test.measured.rate);
  return test.hypothesis.measure({ ...test, decisiveConstraint: findDecisiveConstraint(test) });
}

export function buildEvidence(test: WorldTestResult): Evidence {
  const { world, method, statistics, decision } = test;
  const measurement = measureTest(test);
  const { bounds, exact } = describeBounds(test);
  const enumerated = bounds && method !== 'enumeration' ? `; ${formatBounds(test)} by enumeration` : '';
  return {
    ...describeWorld(world, statistics.usedWorld?.code),
    method,
    trials: statistics.trialCount || countTestTrials(test),
    ...measurement,
    summary: `${measurement.summary}, by ${method}${enumerated}`,
    exact: exact ?? statistics.exactRate,
    bounds,
    failingTrial: decision === 'refuted' ? statistics.failingTrial : undefined,
  };
}
