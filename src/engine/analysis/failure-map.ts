import { type Claim, isClaim } from '../../claim/claim.ts';
import type { Evidence, Result } from '../../claim/result.ts';
import { createValueError, InputError } from '../../common/errors.ts';
import { requireInteger } from '../../common/validation.ts';
import { formatAsSource } from '../../generators/world.ts';
import { loadCounterexamples, type StoredFile } from '../../store/counterexample-store.ts';
import { deserializeWorld } from '../../store/stored-world.ts';
import type { CheckOptions } from '../check.ts';
import { confirmCandidate, measureFailure } from '../counterexample.ts';
import { replayFile } from '../replay.ts';
import type { Candidate } from '../search/candidate.ts';
import { type CheckContext, isInRegion, UserCodeError } from '../testing/check-context.ts';
import { countInformative } from '../testing/coverage.ts';
import { buildEvidence, computeSeverity, countTestTrials } from '../testing/evidence.ts';
import { runMoreTrials, testBySampling } from '../testing/sampling.ts';
import type { WorldTestResult } from '../testing/test-world.ts';
import { allocateTestSettings } from '../testing/test-world.ts';
import type { MapAxis } from './axis.ts';
import { type GridCell, GridSearch, selectWorst } from './grid-search.ts';
import { createRestrictedContext } from './region.ts';
import { requireKnownVariables } from './variables.ts';

export interface MapOptions extends Omit<CheckOptions, 'save' | 'source'> {
  /** Variables of the worlds, or formulas of them, as in `where`. */
  x: string;
  y: string;
  /** The maximum numbers of bins of `x` and `y`. */
  columns?: number;
  rows?: number;
}

export interface MapCell<World = unknown> {
  /** Indices into `x.bins` and `y.bins`. */
  column: number;
  row: number;
  /** `unrefuted` is weaker than `held`: no world is certified. `vacuous` means that none of its trials could have failed. */
  status: 'refuted' | 'unrefuted' | 'vacuous';
  worldCount: number;
  /** The failure rate of `worst` divided by its δ. Absent for a claim without a positive δ. */
  ratio?: number;
  /** Fresh trials in the worst world that search found in the cell. */
  worst: Evidence<World>;
}

export interface FailureMap<World = unknown> {
  id: string;
  x: MapAxis;
  y: MapAxis;
  /** A cell in which no world was tested is absent. */
  cells: MapCell<World>[];
  /** The maximum probability that any refuted cell has no counterexample. */
  falseAlarm: number;
  seed: number;
  trials: number;
  stoppedBy?: Result['stoppedBy'];
}

const DEFAULT_BIN_COUNTS = { columns: 8, rows: 6 };
const MAX_BIN_COUNT = 24;
/** Trial limits of one cell, as multiples of `numWorlds`: to estimate its rate, to confirm a suspected violation, and to confirm one that an exact rate shows. */
const TRIAL_FACTORS = { estimate: 0.2, confirm: 8, confirmExact: 100 };

const MIN_ESTIMATE_TRIALS = 64;
/** The rate of a refuted cell then has a relative standard error of 10%. */
const MIN_FAILURE_COUNT = 100;
/** As a fraction of δ. */
const MAX_BOUNDS_WIDTH = 0.25;

async function testCandidate(context: CheckContext, candidate: Candidate): Promise<WorldTestResult> {
  if (candidate.hypothesis.refutedByOneFailure && candidate.statistics.failureCount > 0)
    return (await measureFailure(context, candidate)).test;
  const { numWorlds } = context.options;
  const maxTrials = Math.max(MIN_ESTIMATE_TRIALS, Math.ceil(TRIAL_FACTORS.estimate * numWorlds));
  const test = await confirmCandidate(context, candidate, { maxTrials });
  // Enumeration stops once it can pass a world, and its bounds may then be too far apart for an estimate.
  const { lower = 0, upper = 0 } = test.enumeration ?? {};
  if (test.decision === 'passed' && upper - lower > MAX_BOUNDS_WIDTH * (test.hypothesis.failureBudget ?? 0))
    return testBySampling(context, candidate, allocateTestSettings(context, { maxTrials }));
  const isSuspect = candidate.violationLowerBound > 0 || computeSeverity(test) > 0;
  if (test.decision !== 'open' || !isSuspect || context.isExhausted()) return test;
  const isExact = candidate.statistics.exactRate !== undefined && candidate.violationEstimate > 0;
  const factor = isExact ? TRIAL_FACTORS.confirmExact : TRIAL_FACTORS.confirm;
  const longTest = await confirmCandidate(context, candidate, { maxTrials: factor * numWorlds });
  return countTestTrials(longTest) > 0 ? longTest : test;
}

/** A test refutes at its first run of bad luck, so its few failures overestimate the rate. */
async function refineRefutedRate(context: CheckContext, test: WorldTestResult): Promise<void> {
  const { statistics, hypothesis } = test;
  const { failureCount, trialCount, exactRate } = statistics;
  const missingCount = MIN_FAILURE_COUNT - failureCount;
  if (test.measured || !hypothesis.failureBudget || exactRate !== undefined || missingCount <= 0) return;
  const maxTrials = TRIAL_FACTORS.confirm * context.options.numWorlds;
  await runMoreTrials(
    context,
    test,
    statistics,
    Math.min(maxTrials, Math.ceil((missingCount * trialCount) / failureCount)),
  );
}

/** `files` are the stored counterexamples in the cell. Their replay finds violations that are too small for its budget. */
async function testCell(context: CheckContext, { elites }: GridCell, files: StoredFile[]): Promise<WorldTestResult> {
  const candidate = selectWorst(elites);
  const test = await testCandidate(context, candidate);
  if (!candidate.isEnumerated) test.statistics.exactRate ??= candidate.statistics.exactRate;
  for (const file of test.decision === 'refuted' ? [] : files) {
    const replay = await replayFile(context, file);
    if (replay.test?.decision === 'refuted') return replay.test;
  }
  return test;
}

async function measureCell(context: CheckContext, cell: GridCell, files: StoredFile[]): Promise<MapCell[]> {
  const { column, row, worldCount, elites } = cell;
  const test = await testCell(context, cell, files);
  if (countTestTrials(test) === 0 && test.decision === 'open') return [];
  if (test.decision === 'refuted') await refineRefutedRate(context, test);
  const worst = buildEvidence(test);
  const isInformative = [test, ...elites].some((each) => countInformative(each, each.statistics) > 0);
  const unrefutedStatus = isInformative ? 'unrefuted' : 'vacuous';
  const ratio = worst.failureBudget ? (worst.exact ?? worst.estimate) / worst.failureBudget : undefined;
  return [{ column, row, status: test.decision === 'refuted' ? 'refuted' : unrefutedStatus, worldCount, ratio, worst }];
}

/** Searches each cell of a grid over two variables for its worst world, and tests that world on fresh trials. */
export async function mapFailureRegion<World>(claim: Claim<World>, given: MapOptions): Promise<FailureMap<World>> {
  if (!isClaim(claim)) throw createValueError('what is mapped', 'a claim, such as probably({ … })', claim);
  const {
    x,
    y,
    columns = DEFAULT_BIN_COUNTS.columns,
    rows = DEFAULT_BIN_COUNTS.rows,
    store,
    fresh,
    ...options
  } = given;
  if (!claim.worlds) throw new InputError(`the claim "${claim.id}" has no worlds to map`);
  for (const [name, variable] of Object.entries({ x, y })) {
    if (typeof variable !== 'string') throw createValueError(name, 'the name of a variable', variable);
    requireKnownVariables(claim, variable);
  }
  for (const [name, count] of Object.entries({ columns, rows })) requireInteger(name, count, 1, MAX_BIN_COUNT);
  const context = createRestrictedContext(claim, options);
  try {
    const storedWorlds = (store === undefined || fresh ? [] : loadCounterexamples(store, claim.id)).flatMap((file) => {
      const stored = deserializeWorld(claim, file.content);
      return stored.status === 'included' && isInRegion(context.claim, stored.world) ? { file, ...stored } : [];
    });
    context.stage = 'searching';
    const search = new GridSearch(context, claim.worlds, [x, y], [columns, rows]);
    await search.run(storedWorlds.map(({ world }) => world));
    context.stage = 'certifying';
    const storedByCell = Map.groupBy(storedWorlds, ({ world }) => search.locateCell(world));
    const cells: MapCell[] = [];
    for (const [, cell] of [...search.cells].sort(([a], [b]) => a - b)) {
      const files = storedByCell.get(cell)?.map(({ file }) => file) ?? [];
      cells.push(...(await measureCell(context, cell, files)));
    }
    const { falseAlarm, seed } = context.options;
    return {
      id: claim.id,
      x: { variable: x, bins: search.axes[0].listBins() },
      y: { variable: y, bins: search.axes[1].listBins() },
      cells: cells as MapCell<World>[],
      falseAlarm,
      seed,
      trials: context.trialCount,
      stoppedBy: context.stoppedBy,
    };
  } catch (error) {
    if (!(error instanceof UserCodeError)) throw error;
    const location = error.world ? ` in the world ${formatAsSource(error.world.value)}` : '';
    throw new InputError(`claim "${claim.id}" failed${location}: ${error.message}`);
  }
}
