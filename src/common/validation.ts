import { createValueError, getErrorMessage, InputError } from './errors.ts';

export function requireInteger(name: string, value: unknown, min: number, max = Number.MAX_SAFE_INTEGER): void {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return;
  throw createValueError(
    name,
    max === Number.MAX_SAFE_INTEGER ? `an integer of at least ${min}` : `an integer from ${min} to ${max}`,
    value,
  );
}

export function requireProbability(name: string, value: unknown): void {
  if (!(typeof value === 'number' && value >= 0 && value <= 1))
    throw createValueError(name, 'a number in [0, 1]', value);
}

export function rejectUnknownFields(subject: string, value: object, fields: readonly string[]): void {
  if (typeof value !== 'object' || value === null) throw createValueError(subject, 'an object', value);
  const unknown = Object.keys(value).find((field) => !fields.includes(field));
  if (unknown) throw new InputError(`${subject} has no field "${unknown}" (its fields: ${fields.join(', ')})`);
}

/** Runs `define`, and prefixes any error with the type and the id of the definition. */
export function withErrorContext<T>(type: string, id: string, define: () => T): T {
  if (typeof id !== 'string' || id.trim() === '')
    throw createValueError(`the id of a ${type}`, 'a non-empty string', id);
  try {
    return define();
  } catch (error) {
    throw new InputError(`${type} "${id}": ${getErrorMessage(error)}`);
  }
}
