import * as fc from 'fast-check';
import { amend, auditedText, cite, derivation, type Experiment, entry, gen, statement, theorems } from 'whp';
import { SCALE } from './user-claims.ts';

/* A user's audit, in which each lemma is false and has a repair with a derivation. */

const items = Array.from({ length: 3 * SCALE }, (_, index) => `Lemma ${index + 1}`);

export const text = auditedText({
  id: 'paper',
  title: 'Tail bounds',
  credit: 'A benchmark',
  reading: 'Logarithms are natural.',
  items,
  symbols: { n: 'the sample size', p: 'the mean', delta: 'the failure probability', average: 'the sample mean' },
});

const experiment: Experiment<{ n: number; p: number; delta: number }> = {
  worlds: fc.record({ n: gen.int(1, 500), p: gen.real(0, 1), delta: gen.real(0.05, 0.5) }),
  measure: ({ n, p }, rng) => ({ average: rng.binomial(n, p) / n }),
  options: { numWorlds: 600 },
};
const limits = 'n ≤ 500.';
const halfDelta = { with: { delta: 'delta / 2' } };

export const lemmas = items.map((title, index) => {
  const printed = statement({
    id: `paper/lemma-${index + 1}`,
    says: 'A sample mean is near the true mean.',
    parameters: ['n', 'p', 'delta'],
    integers: ['n'],
    quantities: { average: { samples: ['draws'], is: 'mean', count: 'n', mean: 'p', min: '0', max: '1' } },
    premises: ['n >= 1', 'delta > 0', 'delta <= 1'],
    conclusions: ['abs(average - p) <= sqrt(log(2 / delta) / (8 * n))'],
    failure: 'delta',
  });
  const repaired = entry(
    amend(printed, {
      id: `${printed.id}/repaired`,
      conclusions: ['abs(average - p) <= sqrt(log(2 / delta) / (2 * n))'],
    }),
    experiment,
    {
      expected: 'held',
      title: `${title}, repaired`,
      role: 'repaired',
      limits,
      faults: { 'as printed': { conclusions: printed.conclusions } },
    },
  );
  return {
    printed: entry(printed, experiment, {
      expected: 'refuted',
      title,
      role: 'printed',
      covers: [title],
      limits,
      finding: { bites: 'ordinary', text: 'The radius is half of what it must be.' },
    }),
    repaired,
    proof: derivation({
      proves: repaired,
      steps: [cite(theorems.hoeffdingUpper, halfDelta), cite(theorems.hoeffdingLower, halfDelta)],
    }),
  };
});
