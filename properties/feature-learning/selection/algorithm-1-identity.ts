import * as fc from 'fast-check';
import { createPieces, drawSample } from '../../../oracles/cluster/shapes.ts';
import { entry, gen, statement } from '../../../src/index.ts';
import { identityFormulas } from '../../../src/learners/bounds/identity-formulas.ts';
import { fitAffine } from '../../../src/learners/cluster/index.ts';

export const identityStatement = statement({
  id: 'feature-learning/algorithm-1/identity',
  says: 'Whatever the labels, the best linear classifier on the labeled sample has risk at most 1/2 plus a VC term.',
  parameters: ['n', 'm_l', 'delta'],
  quantities: { R_h: ['labeled'] },
  integers: ['n', 'm_l'],
  where: identityFormulas,
  premises: ['n >= 1', 'm_l >= 1', 'delta > 0', 'delta <= 1'],
  conclusions: ['R_h <= eps_max'],
  failure: 'delta',
  informative: 'eps_max < 1',
});

/** `lean` is P(label = 1) − 1/2. Near 0 the labels are noise, and the risk is maximal. */
const atom = fc.record({
  at: fc.array(gen.int(0, 4), { minLength: 2, maxLength: 2 }),
  weight: gen.logReal(0.01, 1),
  lean: fc.tuple(fc.constantFrom(1, -1), gen.logReal(1e-4, 0.5)).map(([sign, size]) => sign * size),
});

const worlds = fc.record({
  n: gen.int(1, 2),
  atoms: fc.array(atom, { minLength: 1, maxLength: 5 }),
  m_l: gen.logInt(1, 1e7),
  delta: gen.logReal(0.02, 1),
});

export const identity = entry(
  identityStatement,
  {
    worlds,
    domain: ({ atoms }) => atoms.length > 0 && atoms.every(({ weight, lean }) => weight > 0 && Math.abs(lean) <= 0.5),
    options: { numWorlds: 200 },
    prepare({ n, atoms }) {
      return createPieces(
        atoms.flatMap(({ at, weight, lean }) =>
          ([0, 1] as const).map((label) => ({
            atom: at.slice(0, n).map((step) => step / 4),
            mass: weight * (label === 1 ? 0.5 + lean : 0.5 - lean),
            label,
          })),
        ),
      );
    },
    measure({ m_l }, rng, pieces) {
      const labeled = drawSample(pieces, m_l, rng);
      const { classify } = fitAffine(labeled, labeled.labels);
      return { R_h: pieces.reduce((risk, { low, mass, label }) => risk + (classify(low) === label ? 0 : mass), 0) };
    },
  },
  {
    expected: 'held',
    title: 'Algorithm 1, the bound for the identity',
    role: 'support',
    covers: ['Algorithm 1'],
    limits: 'Up to 5 atoms with noisy labels, in n ≤ 2. m_l ≤ 10⁷ and δ ≥ 0.02.',
    note: 'The paper asks for a bound for the identity, and gives none. This is the one that `whp select` uses.',
    faults: { 'no VC term': { where: { eps_max: '1 / 2' } } },
  },
);
