import { MAX_INVERSION_MEAN } from '../random/binomial.ts';
import { DrawSource } from '../random/draw-source.ts';
import { createRngFromSource, type Rng } from '../random/rng.ts';

/** P(Z > z) for a standard normal Z and z ≥ 0, with a relative error below 1e-12. */
export function computeNormalTail(z: number): number {
  const density = Math.exp(-0.5 * z * z) / Math.sqrt(2 * Math.PI);
  if (z < 3) {
    // The Taylor series of (Φ(z) − 1/2) / density.
    let sum = 0;
    for (let term = z, k = 3; term > 1e-17 * sum; term *= (z * z) / k, k += 2) sum += term;
    return 0.5 - density * sum;
  }
  // Laplace's continued fraction for Mills's ratio.
  let denominator = z;
  for (let k = Math.ceil(8 + 350 / (z * z)); k > 0; k--) denominator = z + k / denominator;
  return density / denominator;
}

/** Later draws are independent in each trial, which keeps estimates unbiased and bounds the memory of a particle. */
const MAX_LATENT_LENGTH = 2 ** 15;

/** Computes every draw of a trial from a vector of standard normal variates, which it extends on demand. */
export class LatentDraws extends DrawSource {
  readonly rng: Rng = createRngFromSource(this);
  /** The vector of the current trial. */
  vector: number[] = [];
  private previous: readonly number[] = [];
  private stepSize = 1;
  private correlation = 0;
  private readonly source: DrawSource;

  constructor(source: DrawSource) {
    super();
    this.source = source;
  }

  /**
   * The next trial uses √(1 − s²) `previous` + s ξ, for s = `stepSize` and a standard normal ξ. This move is
   * reversible under the standard normal distribution (preconditioned Crank-Nicolson).
   */
  startMove(previous: readonly number[], stepSize: number): void {
    this.vector = [];
    this.previous = previous;
    this.stepSize = stepSize;
    this.correlation = Math.sqrt(1 - stepSize * stepSize);
  }

  /**
   * Bin(n, p) from an order statistic of n uniform variates (Devroye, 1986, X.4.3). Unlike in rejection sampling, a small
   * move of the variates changes the result only a little, also far in the tail.
   */
  override drawBinomial(n: number, p: number): number {
    if (n * Math.min(p, 1 - p) < MAX_INVERSION_MEAN) return super.drawBinomial(n, p);
    const rank = Math.floor(n * p);
    const below = this.drawGamma(rank);
    const orderStatistic = below / (below + this.drawGamma(n + 1 - rank));
    return orderStatistic <= p
      ? rank + this.drawBinomial(n - rank, (p - orderStatistic) / (1 - orderStatistic))
      : this.drawBinomial(rank - 1, p / orderStatistic);
  }

  override drawNormal(): number {
    const { vector, previous } = this;
    const noise = this.source.drawNormal();
    const index = vector.length;
    const value = index < previous.length ? this.correlation * previous[index] + this.stepSize * noise : noise;
    if (index < MAX_LATENT_LENGTH) vector.push(value);
    return value;
  }

  /** Φ(z), rounded down to a multiple of 2^-53. Like the seeded stream, it never returns 0. */
  drawUniform(): number {
    for (;;) {
      const z = this.drawNormal();
      const tailIndex = Math.floor(computeNormalTail(Math.abs(z)) * 2 ** 53);
      if (z > 0) return 1 - (tailIndex + 1) / 2 ** 53;
      if (tailIndex > 0) return tailIndex / 2 ** 53;
    }
  }
}
