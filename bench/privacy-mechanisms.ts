import type { Rng } from 'whp';

/* The mechanisms and input patterns of Ding et al., "Detecting violations of differential privacy" (2018). */

export const EPSILON = 0.7;

export interface Neighbours {
  first: number[];
  second: number[];
}

export interface Mechanism {
  name: string;
  isPrivate: boolean;
  /** Whether neighbouring inputs differ in one query only. Otherwise each query differs by at most 1. */
  isHistogram?: boolean;
  run(queries: number[], rng: Rng): number | (number | boolean)[];
}

function drawLaplace(rng: Rng, scale: number): number {
  return rng.sign() * scale * rng.exponential();
}

function drawExponential(rng: Rng, scale: number): number {
  return scale * rng.exponential();
}

function createNoisyMax(drawNoise: typeof drawLaplace, returnsValue: boolean): Mechanism['run'] {
  return (queries, rng) => {
    const noisy = queries.map((query) => query + drawNoise(rng, 2 / EPSILON));
    return returnsValue ? Math.max(...noisy) : noisy.indexOf(Math.max(...noisy));
  };
}

/** The scales are multiples of 1/ε. */
interface SparseVector {
  threshold: number;
  thresholdScale: number;
  queryScale: number;
  maxPositives: number;
  returnsValue?: boolean;
}

function createSparseVector(variant: SparseVector): Mechanism['run'] {
  return (queries, rng) => {
    const threshold = variant.threshold + drawLaplace(rng, variant.thresholdScale / EPSILON);
    const answers: (number | boolean)[] = [];
    for (let i = 0, positiveCount = 0; i < queries.length && positiveCount < variant.maxPositives; i++) {
      const noisy = queries[i] + drawLaplace(rng, variant.queryScale / EPSILON);
      if (noisy >= threshold) positiveCount++;
      answers.push(noisy >= threshold && (variant.returnsValue ? noisy : true));
    }
    return answers;
  };
}

function createHistogram(scale: number): Mechanism['run'] {
  return (queries, rng) => queries.map((query) => query + drawLaplace(rng, scale));
}

const CORRECT_VARIANT = { threshold: 0.5, thresholdScale: 2, queryScale: 4, maxPositives: 1 };
const createVariant = (changes: Partial<SparseVector>): Mechanism['run'] =>
  createSparseVector({ ...CORRECT_VARIANT, threshold: 1, ...changes });

export const MECHANISMS: Mechanism[] = [
  { name: 'Laplace histogram', isPrivate: true, isHistogram: true, run: createHistogram(1 / EPSILON) },
  { name: 'noisy max, Laplace', isPrivate: true, run: createNoisyMax(drawLaplace, false) },
  { name: 'noisy max, exponential', isPrivate: true, run: createNoisyMax(drawExponential, false) },
  { name: 'sparse vector', isPrivate: true, run: createSparseVector(CORRECT_VARIANT) },
  { name: 'histogram with scale ε for 1/ε', isPrivate: false, isHistogram: true, run: createHistogram(EPSILON) },
  {
    name: 'histogram with 20% too little noise',
    isPrivate: false,
    isHistogram: true,
    run: createHistogram(0.8 / EPSILON),
  },
  { name: 'histogram where every query differs', isPrivate: false, run: createHistogram(1 / EPSILON) },
  { name: 'noisy max returns its value, Laplace', isPrivate: false, run: createNoisyMax(drawLaplace, true) },
  { name: 'noisy max returns its value, exponential', isPrivate: false, run: createNoisyMax(drawExponential, true) },
  {
    name: 'sparse vector without query noise',
    isPrivate: false,
    run: createVariant({ queryScale: 0, maxPositives: Infinity }),
  },
  {
    name: 'sparse vector without a cutoff',
    isPrivate: false,
    run: createVariant({ queryScale: 2, maxPositives: Infinity }),
  },
  {
    name: 'sparse vector with too little query noise',
    isPrivate: false,
    run: createVariant({ thresholdScale: 4, queryScale: 4 / 3 }),
  },
  {
    name: 'sparse vector returns its value',
    isPrivate: false,
    run: createVariant({ queryScale: 2, returnsValue: true }),
  },
];

/** Seven patterns at two lengths, or the two that change one query. */
export function listNeighbours({ isHistogram }: Mechanism): Neighbours[] {
  return [5, 10].flatMap((length) => {
    const fill = (head: number, rest: number, headLength = 1): number[] =>
      Array.from({ length }, (_, index) => (index < headLength ? head : rest));
    const half = Math.floor(length / 2);
    const seconds = [fill(2, 1), fill(0, 1), fill(2, 0), fill(0, 2), fill(0, 2, half), fill(2, 2)];
    const pairs = seconds.map((second) => ({ first: fill(1, 1), second }));
    return isHistogram ? pairs.slice(0, 2) : [...pairs, { first: fill(1, 0, half), second: fill(0, 1, half) }];
  });
}
