import * as fc from 'fast-check';
import { always, atMost, gen, probably, type Rng } from 'whp';

/** The squared length of a unit vector after projection by a k-row matrix of random signs. */
function sampleSquaredLength(squaredCoordinates: number[], k: number, rng: Rng): number {
  let total = 0;
  for (let row = 0; row < k; row++) {
    total += squaredCoordinates.reduce((sum, square) => sum + rng.sign() * Math.sqrt(square), 0) ** 2;
  }
  return total / k;
}

const worlds = fc.record({ x: gen.simplex(1, 8), k: gen.int(1, 100), epsilon: gen.real(0.1, 0.5) });

export const johnsonLindenstrauss = probably({
  id: 'johnson-lindenstrauss',
  says: 'A projection by random signs keeps a squared length within 1 ± ε, except with probability 2·exp(−k(ε² − ε³)/4).',
  worlds,
  delta: ({ k, epsilon }) => Math.min(1, 2 * Math.exp((-k * (epsilon ** 2 - epsilon ** 3)) / 4)),
  trial: ({ x, k, epsilon }, rng) => atMost(Math.abs(sampleSquaredLength(x, k, rng) - 1), epsilon),
  options: { numWorlds: 1000 },
});

export const boundedStretch = always({
  id: 'johnson-lindenstrauss/stretch',
  says: 'It never stretches a squared length by more than the dimension.',
  worlds,
  trial: ({ x, k }, rng) => atMost(sampleSquaredLength(x, k, rng), x.length),
});
