import { createValueError } from '../common/errors.ts';
import { createEvaluator } from '../formula/definitions.ts';

/** Parses a numeric literal such as `1e5`, or a constant formula such as `1/3`. `name` labels the error. */
export function parseNumericExpression(name: string, text: string): number {
  // Try `Number` first, because the formula parser would read 010 as octal.
  const literal = text.trim() === '' ? NaN : Number(text);
  const value = Number.isNaN(literal) ? evaluateFormula(text) : literal;
  if (Number.isFinite(value)) return value;
  throw createValueError(name, 'a number, such as 0.05, 1e5, 1/3 or 2**10', text);
}

function evaluateFormula(text: string): number {
  try {
    return createEvaluator(text)({});
  } catch {
    return NaN;
  }
}
