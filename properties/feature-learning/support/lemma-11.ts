import * as fc from 'fast-check';
import { entry, gen, type Rng, statement } from '../../../src/index.ts';
import { isDistribution } from './bins.ts';
import { createDeltaArbitrary } from './deltas.ts';

export const lemma11Statement = statement({
  id: 'feature-learning/lemma-11',
  says: 'With probability at least 1 − δ, every hypothesis of a finite class H that makes no error on m examples has risk at most (log |H| + log(1/δ))/m.',
  parameters: ['H', 'm', 'delta'],
  integers: ['m', 'worst'],
  quantities: {
    risk: { samples: [], index: 'h' },
    errors: { samples: ['sample'], index: 'h', is: 'binomial', count: 'm', probability: 'risk(h)' },
    worst: { samples: ['sample'], satisfies: '1 <= worst && worst <= H' },
    R_consistent: { samples: ['sample'], satisfies: 'R_consistent == (errors(worst) == 0 ? risk(worst) : 0)' },
  },
  premises: ['H >= 1', 'm >= 1', 'delta > 0', 'delta <= 1'],
  where: { bound: '(log(H) + log(1 / delta)) / m' },
  conclusions: ['R_consistent <= bound'],
  failure: 'delta',
  informative: 'bound < 1',
});

/**
 * Each element of `errors` is the bit mask of the atoms that one hypothesis misclassifies. An implicit last atom, which
 * none misclassifies, has the remaining mass. Without `errors`, each subset of the atoms is a hypothesis, as in Lemma 4.
 */
interface FiniteClass {
  masses: number[];
  /** The total mass of the atoms that some hypothesis may misclassify. */
  contested: number;
  errors?: number[];
  m: number;
  delta: number;
}

const MAX_ATOMS = 10;
/** Figure 7's grid has 100 cubes, so Lemma 4 cites this lemma at |H| = 2¹⁰⁰. */
const MAX_POWER_SET_ATOMS = 110;

function prepareClass({ masses, contested, errors = [] }: FiniteClass): { atoms: number[]; risks: number[] } {
  const scaled = masses.map((mass) => mass * contested);
  const risks = errors.map((errorMask) =>
    scaled.reduce((risk, mass, atom) => risk + ((errorMask >> atom) & 1) * mass, 0),
  );
  return { atoms: [...scaled, 1 - contested], risks };
}

/**
 * The maximum risk among the hypotheses with at most `maxErrorCount` sample errors, which bounds the risk of every
 * learner.
 */
function sampleMaxConsistentRisk(
  world: FiniteClass,
  rng: Rng,
  { atoms, risks }: ReturnType<typeof prepareClass>,
  maxErrorCount = 0,
): number {
  const counts = rng.multinomial(world.m, atoms);
  if (!world.errors) return world.masses.reduce((risk, _, atom) => risk + (counts[atom] === 0 ? atoms[atom] : 0), 0);
  let worst = 0;
  world.errors.forEach((errorMask, h) => {
    let errorCount = 0;
    for (let atom = 0; atom < world.masses.length; atom++) errorCount += ((errorMask >> atom) & 1) * counts[atom];
    if (errorCount <= maxErrorCount) worst = Math.max(worst, risks[h]);
  });
  return worst;
}

const sampling = { contested: gen.logReal(1e-6, 1), m: gen.logInt(1, 1e6), delta: createDeltaArbitrary(1) };
const listedClasses = fc.record({
  masses: gen.simplex(1, MAX_ATOMS),
  errors: fc.array(fc.integer({ min: 0, max: 2 ** MAX_ATOMS - 1 }), { minLength: 1, maxLength: 12 }),
  ...sampling,
});
const powerSets = fc.record({ masses: gen.simplex(1, MAX_POWER_SET_ATOMS), ...sampling });

export const lemma11 = entry(
  lemma11Statement,
  {
    worlds: fc.oneof<fc.Arbitrary<FiniteClass>[]>(listedClasses, listedClasses, listedClasses, powerSets),
    domain: ({ masses, contested, errors, m }) =>
      isDistribution(masses) && contested >= 0 && contested <= 1 && errors?.length !== 0 && Number.isInteger(m),
    parameters: ({ masses, errors }) => ({ H: errors?.length ?? 2 ** masses.length }),
    prepare: prepareClass,
    measure: (world, rng, prepared) => ({ R_consistent: sampleMaxConsistentRisk(world, rng, prepared) }),
  },
  {
    expected: 'held',
    title: 'Lemma 11',
    role: 'printed',
    covers: ['Lemma 11'],
    limits: 'At most 12 hypotheses over 11 atoms, or all 2ᵏ subsets of k ≤ 110 atoms. m ≤ 10⁶ and δ ≥ 10⁻⁹.',
    faults: {
      'log |H| dropped': { where: { bound: 'log(1 / delta) / m' } },
      'a learner that forgives one error': {
        measure: (world, rng, prepared) => ({ R_consistent: sampleMaxConsistentRisk(world, rng, prepared, 1) }),
      },
    },
  },
);
