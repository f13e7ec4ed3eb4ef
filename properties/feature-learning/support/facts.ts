import * as fc from 'fast-check';
import { entry, gen, isDefined, statement } from '../../../src/index.ts';
import { alpha } from '../../../src/learners/bounds/alpha.ts';

const positive = fc.oneof(gen.logReal(1e-6, 1e6), gen.real(0.5, 2));

/** All that the proofs know about α, which is opaque to the solver. */
export const alphaIsDefined = entry(
  statement({
    id: 'feature-learning/facts/alpha-is-defined',
    says: 'α has a value for any sample, at positive k and δ.',
    parameters: ['k', 'm', 'delta'],
    functions: { alpha, hasAlpha: isDefined(alpha) },
    premises: ['k > 0', 'm >= 1', 'delta > 0'],
    conclusions: ['hasAlpha(k, m, delta) == 1'],
  }),
  {
    worlds: fc.record({ k: positive, m: positive, delta: positive }),
    domain: ({ k, m, delta }) => [k, m, delta].every(Number.isFinite),
    measure: () => ({}),
    options: { numWorlds: 1000, repeats: 1 },
  },
  {
    expected: 'held',
    title: 'α has a value for any sample, at positive k and δ',
    role: 'support',
    limits: 'Positive numbers from 10⁻⁶ to 10⁶.',
    faults: { 'one bin fewer': { conclusions: ['hasAlpha(k - 1, m, delta) == 1'] } },
  },
);
