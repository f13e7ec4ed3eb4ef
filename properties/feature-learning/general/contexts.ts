import * as fc from 'fast-check';
import { type Condition, type Context, computeViolationProbability } from '../../../oracles/general/conditions.ts';
import { type Experiment, gen, type QuantitySpec } from '../../../src/index.ts';

/** The formal statements of Table 1. */
const TABLE_1: Record<Condition, string> = {
  A: 'implies(passed == 1, R_a <= eps_A && R_A <= eps_A)',
  B: 'implies(R_A <= eps_A, R_B <= eps_B)',
  C: 'implies(R_a <= eps_A, R_C <= eps_C)',
  D: 'implies(R_B <= eps_B && R_C <= eps_C, R_hZ <= eps_max)',
  E: 'R_E >= eps_E',
  F: 'implies(R_E >= eps_E && R_B <= eps_B, R_h >= eps_min)',
};

/** The indicator that one of `conditions` fails. Its mean is the parameter P_unmet. */
export function declareUnmet(conditions: readonly Condition[]): QuantitySpec {
  const satisfies = `unmet == (${conditions.map((condition) => TABLE_1[condition]).join(' && ')} ? 0 : 1)`;
  return { samples: ['unlabeled', 'labeled'], is: 'variable', mean: 'P_unmet', min: '0', satisfies };
}

/** Given that the test passed, `unmet` no longer has the mean P_unmet. */
export const UNMET_GIVEN_PASS = { unmet: ['unlabeled', 'labeled'] };

const MIN_DELTA = 0.05;
const MAX_ATTEMPTS = 1000;

export const CONTEXT_LIMITS = `The samples lead to at most 4 outcomes. δ is the least that the premise allows, but at least ${MIN_DELTA}.`;

// Both range over [0, 1], skewed towards the values that satisfy a condition.
const low = gen.real(0, 1).map((x) => x * x);
const high = low.map((x) => 1 - x);
const draw = fc.record({ passed: gen.int(0, 1), R_a: low, R_C: low, R_hZ: low, R_h: high });

const contexts: fc.Arbitrary<Context> = fc
  .record({
    draws: fc.array(draw, { minLength: 4, maxLength: 4 }),
    chances: gen.simplex(1, 4),
    ...{ R_A: low, R_B: low, R_E: high },
    ...{ eps_A: high, eps_B: high, eps_C: high, eps_E: low, eps_max: gen.real(0, 1), eps_min: gen.real(0, 1) },
  })
  .map((context) => ({ ...context, draws: context.draws.slice(0, context.chances.length) }));

/** `P_unmet` is the probability that one of the conditions fails. The conditional reading redraws until the test passes. */
export function createContextExperiment(
  conditions: readonly Condition[],
  reading: 'joint' | 'conditional',
): Experiment<Context> {
  return {
    worlds: contexts,
    domain: ({ draws, chances }) =>
      draws.length === chances.length && Math.abs(chances.reduce((a, b) => a + b, 0) - 1) < 1e-9,
    options: { numWorlds: 2000 },
    parameters(context) {
      const P_unmet = computeViolationProbability(context, conditions);
      return { P_unmet, delta: Math.max(MIN_DELTA, P_unmet) };
    },
    measure({ draws, chances, R_A, R_B, R_E }, rng) {
      let drawn = draws[rng.categorical(chances)];
      for (let attempt = 1; reading === 'conditional' && drawn.passed === 0 && attempt < MAX_ATTEMPTS; attempt++) {
        drawn = draws[rng.categorical(chances)];
      }
      return { R_A, R_B, R_E, ...drawn };
    },
  };
}
