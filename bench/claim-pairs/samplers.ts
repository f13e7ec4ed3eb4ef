import { compareDistributions, distributedAs, gen, type Rng } from 'whp';
import { type Factories, id, isInBand } from './common.ts';

/*
 * Pairs of the kinds that 0.1.0 lacks. The smallest bugs move the event "at most the median" by twice its margin, which
 * is 0.01 for `cdf` and 0.02 for a comparison.
 */

/** The power of a uniform value that is at most 1/2 with probability 1/2 + `shift`. */
function drawShifted(rng: Rng, shift: number): number {
  return rng() ** (Math.log(0.5) / Math.log(0.5 + shift));
}

function defineCdf(shift: number, cases?: number[]): Factories[string] {
  return (bug) =>
    distributedAs({
      id,
      ...(cases ? { cases } : { worlds: gen.real(0, 1) }),
      cdf: (value) => Math.min(1, Math.max(0, value)),
      trial: (world, rng) => drawShifted(rng, bug && isInBand(world) ? shift : 0),
    });
}

function defineComparison(shift: number, cases?: number[]): Factories[string] {
  return (bug) =>
    compareDistributions({
      id,
      ...(cases ? { cases } : { worlds: gen.real(0, 1) }),
      baseline: (_, rng) => rng(),
      candidate: (world, rng) => drawShifted(rng, bug && isInBand(world) ? shift : 0),
    });
}

const CASES = [0.1, 0.3, 0.63, 0.8, 0.9];

export const SAMPLER_PAIRS: Factories = {
  'cdf, twice the margin in one of five cases': defineCdf(0.02, CASES),
  'cdf, twice the margin in 1% of the worlds': defineCdf(0.02),
  'cdf, four times the margin in 1% of the worlds': defineCdf(0.04),
  'a comparison, twice the margin in one of five cases': defineComparison(0.04, CASES),
  'a comparison, twice the margin in 1% of the worlds': defineComparison(0.04),
  'a comparison, four times the margin in 1% of the worlds': defineComparison(0.08),
};
