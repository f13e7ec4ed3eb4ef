import type { Arbitrary } from 'fast-check';
import { InputError } from '../../common/errors.ts';
import { createWorld, type World } from '../../generators/world.ts';
import type { Rng } from '../../random/rng.ts';
import { type Candidate, createCandidate, isNoisy, selectBest, selectLeaders } from '../search/candidate.ts';
import { CandidateGenerator } from '../search/candidate-generator.ts';
import { CandidateRunner, SEARCH_BUDGET_FRACTION } from '../search/candidate-runner.ts';
import { RateObjective } from '../search/rate-objective.ts';
import { type CheckContext, isInDomain, runUserCode } from '../testing/check-context.ts';
import { countInformative } from '../testing/coverage.ts';
import { AxisBinning } from './axis.ts';
import { createWorldEvaluator, parseWorldFormula } from './variables.ts';

const AXIS_SAMPLE_SIZE = 300;
const ELITES_PER_OBJECTIVE = 4;
const RANDOM_FRACTION = 0.3;
/** A counterexample spreads by one cell in each round, so even a small search has several. */
const ROUND = { maxSize: 48, minCount: 10 };
/** After each round, the elites of a cell are topped up to each of these multiples of their initial trials in turn. */
const RACE_FACTORS = [4, 12, 12, 36];
/** In a cell whose violation is in this range, the choice of the worst world can decide the status. */
const CLOSE_VIOLATION = { min: -0.5, max: 3 };
const CLEAR_FAILURE_COUNT = 5;
/** The trials of each elite of such a cell grow to this multiple of the worlds explored, so that none stays an elite by chance. */
const RANKING_TRIAL_FACTOR = 0.3;

export interface GridCell {
  column: number;
  row: number;
  worldCount: number;
  /** The best worlds by each objective. */
  elites: Candidate[];
  /** The coordinates of the cell's latest world. */
  coordinates: number[];
}

function hasFailed({ hypothesis, statistics }: Candidate): boolean {
  return hypothesis.refutedByOneFailure && statistics.failureCount > 0;
}

/** The world of `candidates` that is most likely to be a counterexample. */
export function selectWorst(candidates: readonly Candidate[]): Candidate {
  return (
    candidates.find(hasFailed) ??
    selectLeaders(candidates, 1)[0] ??
    candidates.find((candidate) => countInformative(candidate, candidate.statistics) > 0) ??
    candidates[0]
  );
}

function isSuspect(candidate: Candidate): boolean {
  return hasFailed(candidate) || candidate.violationLowerBound > 0;
}

/** MAP-Elites (Mouret and Clune, 2015): one search that keeps the worst worlds of each cell, and mutates them. */
export class GridSearch {
  readonly axes: AxisBinning[];
  readonly cells = new Map<number, GridCell>();
  private explored = 0;
  private readonly context: CheckContext;
  private readonly variables: readonly string[];
  private readonly evaluateCoordinates: (world: unknown) => number[];
  private readonly generator: CandidateGenerator;
  private readonly runner: CandidateRunner;
  private readonly rateObjective: RateObjective;
  private readonly rng: Rng;

  constructor(context: CheckContext, worlds: Arbitrary<unknown>, variables: string[], binCounts: number[]) {
    const { claim } = context;
    this.context = context;
    this.variables = variables;
    this.evaluateCoordinates = createWorldEvaluator(
      claim,
      variables.map((variable) => parseWorldFormula(claim, variable)),
    );
    this.rng = context.allocateRng();
    this.generator = new CandidateGenerator(claim, worlds, this.rng);
    this.runner = new CandidateRunner(context);
    this.rateObjective = new RateObjective(this.runner);
    const sample: number[][] = [];
    for (let i = 0; i < AXIS_SAMPLE_SIZE; i++) {
      const world = this.generator.drawRandomWorld();
      if (!world) break;
      const coordinates = this.getCoordinates(world);
      if (coordinates) sample.push(coordinates);
    }
    if (sample.length === 0)
      throw new InputError(`no world of "${claim.id}" is in range and has finite values of ${variables.join(' and ')}`);
    this.axes = binCounts.map(
      (binCount, axis) =>
        new AxisBinning(
          sample.map((coordinates) => coordinates[axis]),
          binCount,
        ),
    );
  }

  /** Tries `numWorlds` worlds, beginning with `initialWorlds`. */
  async run(initialWorlds: readonly World[]): Promise<void> {
    const { context, generator, rng } = this;
    const roundSize = Math.min(ROUND.maxSize, Math.ceil(context.options.numWorlds / ROUND.minCount));
    await this.addWorlds(initialWorlds.filter((world) => generator.markSeen(world)));
    while (this.explored < context.options.numWorlds && !context.isExhausted(SEARCH_BUDGET_FRACTION)) {
      const cells = [...this.cells.values()];
      const mutants = Array.from({ length: roundSize }).flatMap(() =>
        generator.propose(1, cells.length > 0 ? rng.pick(cells).elites : [], RANDOM_FRACTION).map(({ world }) => world),
      );
      if (mutants.length === 0) break;
      await this.addWorlds([...cells.flatMap((cell) => this.moveSuspectInto(cell)), ...mutants]);
      await this.topUpContenders([...this.cells.values()], () => Math.ceil(RANKING_TRIAL_FACTOR * this.explored));
    }
  }

  /** Adds the cell if it is new. A world without finite coordinates has none. */
  locateCell(world: World): GridCell | undefined {
    const coordinates = this.getCoordinates(world);
    if (!coordinates) return undefined;
    const [column, row] = coordinates.map((value, axis) => this.axes[axis].addValue(value));
    const key = row * this.axes[0].binCount + column;
    return Object.assign(this.cells.getOrInsert(key, { column, row, worldCount: 0, elites: [], coordinates }), {
      coordinates,
    });
  }

  /** Runs the best worlds of each cell whose status is open, until they have had `getTrialCount` trials. */
  private async topUpContenders(
    cells: readonly GridCell[],
    getTrialCount: (contender: Candidate) => number,
  ): Promise<void> {
    const countMissingTrials = (contender: Candidate): number =>
      getTrialCount(contender) - contender.statistics.trialCount;
    const contenders = cells.flatMap(({ elites }) => {
      const best = selectBest('violationLowerBound', elites.filter(isNoisy), ELITES_PER_OBJECTIVE);
      const isClearlyViolated = best.some(
        ({ statistics, violationLowerBound }) =>
          statistics.failureCount >= CLEAR_FAILURE_COUNT && violationLowerBound > CLOSE_VIOLATION.max,
      );
      return isClearlyViolated
        ? []
        : best.filter((each) => each.violationEstimate > CLOSE_VIOLATION.min && countMissingTrials(each) > 0);
    });
    await this.runner.run(contenders, contenders.map(countMissingTrials));
  }

  /**
   * A suspected counterexample of an adjacent cell, with this cell's coordinate. Mutation rarely changes one field
   * alone, and cannot change a stored world. Only `domain` can tell that the edited world is valid.
   */
  private moveSuspectInto(cell: GridCell): World[] {
    const { claim } = this.context;
    if (!claim.domain || cell.elites.some(isSuspect)) return [];
    const sources = [...this.cells.values()].filter(
      ({ column, row, elites }) =>
        Math.abs(column - cell.column) + Math.abs(row - cell.row) === 1 && elites.some(isSuspect),
    );
    if (sources.length === 0) return [];
    const source = this.rng.pick(sources);
    const axis = source.column === cell.column ? 1 : 0;
    const { value, jsonSafe } = this.rng.pick(source.elites.filter(isSuspect)).world;
    if (!jsonSafe || typeof (value as Record<string, unknown> | null)?.[this.variables[axis]] !== 'number') return [];
    const world = createWorld({ value: { ...(value as object), [this.variables[axis]]: cell.coordinates[axis] } });
    return this.generator.markSeen(world) && isInDomain(claim, world) ? [world] : [];
  }

  private getCoordinates(world: World): number[] | undefined {
    const coordinates = runUserCode(world, () => this.evaluateCoordinates(world.value));
    return coordinates.every(Number.isFinite) ? coordinates : undefined;
  }

  private async addWorlds(worlds: readonly World[]): Promise<void> {
    const { context, runner } = this;
    this.explored += worlds.length;
    const additions = worlds.flatMap((world) => {
      const cell = this.locateCell(world);
      if (!cell) return [];
      const candidate = createCandidate(context.constrainWorld(world));
      cell.worldCount++;
      cell.elites.push(candidate);
      return [{ cell, candidate }];
    });
    const candidates = additions.map(({ candidate }) => candidate);
    await runner.runInitialTrials(candidates);
    await this.rateObjective.measureRates(candidates);
    const changedCells = [...new Set(additions.map(({ cell }) => cell))];
    // More trials correct the score of a world that leads by chance.
    for (const factor of RACE_FACTORS)
      await this.topUpContenders(changedCells, (each) => factor * runner.getInitialTrialCount(each));
    for (const cell of changedCells)
      cell.elites = [...new Set([selectWorst(cell.elites), ...selectLeaders(cell.elites, ELITES_PER_OBJECTIVE)])];
  }
}
