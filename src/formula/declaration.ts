import { createValueError, InputError } from '../common/errors.ts';
import { rejectUnknownFields } from '../common/validation.ts';

/** The distribution of a quantity, given the samples that these formulas depend on. */
export type Distribution =
  /** `variance` is an upper bound. */
  | { is: 'variable'; mean: string; min?: string; max?: string; variance?: string }
  /** The average of `count` independent values in [min, max]. `variance` bounds the variance of each value. */
  | { is: 'mean'; count: string; mean: string; min: string; max: string; variance?: string }
  | { is: 'binomial'; count: string; probability: string }
  | { is: 'chi-square'; degrees: string }
  /** A function of `count` independent values, each of which can change it by at most `difference`. */
  | { is: 'bounded-differences'; count: string; difference: string; mean: string }
  /** The supremum of frequency − probability on `count` i.i.d. draws, over a class of at most this VC dimension. */
  | { is: 'uniform-deviation'; count: string; dimension: string };

/** What a quantity is. A declaration is a hypothesis of its statement. */
export type Declaration = (Distribution | { is?: undefined }) & {
  /** Makes the quantity a sequence, written `name(index)`. The declaration holds for each integer index from 1. */
  index?: string;
  /** A condition that holds on every outcome, by the definition of the quantity. */
  satisfies?: string;
};

interface DistributionType {
  required: string[];
  optional?: string[];
  /** Conditions on `value` and the fields. One applies if the declaration has all of its fields. */
  facts?: string[];
  describe(fields: Record<string, string>): string;
}

const MOMENT_FACTS = ['min <= value', 'value <= max', 'min <= mean', 'mean <= max', 'variance >= 0'];

export const DISTRIBUTION_TYPES: Readonly<Record<Distribution['is'], DistributionType>> = {
  variable: {
    required: ['mean'],
    optional: ['min', 'max', 'variance'],
    facts: MOMENT_FACTS,
    describe: ({ mean, min = '−∞', max = '∞', variance }) =>
      `a random variable from ${min} to ${max} with mean ${mean}${variance ? ` and variance at most ${variance}` : ''}`,
  },
  mean: {
    required: ['count', 'mean', 'min', 'max'],
    optional: ['variance'],
    facts: MOMENT_FACTS,
    describe: ({ count, mean, min, max, variance }) =>
      `the average of ${count} independent values in [${min}, ${max}]` +
      `${variance ? `, each of variance at most ${variance}` : ''}, with mean ${mean}`,
  },
  binomial: {
    required: ['count', 'probability'],
    facts: ['0 <= value', 'value <= count', '0 <= probability', 'probability <= 1'],
    describe: ({ count, probability }) => `binomial, with ${count} draws of probability ${probability}`,
  },
  'chi-square': {
    required: ['degrees'],
    facts: ['0 <= value'],
    describe: ({ degrees }) => `χ² with ${degrees} degrees of freedom`,
  },
  'bounded-differences': {
    required: ['count', 'difference', 'mean'],
    facts: ['difference >= 0'],
    describe: ({ count, difference, mean }) =>
      `a function of ${count} independent values, each of which changes it by at most ${difference}, with mean ${mean}`,
  },
  'uniform-deviation': {
    required: ['count', 'dimension'],
    facts: ['value <= 1'],
    describe: ({ count, dimension }) =>
      `the supremum of frequency − probability on ${count} draws, over a class of VC dimension at most ${dimension}`,
  },
};

/** The formulas of the distribution, by field name. */
export function getDistributionFields(declaration: Declaration = {}): Record<string, string> {
  const { is: _is, index: _index, satisfies: _satisfies, ...fields } = declaration;
  return fields as Record<string, string>;
}

export function validateDeclarationFields(name: string, declaration: Declaration): void {
  const { is, index } = declaration;
  if (is !== undefined && !Object.hasOwn(DISTRIBUTION_TYPES, is)) {
    throw createValueError(`"is" of "${name}"`, `one of ${Object.keys(DISTRIBUTION_TYPES).join(', ')}`, is);
  }
  if (index !== undefined && !/^[a-zA-Z_]\w*$/.test(index))
    throw createValueError(`index of "${name}"`, 'a name', index);
  const { required = [], optional = [] } = is ? DISTRIBUTION_TYPES[is] : {};
  rejectUnknownFields(`"${name}"`, declaration, ['samples', 'index', 'satisfies', 'is', ...required, ...optional]);
  const missingField = required.find((field) => getDistributionFields(declaration)[field] === undefined);
  if (missingField)
    throw new InputError(`"${name}" is declared as "${is}", which requires the field "${missingField}"`);
}

/** One sentence for each declaration that states a distribution or a condition. */
export function formatDeclarations({ declarations }: { declarations: Record<string, Declaration> }): string[] {
  return Object.entries(declarations).flatMap(([name, declaration]) => {
    const { is, index, satisfies } = declaration;
    const clauses = [
      is && `is ${DISTRIBUTION_TYPES[is].describe(getDistributionFields(declaration))}`,
      satisfies && `satisfies ${satisfies}`,
    ].filter(Boolean);
    return clauses.length > 0 ? `${name}${index ? `(${index})` : ''} ${clauses.join(', and ')}` : [];
  });
}
