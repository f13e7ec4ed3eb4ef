import { sampleBinomial } from '../../../src/random/binomial.ts';
import type { Rng } from '../../../src/random/rng.ts';
import { buildGuideTable, clearSampledBins } from './guide-table.ts';

export type MissingMassSampler = (rng: Rng) => number;

/** Below this expected number of empty bins, it is faster to sample first whether any bin is empty. */
const KARP_LUBY_THRESHOLD = 0.2;
/** A bin that is empty with lower probability is treated as occupied. It is 10⁻⁹ times the smallest δ tested. */
const NEGLIGIBLE_PROBABILITY = 1e-18;

/** With at most this many bins that may be empty, every draw is discrete, so that the engine can enumerate them. */
const MAX_ENUMERATED_BINS = 5;

/** Draws the total mass of the bins that m points leave empty. The masses sum to 1, and the cost does not grow with m. */
export function createMissingMassSampler(masses: readonly number[], m: number): MissingMassSampler {
  const computeEmptyProbability = (mass: number): number =>
    m === 0 ? 1 : Math.exp(m * Math.log1p(-Math.min(1, mass)));
  const isLow = (mass: number): boolean => mass > 0 && computeEmptyProbability(mass) > NEGLIGIBLE_PROBABILITY;
  const lowMasses = masses.filter(isLow);
  // The first weight merges the occupied bins.
  const weights = [sumValues(masses.filter((mass) => !isLow(mass))), ...lowMasses];
  const emptyProbabilities = lowMasses.map(computeEmptyProbability);
  const expectedEmpty = sumValues(emptyProbabilities);
  const listEmptyMasses = (counts: number[]): number[] => lowMasses.filter((_, bin) => counts[bin + 1] === 0);
  if (expectedEmpty < KARP_LUBY_THRESHOLD) {
    // Karp and Luby's (1983) coverage algorithm: condition on one empty bin, and accept with probability 1/(empty bins).
    return (rng) => {
      if (!rng.bernoulli(expectedEmpty)) return 0;
      const empty = listEmptyMasses(rng.multinomial(m, weights.with(1 + rng.categorical(emptyProbabilities), 0)));
      return rng.bernoulli(1 / empty.length) ? sumValues(empty) : 0;
    };
  }
  if (lowMasses.length > MAX_ENUMERATED_BINS) return createPointwiseSampler(lowMasses, m);
  const probabilities = computeOccupiedSetProbabilities(weights, m);
  const missingMasses = probabilities.map((_, set) => sumValues(lowMasses.filter((_, bin) => !((set >> bin) & 1))));
  return (rng) => missingMasses[rng.categorical(probabilities)];
}

/**
 * The distribution of the set of bins that m points occupy, by repeated doubling. Bit b of a set stands for
 * `weights[b + 1]`. Every term is positive, so tiny probabilities keep their precision.
 */
function computeOccupiedSetProbabilities([otherWeight, ...binWeights]: readonly number[], m: number): Float64Array {
  let result = new Float64Array(2 ** binWeights.length).with(0, 1);
  let power = result.with(0, otherWeight);
  for (const [bin, weight] of binWeights.entries()) power[2 ** bin] = weight;
  for (let remainingCount = m; remainingCount > 0; remainingCount = Math.floor(remainingCount / 2)) {
    if (remainingCount % 2 === 1) result = computeUnionDistribution(result, power);
    power = computeUnionDistribution(power, power);
  }
  return result;
}

/** The distribution of the union of two independent sets. Normalising stops doubling from amplifying rounding errors. */
function computeUnionDistribution(first: Float64Array, second: Float64Array): Float64Array<ArrayBuffer> {
  const union = new Float64Array(first.length);
  for (let a = 0; a < first.length; a++) for (let b = 0; b < second.length; b++) union[a | b] += first[a] * second[b];
  const total = union.reduce((sum, probability) => sum + probability);
  return union.map((probability) => probability / total);
}

function sumValues(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** Above this many points, and twice the bin count, one draw per bin is faster than one draw per point. */
const POISSON_THRESHOLD = 100;

/** Samples only the points in the bins of `lowMasses`, each of which has an expected count of at most a few dozen. */
function createPointwiseSampler(lowMasses: number[], m: number): MissingMassSampler {
  const total = sumValues(lowMasses);
  const table = buildGuideTable(lowMasses, total);
  const masses = Float64Array.from(lowMasses);
  const unseen = new Float64Array(lowMasses.length);
  const coversAllMass = total > 1 - Number.EPSILON * lowMasses.length;
  const samplePrefix =
    m * total > Math.max(POISSON_THRESHOLD, 2 * lowMasses.length)
      ? createPoissonPrefixSampler(masses, m, unseen)
      : undefined;
  return (rng) => {
    if (!samplePrefix) for (let bin = 0; bin < masses.length; bin++) unseen[bin] = masses[bin];
    const remainingCount = samplePrefix ? m - samplePrefix(rng) : m;
    clearSampledBins(unseen, coversAllMass ? remainingCount : sampleBinomial(rng, remainingCount, total), table, rng);
    let missing = 0;
    for (let bin = 0; bin < unseen.length; bin++) missing += unseen[bin];
    return missing;
  };
}

/**
 * Samples a Poisson number of points with mean slightly below m, fills `unseen`, and returns that number. The bins are
 * then independent: one uniform u gives a bin's first arrival, and −log u is the part of its rate consumed by then.
 */
function createPoissonPrefixSampler(masses: Float64Array, m: number, unseen: Float64Array): (rng: Rng) => number {
  const time = m - 1.5 * Math.sqrt(m);
  const emptyProbabilities = masses.map((mass) => Math.exp(-mass * time));
  return (rng) => {
    for (;;) {
      let [points, rateLeft, product] = [0, time, 1];
      for (let bin = 0; bin < masses.length; bin++) {
        const u = rng();
        const hit = Number(u > emptyProbabilities[bin]);
        unseen[bin] = masses[bin] * (1 - hit);
        points += hit;
        product *= Math.max(u, emptyProbabilities[bin]);
        if (product > 1e-250) continue;
        rateLeft += Math.log(product);
        product = 1;
      }
      points += rng.poisson(Math.max(0, rateLeft + Math.log(product)));
      // Conditional on their number the points are i.i.d., so rejecting a count above m adds no bias.
      if (points <= m) return points;
    }
  };
}
