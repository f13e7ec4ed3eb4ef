import { sampleBinomial, type UniformSource } from './binomial.ts';
import {
  sampleCategorical,
  sampleGamma,
  sampleIndexByRejection,
  samplePoisson,
  sampleStandardNormal,
} from './samplers.ts';

/**
 * The primitive draws that every method of an `Rng` is built from. Their arguments are valid.
 * Sampling, enumeration and splitting each have a subclass. V8 inlines a call that sees a few classes, but not one that
 * sees two different closures, which doubles the cost of a draw.
 */
export abstract class DrawSource {
  readonly uniform: UniformSource = () => this.drawUniform();

  /** A multiple of 2^-53 in (0, 1). */
  abstract drawUniform(): number;

  /** Uniform on 0, …, `count` − 1. */
  drawIndex(count: number): number {
    // For count <= 2^21 the bias of scaling is below 2^-32.
    return count <= 2 ** 21 ? Math.floor(this.drawUniform() * count) : sampleIndexByRejection(this.uniform, count);
  }

  drawBernoulli(p: number): boolean {
    return this.drawUniform() < p;
  }

  drawNormal(): number {
    return sampleStandardNormal(this.uniform);
  }

  drawGamma(shape: number): number {
    return sampleGamma(this, shape);
  }

  drawPoisson(mean: number): number {
    return samplePoisson(this, mean);
  }

  drawBinomial(n: number, p: number): number {
    return sampleBinomial(this.uniform, n, p);
  }

  drawCategorical(weights: ArrayLike<number>): number {
    return sampleCategorical(this.uniform, weights);
  }
}
