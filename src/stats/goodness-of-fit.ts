import { type CellRange, listQuantileLevels, listRanges, poolCells } from './cell-ranges.ts';
import { computeDirichletLogWealth } from './dirichlet-mixture.ts';
import { computePrefixSums, type Histogram } from './histogram.ts';

export const BODY_CELL_COUNT = 128;
/** Where a claimed distribution is cut into ordered cells. */
export const QUANTILE_LEVELS = listQuantileLevels(BODY_CELL_COUNT, 31);

/** The counts of the same trials in two partitions: a few ordered cells, and any number of fine cells. */
export interface CellCounts {
  ordered: readonly number[];
  fine: Histogram;
}

/** A set of values, with its claimed probability and its observed count. */
export interface CountedEvent {
  probability: number;
  count: number;
}

export interface CountedRange extends CellRange, CountedEvent {}

/** The `score` of a bet approximates its weighted log wealth, without the cost of the mixture over effect sizes. */
interface Bet {
  score: number;
  logEValue: number;
}

export interface FitEvidence extends Bet {
  /** Element i counts the trials in the first i ordered cells. */
  prefixCounts: number[];
  /** The range of ordered cells, and the fine cell, that deviate most significantly. */
  range: CountedRange & Bet;
  cell: CountedEvent & Bet & { index: number };
  /** The bet on all fine cells. `distance` estimates their χ² divergence. */
  omnibus: Bet & { distance: number };
  /** Whether `cell` or `omnibus` has the most evidence. */
  isFineDecisive: boolean;
}

/** The shares of the union bound. They sum to 1. */
const WEIGHTS = { ranges: 0.5, fineCells: 0.1, finePartition: 0.1, eachPooledPartition: 0.1 };
const POOLED_MASSES = [1 / 4, 1 / 8, 1 / 32];
/** A probability that is a difference of cumulative sums is no more accurate than this. */
const MIN_PROBABILITY = 1e-15;
/** A cell with a fraction of the mean probability below this adds less than one degree of freedom. */
const RARE_CELL_FRACTION = 1 / 8;

/** The log-likelihood ratio of the observed frequency against the claimed one, if it may exceed `threshold`. */
function computeEventScore(count: number, probability: number, trialCount: number, threshold: number): number {
  const expected = trialCount * probability;
  // The χ² divergence bounds the Kullback-Leibler divergence, and needs no logarithm.
  if ((count - expected) ** 2 <= threshold * expected * (1 - probability)) return -Infinity;
  const rest = trialCount - count;
  return (count && count * Math.log(count / expected)) + (rest && rest * Math.log(rest / (trialCount - expected)));
}

function betOnEvent({ count, probability }: CountedEvent, trialCount: number, score: number, logWeight: number): Bet {
  if (score <= 0) return { score, logEValue: -Infinity };
  const counts = [count, trialCount - count];
  const logWealth = computeDirichletLogWealth(counts, [probability, 1 - probability], 2 * (score - logWeight));
  return { score, logEValue: logWeight + logWealth };
}

function betOnPartition(
  counts: readonly number[],
  probabilities: readonly number[],
  degreesOfFreedom: number,
  weight: number,
): FitEvidence['omnibus'] {
  let [trialCount, collisionSum] = [0, 0];
  for (let i = 0; i < counts.length; i++) {
    trialCount += counts[i];
    collisionSum += (counts[i] * (counts[i] - 1)) / probabilities[i];
  }
  // Unlike Pearson's statistic, this unbiased estimate is not inflated by a single trial in a rare cell.
  const distance = collisionSum / (trialCount * (trialCount - 1)) - 1;
  const dispersion = (trialCount * distance) / degreesOfFreedom;
  if (!(dispersion > 0 && degreesOfFreedom > 0)) return { score: -Infinity, logEValue: -Infinity, distance };
  const score = Math.log(weight) + (degreesOfFreedom / 2) * (dispersion - Math.log1p(dispersion));
  const logWealth = score > 0 ? computeDirichletLogWealth(counts, probabilities, dispersion) : -Infinity;
  // The approximation overstates the evidence of a few collisions.
  return { score: Math.min(score, Math.max(0, 2 * logWealth)), logEValue: Math.log(weight) + logWealth, distance };
}

/** A claimed distribution. Its evidence is the largest weighted wealth of many bets, so it is valid at any stopping time. */
export class CellDistribution {
  /** The cumulative probabilities of the ordered cells, from 0 to 1. */
  readonly boundaries: readonly number[];
  readonly fineProbabilities: readonly number[];
  private readonly fineDegreesOfFreedom: number;
  private readonly pooledPartitions: CellRange[][];

  constructor(boundaries: readonly number[], fineProbabilities: readonly number[]) {
    this.boundaries = boundaries;
    this.fineProbabilities = fineProbabilities;
    const rareProbability = RARE_CELL_FRACTION / fineProbabilities.length;
    this.fineDegreesOfFreedom = fineProbabilities.reduce((sum, p) => sum + Math.min(1, p / rareProbability), -1);
    this.pooledPartitions = POOLED_MASSES.map((mass) => poolCells(boundaries, mass));
  }

  getProbability({ start, end }: CellRange): number {
    return Math.min(1 - MIN_PROBABILITY, Math.max(MIN_PROBABILITY, this.boundaries[end] - this.boundaries[start]));
  }

  countRange(range: CellRange, prefixCounts: readonly number[]): CountedRange {
    const { start, end } = range;
    return { start, end, probability: this.getProbability(range), count: prefixCounts[end] - prefixCounts[start] };
  }

  computeEvidence({ ordered, fine }: CellCounts): FitEvidence {
    const prefixCounts = computePrefixSums(ordered);
    const trialCount = prefixCounts[ordered.length];
    const probabilities = fine.cells.map((cell) => this.fineProbabilities[cell]);
    const range = this.betOnRanges(prefixCounts, trialCount);
    const cell = this.betOnFineCells(fine, trialCount);
    const omnibus = betOnPartition(fine.counts, probabilities, this.fineDegreesOfFreedom, WEIGHTS.finePartition);
    const pooledBets = this.pooledPartitions.map((groups) =>
      betOnPartition(
        groups.map(({ start, end }) => prefixCounts[end] - prefixCounts[start]),
        groups.map((group) => this.getProbability(group)),
        groups.length - 1,
        WEIGHTS.eachPooledPartition,
      ),
    );
    const bets = [range, cell, omnibus, ...pooledBets];
    const score = Math.max(...bets.map((bet) => bet.score));
    const logEValue = Math.max(...bets.map((bet) => bet.logEValue));
    const isFineDecisive = Math.max(cell.logEValue, omnibus.logEValue) === logEValue;
    return { score, logEValue, prefixCounts, range, cell, omnibus, isFineDecisive };
  }

  private betOnRanges(prefixCounts: readonly number[], trialCount: number): FitEvidence['range'] {
    const ranges = listRanges(prefixCounts.length - 1);
    let [best, bestScore] = [ranges[0], -Infinity];
    for (const range of ranges) {
      const { start, end, logWeight } = range;
      const count = prefixCounts[end] - prefixCounts[start];
      const score = logWeight + computeEventScore(count, this.getProbability(range), trialCount, bestScore - logWeight);
      if (score > bestScore) [best, bestScore] = [range, score];
    }
    const event = this.countRange(best, prefixCounts);
    const logShare = Math.log(WEIGHTS.ranges);
    return { ...event, ...betOnEvent(event, trialCount, bestScore + logShare, best.logWeight + logShare) };
  }

  /** The most probable fine cell above `minProbability` that has not occurred, and so is absent from `cells`. */
  private findEmptyCell(cells: readonly number[], minProbability: number): number | undefined {
    const { fineProbabilities } = this;
    if (cells.length === fineProbabilities.length) return undefined;
    let observed: Set<number> | undefined;
    let best: number | undefined;
    for (let cell = 0, threshold = minProbability; cell < fineProbabilities.length; cell++) {
      if (fineProbabilities[cell] <= threshold) continue;
      observed ??= new Set(cells);
      if (!observed.has(cell)) [best, threshold] = [cell, fineProbabilities[cell]];
    }
    return best;
  }

  private betOnFineCells(histogram: Histogram, trialCount: number): FitEvidence['cell'] {
    const logWeight = Math.log(WEIGHTS.fineCells / histogram.cellCount);
    // The score of an empty cell is about its expected count, which must exceed the cost of the union bound.
    const emptyCell = this.findEmptyCell(histogram.cells, -logWeight / trialCount);
    const { cells, counts } =
      emptyCell === undefined
        ? histogram
        : { cells: [...histogram.cells, emptyCell], counts: [...histogram.counts, 0] };
    let [best, bestScore] = [0, -Infinity];
    const getProbability = (index: number): number => Math.min(1 - MIN_PROBABILITY, this.fineProbabilities[index]);
    for (let i = 0; i < cells.length; i++) {
      const score = computeEventScore(counts[i], getProbability(cells[i]), trialCount, bestScore);
      if (score > bestScore) [best, bestScore] = [i, score];
    }
    const index = cells[best] ?? 0;
    const event = { probability: getProbability(index), count: counts[best] ?? 0 };
    return { index, ...event, ...betOnEvent(event, trialCount, bestScore + logWeight, logWeight) };
  }
}
