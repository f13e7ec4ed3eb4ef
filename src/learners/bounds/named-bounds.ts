import { createValueError, InputError } from '../../common/errors.ts';
import { createEvaluator, type Definitions, type Evaluator } from '../../formula/definitions.ts';
import { printedCluster, printedManifold, printedTheorem3, repairedCluster, repairedManifold } from './formulas.ts';
import { holdoutFormulas, holdoutFunctions } from './holdout-formulas.ts';
import { identityFormulas } from './identity-formulas.ts';
import { findMinSampleSize, MAX_SAMPLE_SIZE } from './min-sample-size.ts';
import { DEFAULT_DELTA, PARAMETERS, requireParameters } from './parameters.ts';

interface NamedBound {
  says: string;
  formula: string;
  printed: Definitions;
  repaired: Definitions;
  /** Whether this is a lower bound, for which a larger value is stronger. */
  isLowerBound?: boolean;
}

const cluster = { printed: printedCluster, repaired: repairedCluster };
const manifold = { printed: printedManifold, repaired: repairedManifold };
const holdout = { printed: holdoutFormulas, repaired: holdoutFormulas };

export const NAMED_BOUNDS = {
  alpha: {
    says: 'the mass of the bins that a sample misses (Lemma 10)',
    formula: 'alpha(k, m, delta)',
    printed: {},
    repaired: {},
  },
  'cluster-eps-a': { says: 'the mass outside the clusters (Lemma 4)', formula: 'eps_A', ...cluster },
  'cluster-risk': { says: 'the risk with cluster features (Lemma 7)', formula: 'eps_max', ...cluster },
  'cluster-eps-min': {
    says: 'the least risk of a linear classifier on raw inputs (Lemma 9)',
    formula: 'eps_min',
    ...cluster,
    isLowerBound: true,
  },
  'cluster-gap': {
    says: 'the risk that cluster features save (Theorem 3)',
    formula: 'gap',
    ...cluster,
    printed: printedTheorem3,
    isLowerBound: true,
  },
  'holdout-eps-a': {
    says: 'the mass outside regions that held-out rows fix (not in the paper)',
    formula: 'eps_C',
    ...holdout,
  },
  'holdout-risk': {
    says: 'the risk with the clusters of those regions (not in the paper)',
    formula: 'eps_max',
    ...holdout,
  },
  'manifold-eps-a': { says: 'the mass off the curve (Lemma 14)', formula: 'eps_A', ...manifold },
  'manifold-risk': {
    says: 'the risk with the arc-length feature (Theorem 13)',
    formula: 'eps_max',
    ...manifold,
  },
  'identity-risk': {
    says: 'the risk of a linear classifier on raw inputs, before any label is seen',
    formula: 'eps_max',
    printed: identityFormulas,
    repaired: identityFormulas,
  },
} as const satisfies Record<string, NamedBound>;

export type BoundName = keyof typeof NAMED_BOUNDS;
export type BoundValues = Readonly<Record<string, number>>;

export interface BoundOptions {
  /** Use the formula as the paper prints it, and not its repair. */
  printed?: boolean;
}

const SIZE_PARAMETERS = ['m', 'm_u', 'm_l'];

export function getNamedBound(name: string): NamedBound {
  if (Object.hasOwn(NAMED_BOUNDS, name)) return NAMED_BOUNDS[name as BoundName];
  throw new InputError(`unknown bound "${name}" (expected one of: ${Object.keys(NAMED_BOUNDS).join(', ')})`);
}

/** Compiles the bound's formula. The evaluator does not validate its arguments. */
export function compileBound(name: BoundName, { printed = false }: BoundOptions = {}): Evaluator {
  const bound = getNamedBound(name);
  return createEvaluator(bound.formula, printed ? bound.printed : bound.repaired, holdoutFunctions);
}

/** One of the paper's bounds, not clamped to [0, 1]. `delta` is 0.05 unless given. */
export function evaluateBound(name: BoundName, given: BoundValues, options: BoundOptions = {}): number {
  const formula = compileBound(name, options);
  const values: BoundValues = { delta: DEFAULT_DELTA, ...given };
  requireParameters(values);
  const missing = formula.names.filter((parameter) => !(parameter in values));
  if (missing.length > 0) {
    const descriptions = missing.map((parameter) => `${parameter} (${PARAMETERS[parameter].description})`);
    throw new InputError(`${name} needs ${descriptions.join(', ')}`);
  }
  if (name !== 'alpha' && formula.names.includes('k') && !(Number.isInteger(values.k) && values.k >= 2)) {
    throw createValueError('k', 'an integer of at least 2, the minimum for which the cluster test passes', values.k);
  }
  const minUnlabeledCount = computeMinUnlabeledCount(formula, values);
  if (!options.printed && values.m_u < minUnlabeledCount) {
    throw createValueError(
      'm_u',
      `at least ${minUnlabeledCount}, for the premises of the repaired Lemma 9`,
      values.m_u,
    );
  }
  if (formula.names.includes('outside') && values.outside > values.m_u)
    throw createValueError('outside', `at most m_u = ${values.m_u}`, values.outside);
  const value = formula(values);
  if (Number.isFinite(value)) return value;
  throw new InputError(`${name} ${Number.isNaN(value) ? 'is undefined' : 'overflows'} at these values`);
}

/** The minimum probability eps_E of the rarer label for which the repaired Lemma 9 holds. */
export function computeMinEpsE(m_u: number, delta: number): number {
  return Math.log(4 / delta) / m_u;
}

/** The repaired Lemma 9 requires m_u ≥ n + 1, and a minimum eps_E of at most 1/2. */
export function computeMinSizeForLowerBound(n: number, delta: number): number {
  return Math.max(n + 1, Math.ceil(2 * computeMinEpsE(1, delta)));
}

function computeMinUnlabeledCount(formula: Evaluator, { n, delta = DEFAULT_DELTA }: BoundValues): number {
  return formula.names.includes('beta') ? computeMinSizeForLowerBound(n, delta) : 1;
}

export interface SizeNeeded {
  /** The name of the sample size parameter that was omitted. */
  parameter: string;
  /** The minimum value of `parameter` at which the bound reaches the target, if there is one. */
  size: number | undefined;
  /** The bound at `size`, or at `MAX_SAMPLE_SIZE` if `size` is undefined. */
  reaches: number;
}

/** Solves for the sample size that `given` omits: the minimum at which the bound reaches `target`. */
export function sizeNeeded(
  name: BoundName,
  given: BoundValues,
  target: number,
  options: BoundOptions = {},
): SizeNeeded {
  if (!Number.isFinite(target)) throw createValueError('the target', 'a number', target);
  const formula = compileBound(name, options);
  const sizes = SIZE_PARAMETERS.filter((size) => formula.names.includes(size));
  const omittedSizes = sizes.filter((size) => !(size in given));
  if (omittedSizes.length !== 1) {
    const choice = sizes.length === 1 ? sizes[0] : `exactly one of ${sizes.join(' and ')}`;
    throw new InputError(`with a target, omit ${choice}: it is the sample size to solve for`);
  }
  const [parameter] = omittedSizes;
  const evaluateAtSize = (size: number): number => evaluateBound(name, { ...given, [parameter]: size }, options);
  const reachesTarget = (size: number): boolean =>
    getNamedBound(name).isLowerBound ? evaluateAtSize(size) >= target : evaluateAtSize(size) <= target;
  const outsideCount = formula.names.includes('outside') ? (given.outside ?? 0) : 0;
  const size = findMinSampleSize(
    reachesTarget,
    parameter === 'm_u' ? Math.max(outsideCount, computeMinUnlabeledCount(formula, given)) : 1,
  );
  return { parameter, size, reaches: evaluateAtSize(size ?? MAX_SAMPLE_SIZE) };
}
