import { type Arbitrary, integer } from 'fast-check';
import { createValueError, InputError } from '../common/errors.ts';
import { requireSynchronous } from '../common/promises.ts';
import { rejectUnknownFields, withErrorContext } from '../common/validation.ts';
import type { Values } from '../formula/compile.ts';
import type { Statement } from '../formula/statement.ts';
import type { Rng } from '../random/rng.ts';
import type { ClaimKind } from './claim-kind.ts';
import { type Options, validateOptions } from './options.ts';
import type { Picture } from './picture.ts';

/** The worlds of a claim, and what is known about them. */
export interface WorldSpec<World, Prepared> {
  worlds?: Arbitrary<World>;
  /** In place of `worlds`: a list of worlds, each of which is certified. */
  cases?: readonly World[];
  /** Work that all the trials of a world share. Each trial gets the result as its third argument. */
  prepare?(world: World): Prepared;
  /** Whether the claim applies to `world`. With it, stored counterexamples stay valid when the generator changes. */
  domain?(world: World): boolean;
  /** The true failure probability, or undefined where it is too costly. It guides search, and is never evidence. */
  exactRate?(world: World): number | undefined;
  /** Draws a counterexample for the report. */
  picture?(world: World, rng: Rng): Picture | undefined;
  /** Defaults for this claim, such as a lower `numWorlds` where trials are costly. */
  options?: Partial<Options>;
}

export interface ClaimSpec<World, Prepared, Value> extends WorldSpec<World, Prepared> {
  id: string;
  /** The claim in words. */
  says?: string;
  trial(world: World, rng: Rng, prepared: Prepared): Value | PromiseLike<Value>;
}

export interface Claim<World = unknown> extends ClaimSpec<World, unknown, unknown> {
  /** A tag and not a class, because a user's file may load a second copy of this library. */
  tag: 'whp.claim';
  kind: ClaimKind;
  /** The parameters of `kind` in `world`, such as δ. */
  getParameters(world: World): unknown;
  statement?: Statement;
  /** The values of the statement's parameters in `world`. */
  getStatementParameters?(world: World): Values;
  /** The claim that tests another statement with the same experiment. */
  withStatement?(statement: Statement): Claim<World>;
  /** Set by the option `where`. */
  region?: Region;
}

/** A set of worlds. */
export interface Region {
  /** 0 inside the region, and positive outside it. */
  computeDistance(world: unknown): number;
}

export function isClaim(value: unknown): value is Claim {
  return (value as Claim | undefined)?.tag === 'whp.claim';
}

export type PerWorld<World, Value> = Value | ((world: World) => Value);

/** Validates a constant `field` immediately, and the value of a function in each world. */
export function createFieldGetter<World, Input, Value>(
  field: PerWorld<World, Input>,
  validate: (value: Input) => Value,
): (world: World) => Value {
  if (typeof field === 'function') return (world) => validate((field as (world: World) => Input)(world));
  const value = validate(field);
  return () => value;
}

function createCaseArbitrary<World>({ worlds }: { worlds?: unknown }, cases: readonly World[]): Arbitrary<World> {
  if (worlds !== undefined) throw new InputError('give either worlds or cases, not both');
  if (!Array.isArray(cases) || cases.length === 0)
    throw createValueError('cases', 'a non-empty array of worlds', cases);
  return integer({ min: 0, max: cases.length - 1 }).map((index) => cases[index]);
}

const HOOKS = ['prepare', 'domain', 'exactRate', 'picture'] as const;

/** Validates the fields that all kinds share. `createParameterGetter` validates `ownFields`. */
export function defineClaim<World, Prepared, Value, Parameters, State>(
  kind: ClaimKind<Parameters, State>,
  spec: ClaimSpec<World, Prepared, Value>,
  ownFields: readonly string[],
  createParameterGetter: () => (world: World) => Parameters,
): Claim<World> {
  return withErrorContext('claim', spec?.id, () => {
    rejectUnknownFields(kind.name, spec, ['id', 'says', 'worlds', 'cases', 'trial', ...ownFields, ...HOOKS, 'options']);
    for (const name of ['trial' as const, ...HOOKS.filter((hook) => spec[hook] !== undefined)]) {
      if (typeof spec[name] !== 'function') throw createValueError(name, 'a function', spec[name]);
    }
    if (spec.worlds !== undefined && typeof spec.worlds?.generate !== 'function') {
      throw createValueError('worlds', 'a fast-check arbitrary, such as fc.record({ … })', spec.worlds);
    }
    const options = { ...kind.defaultOptions, ...validateOptions(spec.options) };
    const worlds = spec.cases === undefined ? spec.worlds : createCaseArbitrary(spec, spec.cases);
    const prepare = spec.prepare && requireSynchronous('prepare', spec.prepare);
    const domain = spec.domain && requireSynchronous('domain', spec.domain);
    return {
      ...spec,
      worlds,
      prepare,
      domain,
      tag: 'whp.claim',
      kind,
      options,
      getParameters: createParameterGetter(),
    };
  });
}
