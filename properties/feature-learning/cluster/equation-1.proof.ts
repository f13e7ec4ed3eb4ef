import * as fc from 'fast-check';
import { computeMaxConsistentRisk, countCompatibleHypotheses } from '../../../oracles/general/compatibility.ts';
import { cite, derivation, entry, gen, statement } from '../../../src/index.ts';
import { lemma11Proof } from '../support/lemma-11.proof.ts';
import { equation1 } from './equation-1.ts';

const hypothesisClassWorlds = equation1.worlds as NonNullable<typeof equation1.worlds>;
const sampleSizeTimesEps = gen.logReal(0.1, 10);

export const survivorsAreCompatible = entry(
  statement({
    id: 'feature-learning/equation-1/survivors',
    says: 'If no hypothesis that fits the unlabeled sample is doubted on more than mass ε, the learner picks among the compatible ones, whose worst risk without a labeled error is R_compatible.',
    parameters: ['eps'],
    quantities: { doubted: ['unlabeled'], R_compatible: ['labeled'], R_h: ['unlabeled', 'labeled'] },
    premises: ['doubted <= eps'],
    conclusions: ['R_h <= R_compatible'],
  }),
  {
    worlds: fc
      .tuple(hypothesisClassWorlds, sampleSizeTimesEps, sampleSizeTimesEps)
      .map(([world, unlabeled, labeled]) => ({
        ...world,
        m_u: Math.ceil(unlabeled / world.eps),
        m_l: Math.ceil(labeled / world.eps),
      })),
    domain: (world) => equation1.domain?.(world) === true && [world.m_u, world.m_l].every(Number.isInteger),
    measure({ masses, rivals, eps, m_u, m_l }, rng) {
      const allMasses = [...masses, Math.max(0, 1 - masses.reduce((sum, mass) => sum + mass))];
      const [unlabeled, labeled, zeroCounts] = [
        rng.multinomial(m_u, allMasses),
        rng.multinomial(m_l, allMasses),
        allMasses.map(() => 0),
      ];
      // Lemma 11 is about 0/1 loss, so any `doubt` > 0 counts as an error.
      const doubts = rivals.map((h) => ({ ...h, wrongOn: h.doubt > 0 ? h.doubtedOn : [] }));
      const compatible = rivals.filter((h) => countCompatibleHypotheses([h], allMasses, eps) === 1);
      return {
        doubted: computeMaxConsistentRisk(doubts, allMasses, zeroCounts, unlabeled),
        R_compatible: computeMaxConsistentRisk(compatible, allMasses, zeroCounts, labeled),
        R_h: computeMaxConsistentRisk(rivals, allMasses, unlabeled, labeled),
      };
    },
    options: { numWorlds: 1000 },
  },
  {
    expected: 'held',
    title: 'Equation 1: the survivors are compatible',
    role: 'support',
    limits: 'The classes of Equation 1, with samples of 0.1/ε to 10/ε points.',
    faults: { 'half the risk': { conclusions: ['R_h <= R_compatible / 2'] } },
  },
);

/** Lemma 11 twice: for the whole class on the unlabeled sample, and for its compatible part on the labeled one. */
export const equation1Proof = derivation({
  proves: equation1,
  steps: [
    cite(lemma11Proof, {
      with: { m: 'm_u', delta: 'delta / 2' },
      on: 'unlabeled',
      reading: { R_consistent: 'doubted' },
    }),
    cite(lemma11Proof, {
      with: { H: 'H_compatible', m: 'm_l', delta: 'delta / 2' },
      on: 'labeled',
      reading: { R_consistent: 'R_compatible' },
    }),
    cite(survivorsAreCompatible),
  ],
});
