import { computeStirlingRemainder } from '../common/math.ts';
import type { DrawSource } from '../random/draw-source.ts';
import { sumWeights } from '../random/samplers.ts';

/** The distribution of one discrete draw, on the integers from 0 to `max`. */
export interface DiscreteDistribution {
  readonly max: number;
  /** Two distributions of one class are equal if their parameters are. */
  readonly parameters: readonly number[];
  sample(source: DrawSource): number;
  computeMass(value: number): number;
  /** The most probable value from `low` to `high`. */
  findMode(low: number, high: number): number;
  /** An upper bound on the mass from `low` to `high`. It is exact for a single value. */
  boundMass(low: number, high: number): number;
}

export function isSameDistribution(a: DiscreteDistribution, b: DiscreteDistribution): boolean {
  return (
    a.constructor === b.constructor &&
    a.max === b.max &&
    a.parameters.every((parameter, index) => parameter === b.parameters[index])
  );
}

/** A distribution whose successive mass ratios decrease, so that a geometric series bounds each tail. */
abstract class LogConcaveDistribution {
  abstract computeMass(value: number): number;
  abstract findMode(low: number, high: number): number;

  boundMass(low: number, high: number): number {
    const mode = this.findMode(low, high);
    const modeMass = this.computeMass(mode);
    if (modeMass === 0) return 0;
    const boundSide = (count: number, step: number): number => {
      if (count === 0) return 0;
      const ratio = this.computeMass(mode + step) / modeMass;
      return ratio * (ratio < 1 ? Math.min(count, 1 / (1 - ratio)) : count);
    };
    return Math.min(1, modeMass * (1 + boundSide(mode - low, -1) + boundSide(high - mode, 1)));
  }
}

function clampValue(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** log(e^-mean mean^count / count!), in Loader's (2000) form, which has no cancellation at a large count. */
function computePoissonLogMass(count: number, mean: number): number {
  if (count === 0) return -mean;
  const logRatio = count < 2 * mean ? Math.log1p((count - mean) / mean) : Math.log(count) - Math.log(mean);
  return count - mean - count * logRatio - computeStirlingRemainder(count - 1) - 0.5 * Math.log(2 * Math.PI * count);
}

export class Binomial extends LogConcaveDistribution implements DiscreteDistribution {
  readonly max: number;
  readonly parameters: [p: number];

  constructor(n: number, p: number) {
    super();
    this.max = n;
    this.parameters = [p];
  }

  sample(source: DrawSource): number {
    const [p] = this.parameters;
    return this.max === 1 ? Number(source.drawBernoulli(p)) : source.drawBinomial(this.max, p);
  }

  computeMass(value: number): number {
    const n = this.max;
    const [p] = this.parameters;
    if (value === n) return p ** n;
    if (value === 0) return n === 1 ? 1 - p : Math.exp(n * Math.log1p(-p));
    // Two independent Poisson counts, conditional on their sum n.
    return Math.exp(
      computePoissonLogMass(value, n * p) + computePoissonLogMass(n - value, n * (1 - p)) - computePoissonLogMass(n, n),
    );
  }

  findMode(low: number, high: number): number {
    return clampValue(Math.floor((this.max + 1) * this.parameters[0]), low, high);
  }
}

export class Poisson extends LogConcaveDistribution implements DiscreteDistribution {
  readonly max = Infinity;
  readonly parameters: [mean: number];

  constructor(mean: number) {
    super();
    this.parameters = [mean];
  }

  sample(source: DrawSource): number {
    return source.drawPoisson(this.parameters[0]);
  }

  computeMass(value: number): number {
    return Math.exp(computePoissonLogMass(value, this.parameters[0]));
  }

  findMode(low: number, high: number): number {
    return clampValue(Math.floor(this.parameters[0]), low, high);
  }
}

export class Uniform implements DiscreteDistribution {
  readonly max: number;
  readonly parameters = [];

  constructor(count: number) {
    this.max = count - 1;
  }

  sample(source: DrawSource): number {
    return source.drawIndex(this.max + 1);
  }

  computeMass(): number {
    return 1 / (this.max + 1);
  }

  findMode(low: number): number {
    return low;
  }

  boundMass(low: number, high: number): number {
    return (high - low + 1) / (this.max + 1);
  }
}

export class Categorical implements DiscreteDistribution {
  readonly max: number;
  /** A copy of the weights, because a trial may modify its array after the draw. */
  readonly parameters: number[];
  private readonly total: number;

  constructor(weights: ArrayLike<number>) {
    this.total = sumWeights(weights);
    this.parameters = Array.from(weights);
    this.max = weights.length - 1;
  }

  sample(source: DrawSource): number {
    return source.drawCategorical(this.parameters);
  }

  computeMass(value: number): number {
    return this.parameters[value] / this.total;
  }

  findMode(low: number, high: number): number {
    let mode = low;
    for (let value = low; value <= high; value++) if (this.parameters[value] > this.parameters[mode]) mode = value;
    return mode;
  }

  boundMass(low: number, high: number): number {
    let sum = 0;
    for (let value = low; value <= high; value++) sum += this.parameters[value];
    return sum / this.total;
  }
}
