import { createValueError, InputError } from '../../common/errors.ts';

interface Parameter {
  description: string;
  expected: string;
  isValid(value: number): boolean;
}

const POSITIVE_INTEGER = {
  expected: 'an integer of at least 1',
  isValid: (x: number) => Number.isSafeInteger(x) && x >= 1,
};
const POSITIVE_NUMBER = { expected: 'a positive number', isValid: (x: number) => x > 0 && x < Infinity };
const FRACTION = { expected: 'a number in [0, 1]', isValid: (x: number) => x >= 0 && x <= 1 };

/** The symbols of the paper's bounds, with their domains. */
export const PARAMETERS: Readonly<Record<string, Parameter>> = {
  k: { description: 'the number of clusters, or of bins', ...POSITIVE_NUMBER },
  m: { description: 'the size of the sample', ...POSITIVE_INTEGER },
  delta: {
    description: 'the probability that the bound fails',
    expected: 'a number in (0, 1)',
    isValid: (x) => x > 0 && x < 1,
  },
  beta: { description: 'the minimum fraction of the rows that a linear classifier misclassifies', ...FRACTION },
  s: { description: 'the side of a cube of the grid', expected: 'a number in (0, 1]', isValid: (x) => x > 0 && x <= 1 },
  n: { description: 'the dimension', ...POSITIVE_INTEGER },
  gamma: { description: 'the maximum length of the curve', ...POSITIVE_NUMBER },
  j: { description: 'over how many cubes of the curve labels agree', ...POSITIVE_INTEGER },
  eps_B: { description: 'the fraction of points near another label', ...FRACTION },
  m_u: { description: 'the number of unlabeled points', ...POSITIVE_INTEGER },
  outside: {
    description: 'the number of the m_u points that lie outside the held-out regions',
    expected: 'an integer of at least 0',
    isValid: (x) => Number.isSafeInteger(x) && x >= 0,
  },
  m_l: { description: 'the number of labeled points', ...POSITIVE_INTEGER },
};

export const DEFAULT_DELTA = 0.05;

export function requireParameters(values: Readonly<Record<string, unknown>>): void {
  for (const [name, value] of Object.entries(values)) {
    if (!Object.hasOwn(PARAMETERS, name)) {
      throw new InputError(`unknown parameter "${name}" (expected one of: ${Object.keys(PARAMETERS).join(' ')})`);
    }
    const { description, expected, isValid } = PARAMETERS[name];
    if (!(typeof value === 'number' && isValid(value)))
      throw createValueError(`${name} (${description})`, expected, value);
  }
}
