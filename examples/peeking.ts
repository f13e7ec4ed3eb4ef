import * as fc from 'fast-check';
import { gen, probably } from 'whp';

/** False: each interim analysis adds to the false positive rate. */
export const peeking = probably({
  id: 'ab-test-with-peeking',
  says: 'An A/B test of two equal variants, stopped at the first p < 0.05, finds a winner at most 5% of the time.',
  worlds: fc.record({ conversion: gen.real(0.05, 0.95), looks: gen.int(1, 20), usersPerLook: gen.logInt(100, 1e6) }),
  delta: 0.05,
  trial: ({ conversion, looks, usersPerLook }, rng) => {
    for (let look = 1, a = 0, b = 0; look <= looks; look++) {
      a += rng.binomial(usersPerLook, conversion);
      b += rng.binomial(usersPerLook, conversion);
      const pooled = (a + b) / (2 * look * usersPerLook);
      if (Math.abs(a - b) > 1.96 * Math.sqrt((a + b) * (1 - pooled))) return false;
    }
    return true;
  },
});
