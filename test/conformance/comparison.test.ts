import { compareDistributions } from 'whp';
import { testConformance } from './conformance.ts';

testConformance(
  'compareDistributions of equal distributions with ties',
  (fields, violation) =>
    compareDistributions({
      id: 'equal',
      ...fields,
      baseline: (_, rng) => rng.categorical([3, 3, 4]),
      candidate: (_, rng) => rng.categorical([3 - 3 * violation, 3 + violation, 4 + 2 * violation]),
    }),
  { searchRunCount: 20 },
);

// 0.5 = 2 × 0.225 + 0.05, so the event `true` is on its limit.
testConformance(
  'compareDistributions with epsilon and delta',
  (fields, violation) =>
    compareDistributions({
      id: 'private',
      ...fields,
      epsilon: Math.LN2,
      delta: 0.05,
      baseline: (_, rng) => rng() < 0.5,
      candidate: (_, rng) => rng() < 0.225 - 0.25 * violation,
    }),
  { searchRunCount: 20 },
);
