import { InputError } from './errors.ts';

export function isPromiseLike(value: unknown): value is PromiseLike<unknown> {
  return typeof value === 'object' && typeof (value as PromiseLike<unknown>)?.then === 'function';
}

/** Applies `transform` to what a trial returned, and stays synchronous if the trial is. */
export function mapTrialValue<Value, Mapped>(
  value: Value | PromiseLike<Value>,
  transform: (value: Value) => Mapped,
): Mapped | PromiseLike<Mapped> {
  return isPromiseLike(value) ? (value as PromiseLike<Value>).then(transform) : transform(value);
}

/** A promise is truthy, and has none of the fields of its value, so an async `hook` would change a verdict silently. */
export function requireSynchronous<Input, Output>(name: string, hook: (input: Input) => Output): typeof hook {
  return (input) => {
    const output = hook(input);
    if (!isPromiseLike(output)) return output;
    output.then(undefined, () => {});
    throw new InputError(`${name} returned a promise; it must be synchronous, so await inside the trial instead`);
  };
}
