import type { Rng } from '../../src/random/rng.ts';
import { computeBinomialPmf } from './binomial-inversion.ts';

/** Outcomes with a lower probability are pruned. */
const MIN_PROBABILITY = 1e-15;

/**
 * The probability of an event whose only random draws are binomials and two-category multinomials. Calls `event` once
 * for each combination of their outcomes.
 */
export function computeExactProbability(
  event: (rng: Rng) => boolean,
  fixedOutcomes: readonly number[] = [],
  weight = 1,
): number {
  let drawIndex = 0;
  let nextDrawPmf: number[] | undefined;
  const binomial = (size: number, p: number): number => {
    if (size === 0 || p === 0 || p === 1) return size * p;
    if (drawIndex < fixedOutcomes.length) return fixedOutcomes[drawIndex++];
    nextDrawPmf ??= computeBinomialPmf(size, p);
    return 0;
  };
  const multinomial = (size: number, weights: ArrayLike<number>): number[] => {
    const first = binomial(size, weights[0] / (weights[0] + weights[1]));
    return [first, size - first];
  };
  const occurred = event({ binomial, multinomial } as Rng);
  if (nextDrawPmf === undefined) return occurred ? weight : 0;
  return nextDrawPmf.reduce(
    (probability, mass, count) =>
      weight * mass < MIN_PROBABILITY
        ? probability
        : probability + computeExactProbability(event, [...fixedOutcomes, count], weight * mass),
    0,
  );
}
