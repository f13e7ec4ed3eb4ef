import type { Rng } from 'whp';
import { createUniform, type Factories, id, type Library } from './common.ts';

function computeSampleVariance(rng: Rng, count: number, divisor: number): number {
  const values = Array.from({ length: count }, () => rng());
  const mean = values.reduce((sum, value) => sum + value) / count;
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / divisor;
}

/** With `isNaive`, each swap may pick any index, which is biased. */
function shuffleLetters(rng: Rng, isNaive: boolean): string {
  const letters = ['a', 'b', 'c'];
  for (let index = 0; index < letters.length - 1; index++) {
    const other = rng.int(isNaive ? 0 : index, letters.length - 1);
    [letters[index], letters[other]] = [letters[other], letters[index]];
  }
  return letters.join('');
}

export function defineWithoutWorlds(whp: Library): Factories {
  const { always, atMost, distributedAs, onAverage, probably } = whp;
  const orders = Object.fromEntries(['abc', 'acb', 'bac', 'bca', 'cab', 'cba'].map((order) => [order, 1 / 6]));
  return {
    'a rare crash': (bug) => always({ id, trial: (_, rng) => !bug || rng() > 0.002 }),
    'a collision probability': (bug) => always({ id, trial: () => atMost(2 ** (bug ? -40 : -130), 2 ** -128) }),
    'a deadline in epoch milliseconds': (bug) =>
      always({ id, trial: () => atMost(1.8e12 + (bug ? 1500.25 : 50.25), 1.8e12 + 100.25) }),
    'a p-value': (bug) => probably({ id, delta: 0.05, trial: (_, rng) => rng() * (bug ? 1 / 1.2 : 1) > 0.05 }),
    'a false-positive rate': (bug) =>
      probably({ id, delta: 0.001, trial: (_, rng) => rng() > (bug ? 0.0012 : 0.0005) }),
    'a normal quantile': (bug) =>
      probably({ id, delta: 0.01, trial: (_, rng) => atMost(rng.normal(), bug ? 2.25 : 2.33) }),
    'an estimator in a wide range': (bug) =>
      onAverage({
        id,
        range: [-1000, 1000],
        meanAtLeast: 0,
        meanAtMost: 0,
        trial: (_, rng) => rng.normal(bug ? 0.2 : 0, 1),
      }),
    'a sample variance': (bug) =>
      onAverage({
        id,
        range: [0, 1],
        meanAtLeast: 1 / 12,
        meanAtMost: 1 / 12,
        trial: (_, rng) => computeSampleVariance(rng, 5, bug ? 5 : 4),
      }),
    'a constant cost': (bug) => onAverage({ id, range: [0, 200], meanAtMost: 100, trial: () => (bug ? 101 : 100) }),
    'a mean under a rare premise': (bug) =>
      onAverage({
        id,
        range: [0, 1],
        meanAtMost: 0.5,
        trial: (_, rng) => (rng() < 0.03 ? rng.real(0.1, 0.8) + (bug ? 0.1 : 0) : whp.premiseFailed),
      }),
    'a shuffle': (bug) => distributedAs({ id, probabilities: orders, trial: (_, rng) => shuffleLetters(rng, bug) }),
    'a die from three bits': (bug) =>
      distributedAs({ id, probabilities: createUniform(6), trial: (_, rng) => rng.int(0, bug ? 7 : 5) % 6 }),
  };
}
