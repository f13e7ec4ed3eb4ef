import { distributedAs } from 'whp';
import { testConformance } from './conformance.ts';

// Uniform between two atoms. The atom at 1/8 has the probability (1 + violation) / 8.
testConformance(
  'distributedAs with a cdf',
  (fields, violation) =>
    distributedAs({
      id: 'cdf',
      ...fields,
      cdf: (value) => (value < 1 / 8 ? 0 : value < 0.6 ? value : 1),
      trial: (_, rng) => (rng() < (1 + violation) / 8 ? 1 / 8 : Math.min(0.6, rng.real(1 / 8, 1))),
    }),
  { searchRunCount: 30 },
);
