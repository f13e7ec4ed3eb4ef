import { cite, derivation, theorems } from '../../../src/index.ts';
import { theorem1 } from './theorem-1.ts';

/** The indicator `unmet` has mean P_unmet, so it is 0 except with that probability. */
export const conditionsAreMet = cite(theorems.markov, { with: { threshold: '1' } });

export const theorem1Proof = derivation({ proves: theorem1, expected: 'proved', steps: [conditionsAreMet] });
