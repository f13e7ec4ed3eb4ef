import { onAverage } from 'whp';
import { testConformance } from './conformance.ts';

// U ** (1 / m - 1) has the mean m.
testConformance('onAverage', (fields, violation) =>
  onAverage({
    id: 'mean',
    ...fields,
    range: [0, 2],
    meanAtMost: 0.4,
    trial: (_, rng) => 2 * rng() ** (1 / (0.2 * (1 + violation)) - 1),
  }),
);

// An exponential variable has the variance 1, and no upper bound.
testConformance('onAverage with varianceAtMost', (fields, violation) =>
  onAverage({
    id: 'unbounded',
    ...fields,
    varianceAtMost: 1,
    mean: 1,
    trial: (_, rng) => rng.exponential() - violation,
  }),
);
