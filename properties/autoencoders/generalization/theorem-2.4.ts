import { computeLinearRademacher } from '../../../oracles/autoencoders/rademacher.ts';
import { entry, gen, statement } from '../../../src/index.ts';
import { computeNorm } from '../../../src/learners/linear-algebra/vectors.ts';
import { createPointSets, withFields } from '../support/worlds.ts';

export const theorem24 = statement({
  id: 'autoencoders/theorem-2.4',
  says: 'On m points of norm at most r, linear functions of norm at most B have Rademacher complexity at most rB/√m.',
  parameters: ['B', 'm'],
  quantities: { R_S: ['unlabeled'], r: ['unlabeled'] },
  integers: ['m'],
  premises: ['B >= 0', 'm >= 1'],
  conclusions: ['R_S <= r * B / sqrt(m)'],
});

export const linearWorlds = withFields(createPointSets({ d: 6, points: 10 }), {
  B: gen.logReal(0.01, 100),
  scale: gen.logReal(0.01, 100),
}).map(({ points, scale, B }) => ({ B, points: points.map((x) => x.map((entry) => entry * scale)) }));

export const printed = entry(
  theorem24,
  {
    worlds: linearWorlds,
    domain: ({ B, points }) => B >= 0 && points.length > 0,
    parameters: ({ points }) => ({ m: points.length }),
    measure: ({ B, points }) => ({
      R_S: computeLinearRademacher(points, B).low,
      r: Math.max(...points.map(computeNorm)),
    }),
    options: { repeats: 1 },
  },
  {
    expected: 'held',
    title: 'Theorem 2.4',
    role: 'printed',
    covers: ['Theorem 2.4', 'Example 2.3'],
    note: 'Orthogonal points of equal norm attain the bound.',
    limits: 'd ≤ 6, m ≤ 10, r ≤ 100, B from 0.01 to 100.',
    faults: { 'a bound one per cent lower': { conclusions: ['R_S <= 0.99 * r * B / sqrt(m)'] } },
  },
);
