import * as fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { computeErrorUpToSign, computeRowProjector } from '../../../oracles/autoencoders/matrices.ts';
import { amend, entry, gen, type Rng, statement } from '../../../src/index.ts';
import { getLiftedSize, lift } from '../../../src/learners/autoencoder/lift.ts';
import { normalizeVector, scaleVector } from '../../../src/learners/linear-algebra/vectors.ts';
import { theorem21RankK } from '../generalization/theorem-2.1.ts';
import {
  computePcaRisks,
  createPcaWorlds,
  fitPcaIgnoringRepeats,
  fitWeightedPca,
  isPcaWorld,
  type PcaLearner,
  type PcaWorld,
} from '../support/pca-trials.ts';

export const theorem31 = amend(theorem21RankK, {
  id: 'autoencoders/theorem-3.1',
  says:
    'Under the Frobenius loss, the projector on lifts that is best for m points has a risk LD_hat within a term of ' +
    'order √(k/m) of the least possible, LD_star. So k/ε² points suffice, and hence dk/ε².',
  premises: ['k >= 1', 'm >= 1', 'delta > 0', 'delta < 1'],
});

function createLiftedRiskMeasure(learner: PcaLearner) {
  return (world: PcaWorld, rng: Rng) =>
    computePcaRisks({ ...world, points: world.points.map(lift) }, rng.multinomial(world.m, world.masses), learner);
}

export const explicit = entry(
  theorem31,
  {
    worlds: createPcaWorlds({ d: 3, points: 6, m: 1e9 }, getLiftedSize),
    domain: (world) => isPcaWorld({ ...world, k: 1 }) && world.k <= getLiftedSize(world.d),
    measure: createLiftedRiskMeasure(fitWeightedPca),
    options: { numWorlds: 1000 },
  },
  {
    expected: 'held',
    title: 'Theorem 3.1, in an explicit form',
    role: 'reading',
    covers: ['Theorem 3.1'],
    note:
      'The theorem gives no constant, so no finite test decides it. This is the form that can be proved: ' +
      'Theorem 2.1 applied to the lifts. For the error of the v_max decoder the question stays open.',
    limits: 'd ≤ 3, up to 6 atoms, m ≤ 10⁹, δ ≥ 0.02.',
    faults: { 'PCA that ignores repeats': { measure: createLiftedRiskMeasure(fitPcaIgnoringRepeats) } },
  },
);

export const theorem31Shattering = statement({
  id: 'autoencoders/theorem-3.1/shattering',
  says:
    'With k = 1, there are (d − 1)(d − 2)/2 unit vectors on which the squared errors of the v_max decoder, up to ' +
    'sign, follow any signs σ: the mean of σ (error − 1) reaches 1/3. So R_S ≥ 1/3 on them.',
  parameters: ['d'],
  quantities: { correlation: ['unlabeled'] },
  integers: ['d'],
  premises: ['d >= 3'],
  conclusions: ['correlation >= 1 / 3'],
});

/**
 * The points are (1/3, 2/3, y), with y along e_i + e_j. The encoder diag(1, −1/4) gives each the code 0, so a small
 * block on y sets the code's sign, and with it whether v_max is e₁ or e₂.
 */
function createShatteringMeasure(getBlockScale: (d: number) => number) {
  return ({ d }: { d: number }, rng: Rng) => {
    const axes = Matrix.eye(d).to2DArray();
    const pairs = axes.flatMap((_, j) => axes.map((_, i) => [i, j])).filter(([i, j]) => i >= 2 && i <= j);
    const signs = Matrix.zeros(d, d);
    for (const [i, j] of pairs) signs.set(i, j, rng.sign());
    const getCoefficient = (i: number, j: number): number => {
      if (i < 2) return i === j ? [1, -1 / 4][i] : 0;
      const unscaled =
        i === j ? signs.get(i, i) : Math.SQRT2 * (signs.get(i, j) - (signs.get(i, i) + signs.get(j, j)) / 2);
      return getBlockScale(d) * unscaled;
    };
    const D = computeRowProjector(
      new Matrix([axes.flatMap((_, i) => axes.slice(i).map((_, offset) => getCoefficient(i, i + offset)))]),
    );
    const terms = pairs.map(([i, j]) => {
      const y = scaleVector(normalizeVector(axes[i].map((entry, l) => entry + axes[j][l])), 2 / 3);
      return signs.get(i, j) * (computeErrorUpToSign(D, [1 / 3, 2 / 3, ...y.slice(2)]) - 1);
    });
    return { correlation: terms.reduce((sum, term) => sum + term, 0) / terms.length };
  };
}

export const shattering = entry(
  theorem31Shattering,
  {
    worlds: fc.record({ d: gen.int(3, 8) }),
    domain: ({ d }) => Number.isInteger(d),
    measure: createShatteringMeasure((d) => 1 / (16 * d)),
    options: { numWorlds: 100, repeats: 50 },
  },
  {
    expected: 'held',
    title: 'Theorem 3.1: the decoder shatters about d²/2 points',
    role: 'support',
    covers: ['Theorem 3.1'],
    limits: 'd ≤ 8.',
    finding: {
      bites: 'proof-gap',
      text:
        'A bound like that of Theorem 2.7, which "a similar approach" suggests, does not hold for the error of the v_max ' +
        'decoder: its Rademacher complexity is at least 1/3 on about d²/2 points, so it is not of order √(dk/m). ' +
        'This does not refute the theorem.',
    },
    faults: { 'a block that is not small': { measure: createShatteringMeasure(() => 1) } },
  },
);
