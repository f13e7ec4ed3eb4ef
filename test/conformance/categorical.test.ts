import { distributedAs } from 'whp';
import { testConformance } from './conformance.ts';

testConformance('distributedAs', (fields, violation) =>
  distributedAs({
    id: 'categorical',
    ...fields,
    probabilities: { 0: 0.2, 1: 0.4, 2: 0.4 },
    trial: (_, rng) => rng.categorical([2 + 2 * violation, 4 - violation, 4 - violation]),
  }),
);
