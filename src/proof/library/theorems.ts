import { amend, type QuantitySpec, type Statement, type StatementSpec, statement } from '../../formula/statement.ts';

const sources = new Map<string, { theorem: Statement; source: string }>();

function registerTheorem(theorem: Statement, source: string): Statement {
  sources.set(theorem.id, { theorem, source });
  return theorem;
}

/** A theorem about one quantity `X`, whose declaration gives most of its parameters. */
function createTheorem(name: string, source: string, X: QuantitySpec, spec: Omit<StatementSpec, 'id'>): Statement {
  return registerTheorem(statement({ id: `theorems/${name}`, quantities: { X }, ...spec }), source);
}

/** The same bound on `mu − X` as `upper` has on `X − mu`. */
function createLowerTail(upper: Statement): Statement {
  const conclusions = upper.conclusions.map((conclusion) => conclusion.replace('X - mu', 'mu - X'));
  const says = upper.says.replace('above', 'below');
  const lower = amend(upper, { id: upper.id.replace('upper', 'lower'), says, conclusions });
  return registerTheorem(lower, getTheoremSource(upper) as string);
}

/** The source of `candidate` if it is a library theorem. Compares content, since tsx may load a second library. */
export function getTheoremSource(candidate: Statement): string | undefined {
  const { theorem, source } = sources.get(candidate.id) ?? {};
  const isSame = JSON.stringify(theorem) === JSON.stringify(candidate) && Object.keys(candidate.functions).length === 0;
  return isSame ? source : undefined;
}

export function isTheorem(candidate: Statement): boolean {
  return getTheoremSource(candidate) !== undefined;
}

const BOUCHERON = 'Boucheron, Lugosi and Massart, Concentration Inequalities (2013)';
const samples = ['sample'];
const atConfidence = { integers: ['n'], premises: ['n >= 1', 'delta > 0', 'delta <= 1'], failure: 'delta' };

const hoeffdingUpper = createTheorem(
  'hoeffding/upper',
  'Hoeffding, Probability inequalities for sums of bounded random variables (1963), Theorem 2',
  { samples, is: 'mean', count: 'n', mean: 'mu', min: 'a', max: 'b' },
  {
    ...atConfidence,
    says: 'The average of n independent values in [a, b] is at most (b − a)√(log(1/δ)/2n) above its mean.',
    parameters: ['n', 'mu', 'a', 'b', 'delta'],
    conclusions: ['X - mu <= (b - a) * sqrt(log(1 / delta) / (2 * n))'],
  },
);

const bernsteinUpper = createTheorem(
  'bernstein/upper',
  `${BOUCHERON}, Theorem 2.10`,
  { samples, is: 'mean', count: 'n', mean: 'mu', min: 'a', max: 'b', variance: 'v' },
  {
    ...atConfidence,
    says: 'The average of n independent values in [a, b], each of variance at most v, is at most √(2v log(1/δ)/n) + (b − a) log(1/δ)/3n above its mean.',
    parameters: ['n', 'mu', 'a', 'b', 'v', 'delta'],
    conclusions: ['X - mu <= sqrt(2 * v * log(1 / delta) / n) + (b - a) * log(1 / delta) / (3 * n)'],
  },
);

const mcDiarmidUpper = createTheorem(
  'mcdiarmid/upper',
  'McDiarmid, On the method of bounded differences (1989), Lemma 1.2',
  { samples, is: 'bounded-differences', count: 'n', difference: 'c', mean: 'mu' },
  {
    ...atConfidence,
    says: 'A function of n independent values, each of which changes it by at most c, is at most c√(n log(1/δ)/2) above its mean.',
    parameters: ['n', 'mu', 'c', 'delta'],
    conclusions: ['X - mu <= c * sqrt(n * log(1 / delta) / 2)'],
  },
);

const CHERNOFF_SOURCE =
  'Dubhashi and Panconesi, Concentration of Measure for the Analysis of Randomized Algorithms (2009), Theorem 1.1';
const unitAverage: QuantitySpec = { samples, is: 'mean', count: 'n', mean: 'mu', min: '0', max: '1' };
const chernoff = { parameters: ['n', 'mu', 'eps'], integers: ['n'], premises: ['n >= 1', 'eps > 0', 'eps <= 1'] };

/** Classical theorems that a derivation may cite. They are trusted, and the audit tests each as a claim. */
export const theorems = Object.freeze({
  markov: createTheorem(
    'markov',
    `${BOUCHERON}, Section 2.1`,
    { samples, is: 'variable', mean: 'mu', min: '0' },
    {
      says: 'A non-negative variable with mean μ is below the threshold, except with probability μ/threshold.',
      parameters: ['mu', 'threshold'],
      premises: ['threshold > 0'],
      conclusions: ['X < threshold'],
      failure: 'mu / threshold',
    },
  ),
  chebyshev: createTheorem(
    'chebyshev',
    `${BOUCHERON}, Section 2.1`,
    { samples, is: 'variable', mean: 'mu', variance: 'v' },
    {
      says: 'A variable of variance at most v is within ε of its mean, except with probability v/ε².',
      parameters: ['mu', 'v', 'eps'],
      premises: ['eps > 0'],
      conclusions: ['abs(X - mu) < eps'],
      failure: 'v / eps ** 2',
    },
  ),
  hoeffdingUpper,
  hoeffdingLower: createLowerTail(hoeffdingUpper),
  chernoffUpper: createTheorem('chernoff/upper', CHERNOFF_SOURCE, unitAverage, {
    ...chernoff,
    says: 'The average of n independent values in [0, 1] is at most 1 + ε times its mean μ, except with probability exp(−nμε²/3).',
    conclusions: ['X <= (1 + eps) * mu'],
    failure: 'exp(-n * mu * eps ** 2 / 3)',
  }),
  chernoffLower: createTheorem('chernoff/lower', CHERNOFF_SOURCE, unitAverage, {
    ...chernoff,
    says: 'The average of n independent values in [0, 1] is at least 1 − ε times its mean μ, except with probability exp(−nμε²/2).',
    conclusions: ['X >= (1 - eps) * mu'],
    failure: 'exp(-n * mu * eps ** 2 / 2)',
  }),
  bernsteinUpper,
  bernsteinLower: createLowerTail(bernsteinUpper),
  mcDiarmidUpper,
  mcDiarmidLower: createLowerTail(mcDiarmidUpper),
  chiSquareTail: createTheorem(
    'chi-square-tail',
    'Wainwright, High-Dimensional Statistics (2019), Example 2.11',
    { samples, is: 'chi-square', degrees: 'k' },
    {
      says: 'A χ² variable with k degrees of freedom is within a factor 1 ± ε of k, except with probability 2 exp(−kε²/8).',
      parameters: ['k', 'eps'],
      integers: ['k'],
      premises: ['k >= 1', 'eps > 0', 'eps < 1'],
      conclusions: ['abs(X / k - 1) <= eps'],
      failure: '2 * exp(-k * eps ** 2 / 8)',
    },
  ),
  vcBound: createTheorem(
    'vc-bound',
    'Mohri, Rostamizadeh and Talwalkar, Foundations of Machine Learning (2018), Corollary 3.19',
    { samples, is: 'uniform-deviation', count: 'n', dimension: 'd' },
    {
      says: 'On n draws, no frequency in a class of VC dimension d exceeds its probability by more than √(2d log(en/d)/n) + √(log(1/δ)/2n).',
      parameters: ['n', 'd', 'delta'],
      integers: ['n', 'd'],
      premises: ['d >= 1', 'n >= d', 'delta > 0', 'delta <= 1'],
      conclusions: ['X <= sqrt(2 * d * log(e * n / d) / n) + sqrt(log(1 / delta) / (2 * n))'],
      failure: 'delta',
    },
  ),
  missedEvent: createTheorem(
    'missed-event',
    'Feller, An Introduction to Probability Theory and Its Applications, volume 1 (1968), Section VI.2',
    { samples, is: 'binomial', count: 'm', probability: 'p' },
    {
      says: 'An event of probability p occurs in m independent draws, except with probability (1 − p)ᵐ.',
      parameters: ['m', 'p'],
      integers: ['m'],
      premises: ['m >= 1'],
      conclusions: ['X >= 1'],
      failure: '(1 - p) ** m',
    },
  ),
});
