import type { DrawSource } from '../random/draw-source.ts';
import { type DrawNode, DrawTree } from './draw-tree.ts';
import type { TrialSequence } from './method.ts';

export interface EnumerationLimits {
  /** The most trials that visit a new path. */
  maxPaths: number;
  /** Enumeration ends when its bounds differ by at most `precision * max(lower, minRate)`. */
  precision: number;
  minRate: number;
  /** Whether to end as soon as the paths so far show that `maxPaths` cannot halve the unresolved mass. */
  canAbandon: boolean;
}

/** Bounds on the failure rate. They are valid if the trial depends only on its world and its draws. */
export interface RateBounds {
  lower: number;
  upper: number;
  pathCount: number;
}

/** The relative rounding error of a sum of path masses is far below this. */
const MASS_ROUNDING_ERROR = 1e-10;

/** The limit on `DrawTree`'s size. One unit takes up to about 200 bytes. */
const TREE_SIZE = { min: 2 ** 16, perPath: 8 };
/** The unvisited mass is summed once per this fraction of the queue's size, which keeps the cost per path constant. */
const CHECK_INTERVAL_FRACTION = 1 / 8;

/** Visits the paths of a trial's tree of draws, largest unvisited mass first. */
export class Enumeration {
  readonly tree: DrawTree;
  /** The mass of the paths whose premise held and whose bound was not trivial. */
  informativeMass = 0;
  private pathCount = 0;
  private passingMass = 0;
  private failingMass = 0;
  private readonly leaves: DrawNode[] = [];
  private readonly failingLeaves: { leaf: DrawNode; cumulativeMass: number }[] = [];
  private readonly limits: EnumerationLimits;
  private readonly source: DrawSource;

  constructor(limits: EnumerationLimits, source: DrawSource) {
    this.limits = limits;
    this.source = source;
    this.tree = new DrawTree(source, Math.max(TREE_SIZE.min, TREE_SIZE.perPath * limits.maxPaths));
  }

  *visitPaths(): TrialSequence<RateBounds> {
    const { tree } = this;
    const { maxPaths, precision, minRate, canAbandon } = this.limits;
    let [nextPrecisionCheck, nextProgressCheck] = [1, 2];
    let [recentMass, recentCount] = [0, 0];
    do {
      tree.startNewPath();
      const leaf = tree.finishTrial(yield 'controlled');
      this.pathCount++;
      recentCount++;
      if (leaf) recentMass += this.addLeaf(leaf);
      if (this.pathCount >= nextPrecisionCheck) {
        const scale = Math.max(this.failingMass, minRate, tree.unresolvedMass);
        if (tree.unvisited.sumMasses() <= precision * scale) break;
        nextPrecisionCheck += Math.ceil(CHECK_INTERVAL_FRACTION * tree.unvisited.size);
      }
      if (canAbandon && this.pathCount === nextProgressCheck) {
        const projectedMass = (recentMass / recentCount) * (maxPaths - this.pathCount);
        if (projectedMass < this.computeGap() / 2) break;
        [recentMass, recentCount, nextProgressCheck] = [0, 0, 2 * nextProgressCheck];
      }
    } while (tree.unvisited.size > 0 && this.pathCount < maxPaths && !tree.isFull);
    const lower = Math.min(1, this.failingMass);
    return { lower, upper: Math.min(1, lower + this.computeGap()), pathCount: this.pathCount };
  }

  /** Replays a failing path, drawn in proportion to its mass. Returns whether the trial took it and failed again. */
  *replayFailure(): TrialSequence<boolean> {
    const { failingLeaves, tree } = this;
    const target = this.source.drawUniform() * this.failingMass;
    let [low, high] = [0, failingLeaves.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (failingLeaves[middle].cumulativeMass > target) high = middle;
      else low = middle + 1;
    }
    const { leaf } = failingLeaves[low];
    tree.startReplay(leaf);
    const observation = yield 'controlled';
    return tree.finishTrial(observation) === leaf && observation.hasFailed;
  }

  /** Replays the paths in turn, at least once each and `minCount` times in all, until one disagrees with the tree. */
  *replayPaths(minCount: number): TrialSequence<void> {
    const { leaves, tree } = this;
    for (let index = 0; index < Math.max(minCount, leaves.length) && tree.isConsistent; index++) {
      tree.startReplay(leaves[index % leaves.length]);
      tree.finishTrial(yield 'controlled');
    }
  }

  /** Runs up to `count` Monte-Carlo trials, and stops at the first that disagrees with the tree. */
  *compareSamples(count: number): TrialSequence<void> {
    for (let index = 0; index < count && this.tree.isConsistent; index++) {
      this.tree.startReplay();
      this.tree.finishTrial(yield 'sampled');
    }
  }

  /** Returns the leaf's mass. */
  private addLeaf(leaf: DrawNode): number {
    const { mass, observation } = leaf;
    this.leaves.push(leaf);
    if (observation?.isInformative) this.informativeMass += mass;
    if (observation?.hasFailed) {
      this.failingMass += mass;
      this.failingLeaves.push({ leaf, cumulativeMass: this.failingMass });
    } else this.passingMass += mass;
    return mass;
  }

  /** An upper bound on the mass that has no outcome. The direct sum is tight in the tails, and the complement elsewhere. */
  private computeGap(): number {
    const { unvisited, unresolvedMass } = this.tree;
    const complement = 1 - this.passingMass - this.failingMass + MASS_ROUNDING_ERROR;
    return Math.min(unvisited.sumMasses() + unresolvedMass, Math.max(MASS_ROUNDING_ERROR, complement));
  }
}
