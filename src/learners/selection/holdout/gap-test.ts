import { getPoint } from '../../points.ts';
import { selectRows } from '../split.ts';
import { PointTree } from './point-tree.ts';

/*
 * A heuristic test of whether a gap is too wide for chance. It uses the number of neighbours that a row has within the
 * width of the gap, which does not depend on the dimension. The suite `select-quality` in bench/ measures its error rates.
 */

/** A component of single linkage. */
export interface Side {
  ranks: number[];
  /** One of the stable clusters that the component contains, or -1 if it contains none. */
  cluster: number;
}

/**
 * Chance gaps are widest on a line: among m points, one with 2(log m + c) neighbours per row has a probability of about
 * exp(−c). This is c.
 */
const LOG_ODDS_AGAINST_CHANCE = 7;

/** A gap that is not a break in a line is evident from this fraction of the neighbours. */
const RELAXED_NEIGHBOUR_FRACTION = 0.5;

/** A gap is long if the rows along it are this fraction of the smaller side, and this multiple of the neighbours. */
const MIN_BORDER_FRACTION = 0.15;
const MIN_BORDER_MULTIPLE = 1.75;
/** In a smaller sample, a chance gap is so wide that every row lies along it. */
const MIN_ROWS_FOR_BORDER = 100;

/** Overlapping tails must not pass as a gap: 90% of a large side's rows need this fraction of it as neighbours. */
const TAIL_NEIGHBOUR_FRACTION = 0.02;

/** A small side is tested on this fraction of its rows, in a radius that shrinks faster than linearly to compensate. */
const MAX_NEIGHBOUR_FRACTION = 0.6;
const RADIUS_EXPONENT = 1.25;

const MAX_PROBES = 60;

/** Whether two components that are `gap` apart are distinct clusters, or groups of clusters. */
export function areSeparated(tree: PointTree, sides: [Side, Side], gap: number): boolean {
  const neighbourCount = 2 * (Math.log(tree.size) + LOG_ODDS_AGAINST_CHANCE);
  const untested = sides.filter(({ cluster }) => cluster < 0).map(({ ranks }) => ranks);
  const haveNeighbours = (getCount: (size: number) => number, rowFraction: number): boolean =>
    untested.every((ranks) => computeDenseFraction(tree, ranks, gap, getCount(ranks.length)) >= rowFraction);
  if (!haveNeighbours(() => RELAXED_NEIGHBOUR_FRACTION * neighbourCount, 0.5)) return false;
  if (!haveNeighbours((size) => Math.min(neighbourCount, TAIL_NEIGHBOUR_FRACTION * size), 0.9)) return false;
  if (untested.length < 2 || haveNeighbours(() => neighbourCount, 0.5)) return true;
  if (tree.size < MIN_ROWS_FOR_BORDER) return false;
  const borderCounts = sides.map(({ ranks }, i) => countBorderRows(tree, ranks, sides[1 - i].ranks, 2 * gap));
  return (
    Math.min(...borderCounts) >= MIN_BORDER_FRACTION * Math.min(...sides.map(({ ranks }) => ranks.length)) &&
    borderCounts[0] + borderCounts[1] >= MIN_BORDER_MULTIPLE * neighbourCount
  );
}

/** Estimates the fraction of `ranks` that have `neighbourCount` neighbours within `gap`. */
function computeDenseFraction(tree: PointTree, ranks: number[], gap: number, neighbourCount: number): number {
  const count = Math.min(neighbourCount, Math.floor(MAX_NEIGHBOUR_FRACTION * ranks.length));
  const radius = gap * (count / neighbourCount) ** RADIUS_EXPONENT;
  const step = Math.ceil(ranks.length / MAX_PROBES);
  const probes = ranks.filter((_, i) => i % step === 0);
  return probes.filter((rank) => tree.hasPointsWithin(getPoint(tree, rank), radius, count + 1)).length / probes.length;
}

function countBorderRows(tree: PointTree, ranks: number[], otherRanks: number[], radius: number): number {
  const otherTree = new PointTree(selectRows(tree, otherRanks));
  return ranks.filter((rank) => otherTree.hasPointsWithin(getPoint(tree, rank), radius, 1)).length;
}
