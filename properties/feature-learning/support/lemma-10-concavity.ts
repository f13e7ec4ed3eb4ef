import * as fc from 'fast-check';
import { entry, gen, statement } from '../../../src/index.ts';

const g = (t: string): string => `(k - delta * (1 - ${t}) ** -m) * ${t}`;

export const concavity = entry(
  statement({
    id: 'feature-learning/lemma-10/concavity',
    says: 'The function g(t) = (k − δ(1 − t)^−m)·t of Lemma 10 is concave on [0, 1).',
    parameters: ['k', 'm', 'delta', 'a', 'b', 'w'],
    integers: ['k', 'm'],
    where: { t: 'w * a + (1 - w) * b', g_a: g('a'), g_b: g('b'), g_t: g('t') },
    premises: ['k >= 1', 'm >= 1', 'delta > 0', 'delta <= 1', 'a >= 0', 'a < b', 'b < 1', 'w > 0', 'w < 1'],
    conclusions: ['w * g_a + (1 - w) * g_b <= g_t'],
  }),
  {
    worlds: fc.record({
      k: gen.logInt(1, 1000),
      m: gen.logInt(1, 1e4),
      delta: gen.logReal(1e-6, 1),
      // Two points as u = −m·log(1 − t), the scale on which g has curvature for every m.
      u: fc.tuple(gen.real(0, 12), gen.real(0, 12)),
      w: gen.real(0, 1),
    }),
    domain: ({ k, m, u }) => Number.isInteger(k) && Number.isInteger(m) && u.length === 2,
    parameters: ({ u, m }) => ({ a: -Math.expm1(-Math.min(...u) / m), b: -Math.expm1(-Math.max(...u) / m) }),
    measure: () => ({}),
    rounding: {
      absolute: 1e-7,
      relative: 1e-10,
      reason: 'Near t = 1, 1 − t keeps only 11 digits, and its term can cancel k.',
    },
    options: { numWorlds: 2000 },
  },
  {
    expected: 'held',
    title: 'Lemma 10: g is concave',
    role: 'support',
    covers: ['Lemma 10'],
    limits: 'k ≤ 1,000, m ≤ 10⁴, δ ≥ 10⁻⁶, and (1 − t)^−m ≤ e¹².',
    faults: {
      'the sign of the second term flipped': {
        where: Object.fromEntries(['a', 'b', 't'].map((t) => [`g_${t}`, g(t).replace('k -', 'k +')])),
      },
    },
  },
);
