import type { Claim } from '../claim/claim.ts';
import type { Coverage, Evidence, Result } from '../claim/result.ts';
import { getErrorMessage } from '../common/errors.ts';
import { formatCount, formatNumber } from '../common/format.ts';
import { mayDifferByRounding } from '../formula/compare.ts';
import { describeWorld } from '../generators/world.ts';
import { createRng } from '../random/rng.ts';
import type { Refutation } from './counterexample.ts';
import type { CheckState } from './phases.ts';
import type { CheckContext, UserCodeError } from './testing/check-context.ts';
import { addCoverage, countInformative, createCoverage } from './testing/coverage.ts';
import { buildEvidence, computeSeverity, countTestTrials } from './testing/evidence.ts';
import { runMoreTrials } from './testing/sampling.ts';
import { estimateSlack, findTightestSlack } from './testing/slack.ts';
import type { WorldTestResult } from './testing/test-world.ts';

/** A claim is vacuous if its fraction of informative trials is below the minimum of this and δ. */
const MIN_INFORMATIVE_FRACTION = 0.01;
/** Vacuity is decided on enough trials to expect this many informative ones at that fraction. */
const MIN_INFORMATIVE_TRIALS = 20;

function getMinInformativeFraction({ hypothesis }: WorldTestResult): number {
  return Math.min(MIN_INFORMATIVE_FRACTION, hypothesis.failureBudget || 1);
}

function isInformative(test: WorldTestResult): boolean {
  if ((test.enumeration?.informativeMass ?? 0) >= getMinInformativeFraction(test)) return true;
  const informative = countInformative(test, test.statistics);
  return informative > 0 && informative >= getMinInformativeFraction(test) * test.statistics.trialCount;
}

function isSearchInformative({ coverage }: CheckState): boolean {
  return coverage !== undefined && coverage.informative > MIN_INFORMATIVE_FRACTION * coverage.trials;
}

/** A pass may take too few trials to tell a rare premise from a vacuous one, and the verdict must not flake on that. */
export async function resolveVacuity(context: CheckContext, state: CheckState): Promise<void> {
  if (isSearchInformative(state)) return;
  for (const test of state.tests) {
    const { statistics, decision, hypothesis } = test;
    if (countInformative(test, statistics) >= MIN_INFORMATIVE_TRIALS) return;
    const missing = Math.ceil(MIN_INFORMATIVE_TRIALS / MIN_INFORMATIVE_FRACTION) - statistics.trialCount;
    if (decision === 'passed' && hypothesis.constraints.length > 0 && missing > 0) {
      await runMoreTrials(context, test, statistics, missing);
    }
  }
}

const TRIALS_FOR_SLACK = 200;

/** A loose claim passes in a handful of trials, which are too few to read a quantile from. */
export async function measureSlack(context: CheckContext, { tests }: CheckState): Promise<void> {
  for (const test of tests) {
    const { statistics, decision, hypothesis } = test;
    const missing = Math.min(TRIALS_FOR_SLACK, Math.ceil(context.options.numWorlds / 4)) - statistics.trialCount;
    const hasSlack = estimateSlack(test, statistics) !== undefined;
    if (decision === 'passed' && hypothesis.constraints.length > 0 && hasSlack && missing > 0)
      await runMoreTrials(context, test, statistics, missing);
  }
}

export function describeClaim(claim: Claim): string {
  return claim.says ?? claim.kind.description;
}

function buildCounterexampleEvidence(context: CheckContext, { test, stored, irrelevant }: Refutation): Evidence {
  const evidence = {
    ...buildEvidence(test),
    origin: stored?.content.origin ?? 'search',
    file: stored?.path,
    note: stored?.content.note,
    irrelevant,
  };
  try {
    const picture = context.claim.picture?.(evidence.world, createRng(context.options.seed));
    return { ...evidence, picture: picture ?? evidence.picture };
  } catch (error) {
    context.notes.push(`The claim's picture could not be drawn: ${getErrorMessage(error)}`);
    return evidence;
  }
}

function computeCoverage({ coverage, tests, worst }: CheckState): Coverage {
  if (coverage?.trials) return coverage;
  const total = createCoverage();
  for (const test of [...tests, ...(worst ? [worst.test] : [])]) addCoverage(total, test, test.statistics);
  return total;
}

type Conclusion = Pick<
  Result,
  'verdict' | 'worst' | 'smallest' | 'others' | 'trialsToRefute' | 'slack' | 'trialsNeeded' | 'reasons' | 'error'
>;

function decideVerdict(context: CheckContext, state: CheckState, userError?: UserCodeError): Conclusion {
  const { tests, worst, smallest, trialsToRefute } = state;
  if (worst && smallest) {
    if (userError) context.notes.push(`The claim also threw an error in some world: ${userError.message}`);
    context.notes.push(...[...context.reasons].map((reason) => `Besides, ${reason}.`));
    const simplest = buildCounterexampleEvidence(context, smallest);
    const severest = worst === smallest ? { ...simplest } : buildCounterexampleEvidence(context, worst);
    const { measured = NaN, bound = NaN } = severest.failingTrial ?? {};
    if (mayDifferByRounding(measured, bound)) {
      const difference = formatNumber(Math.abs(measured - bound));
      context.notes.push(
        `The two sides differ by only ${difference}. If that is rounding error, declare \`rounding\`.`,
      );
    }
    const others = (state.replayed ?? [])
      .filter((found) => found !== worst && found !== smallest)
      .map((found) => removeUndefinedFields(buildCounterexampleEvidence(context, found)));
    return {
      verdict: 'refuted',
      worst: severest,
      smallest: simplest,
      others: others.length > 0 ? others : undefined,
      trialsToRefute,
    };
  }
  if (userError) {
    return {
      verdict: 'error',
      error: {
        message: userError.message,
        stack: userError.stack,
        ...(userError.world && describeWorld(userError.world, userError.usedCode)),
      },
    };
  }
  const open = tests.filter(({ decision }) => decision === 'open');
  const relevantTests = open.length > 0 ? open : tests;
  const [nearest] = relevantTests.toSorted(
    (a, b) => computeSeverity(b) - computeSeverity(a) || +isInformative(b) - +isInformative(a),
  );
  const shown = nearest && countTestTrials(nearest) > 0 ? buildEvidence(nearest) : undefined;
  const allReasons = [...(open.length > 0 ? (nearest.reasons ?? []) : []), ...context.reasons];
  const reasons = allReasons.length > 0 ? allReasons : undefined;
  if (open.length > 0 || context.stoppedBy === 'interrupt') {
    const more = open.reduce((sum, { trialsNeeded = 0, statistics }) => sum + trialsNeeded - statistics.trialCount, 0);
    return {
      verdict: 'inconclusive',
      worst: shown,
      trialsNeeded: Math.ceil(context.trialCount + Math.max(1, more)),
      reasons,
    };
  }
  if (reasons) return { verdict: 'inconclusive', worst: shown, reasons };
  if (!isSearchInformative(state) && !tests.some(isInformative)) return { verdict: 'vacuous', worst: shown };
  return { verdict: 'held', worst: shown, slack: findTightestSlack(tests, state.slack) };
}

/** Leaves out absent fields, so that a result equals its own JSON. */
function removeUndefinedFields<T>(value: T): T {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, name === 'world' ? field : removeUndefinedFields(field)]),
  ) as T;
}

export function buildResult(context: CheckContext, state: CheckState, userError?: UserCodeError): Result {
  const { claim, options, trialCount, stoppedBy } = context;
  const { verdict, ...conclusion } = decideVerdict(context, state, userError);
  const passed = state.tests.filter(({ decision, method }) => decision === 'passed' && method !== 'splitting');
  const acceptedCount = state.tests.filter(({ decision }) => decision === 'passed').length - passed.length;
  if (verdict === 'held' && acceptedCount > 0) {
    const subject = claim.worlds ? `In ${formatCount(acceptedCount, 'world')}, the` : 'The';
    context.notes.push(`${subject} pass rests on an estimate by splitting (acceptEstimate), which is no bound.`);
  }
  const deltas = passed.flatMap(({ hypothesis }) => hypothesis.failureBudget || []);
  return removeUndefinedFields({
    id: claim.id,
    kind: claim.kind.name,
    says: describeClaim(claim),
    verdict,
    seed: options.seed,
    options,
    trials: trialCount,
    worlds: {
      explored: Math.max(state.explored, state.tests.length),
      certified: passed.length,
      screened: state.screened,
      minCertifiedDelta: deltas.sort((a, b) => a - b)[0],
    },
    coverage: computeCoverage(state),
    ...conclusion,
    stoppedBy,
    notes: [...new Set(context.notes)],
  });
}
