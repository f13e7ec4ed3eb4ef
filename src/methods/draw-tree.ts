import { DrawSource } from '../random/draw-source.ts';
import { createRngFromSource, type Rng } from '../random/rng.ts';
import {
  Binomial,
  Categorical,
  type DiscreteDistribution,
  isSameDistribution,
  Poisson,
  Uniform,
} from './discrete-distributions.ts';
import { MassQueue } from './mass-queue.ts';
import type { Observation } from './method.ts';

/** A sequence of draws. With neither `distribution` nor `observation` it is unresolved, as at a continuous draw. */
export class DrawNode {
  /** The distribution of the next draw. */
  distribution: DiscreteDistribution | undefined;
  children: Map<number, DrawNode> | undefined;
  /** Set if the trial ended here. */
  observation: Observation | undefined;
  readonly parent: DrawNode | undefined;
  /** The last draw. */
  readonly value: number;
  /** The probability of the sequence. */
  readonly mass: number;

  constructor(parent: DrawNode | undefined, value: number, mass: number) {
    this.parent = parent;
    this.value = value;
    this.mass = mass;
  }
}

/** The values from `low` to `high` of the draw after `node`, none of which was visited. `mass` is an upper bound. */
interface UnvisitedRange {
  node: DrawNode;
  low: number;
  high: number;
  mass: number;
}

/** A less probable sequence is left unresolved, because doubles lose precision below this. */
const MIN_NODE_MASS = 1e-315;

/**
 * The paths of discrete draws that a trial has taken. A trial draws from `rng` between `start…` and `finishTrial`.
 * Beyond a forced prefix the draws are random, so a trial that terminates almost surely also does so here.
 */
export class DrawTree extends DrawSource {
  readonly rng: Rng = createRngFromSource(this);
  readonly root = new DrawNode(undefined, 0, 1);
  readonly unvisited = new MassQueue<UnvisitedRange>();
  /** The mass of the visited sequences that have no outcome. */
  unresolvedMass = 0;
  /** False once the same draws have led to a different next draw or outcome. */
  isConsistent = true;
  /** The nodes and their parameters, which is proportional to the memory used. */
  private size = 0;
  private readonly maxSize: number;
  private readonly source: DrawSource;
  /** The current trial's node. Undefined once the trial has left the tree. */
  private node: DrawNode | undefined;
  /** The remaining forced draws, last first. */
  private forcedValues: number[] = [];
  /** The range that the current trial visits. */
  private range: UnvisitedRange | undefined;
  /** Whether `node` was added by the current trial. */
  private isNewNode = false;

  constructor(source: DrawSource, maxSize: number) {
    super();
    this.source = source;
    this.maxSize = maxSize;
  }

  drawUniform(): number {
    return this.startContinuousDraw().drawUniform();
  }

  override drawNormal(): number {
    return this.startContinuousDraw().drawNormal();
  }

  override drawGamma(shape: number): number {
    return this.startContinuousDraw().drawGamma(shape);
  }

  // Outside the tree, a draw does not allocate a distribution.
  override drawIndex(count: number): number {
    return this.node ? this.draw(this.node, new Uniform(count)) : this.source.drawIndex(count);
  }

  override drawBernoulli(p: number): boolean {
    return this.node ? this.draw(this.node, new Binomial(1, p)) === 1 : this.source.drawBernoulli(p);
  }

  override drawBinomial(n: number, p: number): number {
    return this.node ? this.draw(this.node, new Binomial(n, p)) : this.source.drawBinomial(n, p);
  }

  override drawPoisson(mean: number): number {
    return this.node ? this.draw(this.node, new Poisson(mean)) : this.source.drawPoisson(mean);
  }

  override drawCategorical(weights: ArrayLike<number>): number {
    return this.node ? this.draw(this.node, new Categorical(weights)) : this.source.drawCategorical(weights);
  }

  get isFull(): boolean {
    return this.size >= this.maxSize;
  }

  /** The next trial adds the first path, or else the most probable value of the most probable unvisited range. */
  startNewPath(): void {
    const range = this.unvisited.pop();
    this.startReplay(range?.node);
    this.range = range;
    this.isNewNode = range === undefined;
  }

  /** The next trial repeats the draws of `target`, and continues at random. It adds no node. */
  startReplay(target = this.root): void {
    this.node = this.root;
    this.isNewNode = false;
    this.forcedValues = [];
    for (let node = target; node.parent; node = node.parent) this.forcedValues.push(node.value);
  }

  /** Returns the node at which the trial ended, if that node is a leaf. */
  finishTrial(observation: Observation): DrawNode | undefined {
    const { node } = this;
    if (node && this.isNewNode) node.observation = observation;
    const leaf = node?.observation ? node : undefined;
    const { hasFailed, excess } = leaf?.observation ?? {};
    if (hasFailed !== observation.hasFailed || excess !== observation.excess) this.leaveTree();
    this.node = undefined;
    return leaf;
  }

  private startContinuousDraw(): DrawSource {
    this.leaveTree();
    return this.source;
  }

  /** For a trial that does something other than what `node` records. */
  private leaveTree(): void {
    const { node } = this;
    if (!node) return;
    if (this.isNewNode) this.unresolvedMass += node.mass;
    else if (node.distribution || node.observation) this.isConsistent = false;
    this.unresolvedMass += this.range?.mass ?? 0;
    this.node = this.range = undefined;
  }

  private draw(node: DrawNode, distribution: DiscreteDistribution): number {
    if (this.isNewNode && node.mass > MIN_NODE_MASS && !this.isFull) {
      node.distribution = distribution;
      this.size += distribution.parameters.length;
      return this.addChild(node, distribution.sample(this.source), 0, distribution.max);
    }
    if (!node.distribution || !isSameDistribution(node.distribution, distribution)) {
      this.leaveTree();
      return distribution.sample(this.source);
    }
    if (this.range?.node === node) {
      const { low, high } = this.range;
      return this.addChild(node, distribution.findMode(low, high), low, high);
    }
    const value = this.forcedValues.pop() ?? distribution.sample(this.source);
    this.node = node.children?.get(value);
    return value;
  }

  /** Moves to a new child of `node`, and queues the other values from `low` to `high`. */
  private addChild(node: DrawNode, value: number, low: number, high: number): number {
    const distribution = node.distribution as DiscreteDistribution;
    const queueRange = (from: number, to: number): void => {
      const mass = from <= to ? node.mass * distribution.boundMass(from, to) : 0;
      if (mass > 0) this.unvisited.push({ node, low: from, high: to, mass });
    };
    queueRange(low, value - 1);
    queueRange(value + 1, high);
    this.node = new DrawNode(node, value, node.mass * distribution.computeMass(value));
    node.children ??= new Map();
    node.children.set(value, this.node);
    this.size++;
    this.range = undefined;
    this.isNewNode = true;
    return value;
  }
}
