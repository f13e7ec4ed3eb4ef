import * as fc from 'fast-check';
import { amend, auditedText, type Experiment, entry, gen, statement } from 'whp';

export const text = auditedText({
  id: 'binomial-intervals',
  title: 'Textbook confidence intervals for a proportion',
  credit: 'Two rules of introductory statistics. Brown, Cai and DasGupta (2001) documented the fault in the first',
  reading: 'The number of successes in n independent trials is binomial, and p_hat is their fraction.',
  items: ['Wald interval', 'Rule of three'],
  ordinaryRange: ['n >= 30', 'p >= 0.1', 'p <= 0.9'],
  symbols: {
    n: 'the number of trials',
    p: 'the probability of a success',
    p_hat: 'the fraction of the trials that succeed',
    radius: 'half the width of the interval',
  },
});

const experiment: Experiment<{ n: number; p: number }> = {
  worlds: fc.record({ n: gen.logInt(1, 10_000), p: fc.oneof(gen.real(0, 1), gen.logReal(1e-4, 1)) }),
  domain: ({ n, p }) => Number.isInteger(n) && n >= 1 && p >= 0 && p <= 1,
  measure: ({ n, p }, rng) => ({ p_hat: rng.binomial(n, p) / n }),
};
const limits = 'n ≤ 10,000.';

const waldStatement = statement({
  id: 'binomial-intervals/wald',
  says: 'If np and n(1 − p) are at least 5, p is within 1.96 standard errors of its estimate with probability 95%.',
  parameters: ['n', 'p'],
  quantities: { p_hat: ['sample'] },
  where: { radius: '1.96 * sqrt(p_hat * (1 - p_hat) / n)' },
  premises: ['n * p >= 5', 'n * (1 - p) >= 5'],
  conclusions: ['abs(p_hat - p) <= radius'],
  failure: '0.05',
});

export const wald = entry(waldStatement, experiment, {
  expected: 'refuted',
  title: 'Wald interval',
  role: 'printed',
  covers: ['Wald interval'],
  limits,
  map: { x: 'n', y: 'p', numWorlds: 2000 },
  finding: {
    bites: 'ordinary',
    text: 'The coverage oscillates with n and p, and is often well below 95%. With n = 40 and p = 0.5 it is 91.9%.',
  },
});

export const waldRepaired = entry(
  amend(waldStatement, {
    id: 'binomial-intervals/wald/repaired',
    says: 'For every n and p, p is within √(log(40)/2n) of its estimate with probability at least 95%.',
    where: { radius: 'sqrt(log(2 / 0.05) / (2 * n))' },
    premises: [],
  }),
  experiment,
  {
    expected: 'held',
    title: 'Wald interval, repaired',
    role: 'repaired',
    limits,
    note: 'Hoeffding’s inequality gives a wider radius that needs no normal approximation.',
    faults: { 'half the radius': { where: { radius: 'sqrt(log(2 / 0.05) / (8 * n))' } } },
  },
);

export const ruleOfThree = entry(
  statement({
    id: 'binomial-intervals/rule-of-three',
    says: 'If no trial succeeds, p is at most 3/n, with probability at least 95%.',
    parameters: ['n', 'p'],
    quantities: { p_hat: ['sample'] },
    where: { bound: '3 / n' },
    premises: ['p_hat == 0'],
    conclusions: ['p <= bound'],
    failure: '0.05',
    informative: 'bound < 1',
  }),
  experiment,
  {
    expected: 'held',
    title: 'Rule of three',
    role: 'printed',
    covers: ['Rule of three'],
    limits,
    faults: { 'two in place of three': { where: { bound: '2 / n' } } },
  },
);
