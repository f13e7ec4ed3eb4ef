import * as fc from 'fast-check';
import { type Claim, isClaim } from '../../claim/claim.ts';
import { createSeed, DEFAULT_OPTIONS, validateOptions } from '../../claim/options.ts';
import type { Evidence, Result, Verdict } from '../../claim/result.ts';
import { createValueError, InputError } from '../../common/errors.ts';
import { isJsonSafe } from '../../generators/world.ts';
import type { Counterexample } from '../../store/counterexample-store.ts';
import { deserializeWorld } from '../../store/stored-world.ts';
import { type CheckOptions, check } from '../check.ts';
import { roundWithin } from './round-within.ts';

export interface BestConstantOptions extends Omit<CheckOptions, 'save' | 'source'> {
  min: number;
  max: number;
  /** Bisection ends when the bracket's width is at most this fraction of its larger end. */
  precision?: number;
}

export interface BestConstant<World = unknown> {
  /** The refuted constant that is nearest to the threshold. Absent if no constant was refuted. */
  refutedAt?: number;
  /** The constant nearest to `refutedAt` at which the claim held. Absent if it held at none. */
  heldAt?: number;
  /** The world that refutes the claim at `refutedAt`. */
  counterexample?: Evidence<World>;
  /** The checks at `refutedAt` and at `heldAt`. */
  refuted?: Result<World>;
  held?: Result<World>;
  /** Every constant that was tried, in order, with its final verdict. */
  steps: { constant: number; verdict: Verdict }[];
  seed: number;
  trials: number;
}

const DEFAULT_PRECISION = 0.01;
/** A relative precision is never reached if the threshold is 0. */
const MAX_STEP_COUNT = 64;
/** The latest counterexamples are tested at each constant, since search may not find them again. */
const MAX_KNOWN_WORLDS = 3;
/** The default of `repeats` in a known world. A search follows if it passes. */
const KNOWN_WORLD_REPEATS = 200;

interface FamilyMember<World> {
  constant: number;
  claim: Claim<World>;
}

interface Step<World> extends FamilyMember<World> {
  result: Result<World>;
}

/** A world, with the generator of the claim that it was found in. */
interface KnownWorld<World> extends Pick<Evidence<World>, 'world' | 'code'> {
  generator: Claim<World>['worlds'];
}

/** The worlds may depend on the constant, and only a world that `claim` generates may refute it. */
function isGeneratedBy<World>(claim: Claim<World>, { world, generator }: KnownWorld<World>): boolean {
  if (claim.worlds === generator) return true;
  // The printed form of any other value may omit the state that tells two worlds apart.
  if (!isJsonSafe(world)) return claim.cases?.includes(world) ?? false;
  return deserializeWorld({ ...claim, domain: undefined }, { world } as Counterexample).status === 'included';
}

/** A short decimal near the midpoint, which is geometric if both ends are positive. */
function selectMidpoint(first: number, second: number): number {
  const [low, high] = [Math.min(first, second), Math.max(first, second)];
  const interpolate = (t: number): number => (low > 0 ? low ** (1 - t) * high ** t : low * (1 - t) + high * t);
  return roundWithin(interpolate(0.5), interpolate(0.4), interpolate(0.6));
}

/** Checks a family of claims, within one false-alarm budget. */
class ConstantTester<World> {
  readonly steps: Step<World>[] = [];
  readonly seed: number;
  trialCount = 0;
  private knownWorlds: KnownWorld<World>[] = [];
  /** That of the latest claim that held. It is likely to refute a stronger one. */
  private tightestWorlds: KnownWorld<World>[] = [];
  private checkCount = 0;
  private readonly createClaim: (constant: number) => Claim<World>;
  private readonly options: CheckOptions;

  constructor(createClaim: (constant: number) => Claim<World>, options: CheckOptions) {
    this.createClaim = createClaim;
    this.options = options;
    this.seed = options.seed ?? createSeed();
  }

  async testConstant(constant: number): Promise<Step<World>> {
    const claim = this.createClaim(constant);
    if (!isClaim(claim)) throw createValueError('the return value of createClaim', 'a claim', claim);
    const result = (await this.refuteInKnownWorlds({ constant, claim })) ?? (await this.runCheck({ constant, claim }));
    if (result.worst?.code !== undefined && result.verdict === 'refuted') {
      const { world, code } = result.worst;
      const others = this.knownWorlds.filter((known) => known.code !== code);
      this.knownWorlds = [{ world, generator: claim.worlds, code }, ...others].slice(0, MAX_KNOWN_WORLDS);
    }
    if (result.slack?.code !== undefined) {
      const { world, code } = result.slack;
      this.tightestWorlds = [{ world, generator: claim.worlds, code }];
    }
    this.steps.push({ constant, claim, result });
    return this.steps.at(-1) as Step<World>;
  }

  async refuteInKnownWorlds(member: FamilyMember<World>): Promise<Result<World> | undefined> {
    const cases = [...this.knownWorlds, ...this.tightestWorlds]
      .filter((known) => isGeneratedBy(member.claim, known))
      .map(({ world }) => world);
    if (cases.length === 0) return undefined;
    const result = await this.runCheck(member, cases);
    return result.verdict === 'refuted' ? result : undefined;
  }

  private async runCheck({ constant, claim }: FamilyMember<World>, cases?: World[]): Promise<Result<World>> {
    const index = ++this.checkCount;
    const { falseAlarm = claim.options?.falseAlarm ?? DEFAULT_OPTIONS.falseAlarm, ...options } = this.options;
    const result = await check(cases ? { ...claim, cases, worlds: fc.constantFrom(...cases) } : claim, {
      ...options,
      ...(cases && { fresh: true, repeats: options.repeats ?? KNOWN_WORLD_REPEATS }),
      // Each check needs its own random streams, because earlier trials selected its constant and its worlds.
      seed: (this.seed + index * 2 ** 32) % Number.MAX_SAFE_INTEGER,
      falseAlarm: falseAlarm / (index * (index + 1)),
      save: false,
    });
    this.trialCount += result.trials;
    if (result.verdict !== 'error') return result;
    const location = result.error?.code === undefined ? '' : ` in the world ${result.error.code}`;
    throw new InputError(`claim "${claim.id}" failed at the constant ${constant}${location}: ${result.error?.message}`);
  }
}

function isRefuted({ result }: Step<unknown>): boolean {
  return result.verdict === 'refuted';
}

/**
 * Brackets the constant at which a monotone family of claims changes from false to true, by bisection.
 * The probability that any refutation is wrong is at most `falseAlarm`.
 */
export async function findBestConstant<World>(
  createClaim: (constant: number) => Claim<World>,
  { min, max, precision = DEFAULT_PRECISION, ...options }: BestConstantOptions = {} as BestConstantOptions,
): Promise<BestConstant<World>> {
  if (typeof createClaim !== 'function')
    throw createValueError('createClaim', 'a function of the constant', createClaim);
  if (!(Number.isFinite(min) && Number.isFinite(max) && min < max))
    throw createValueError('min and max', 'finite numbers with min < max', [min, max]);
  if (!(precision > 0 && precision < 1)) throw createValueError('precision', 'above 0 and below 1', precision);
  validateOptions({ seed: options.seed, falseAlarm: options.falseAlarm });
  const tester = new ConstantTester(createClaim, options);
  const ends = [await tester.testConstant(min), await tester.testConstant(max)];
  let refuted = ends.findLast(isRefuted);
  // A stack, whose top is nearest to `refuted`.
  const unrefuted = ends.filter((end) => !isRefuted(end)).reverse();
  while (refuted && unrefuted.length > 0 && !options.signal?.aborted) {
    const nearest = unrefuted.at(-1) as Step<World>;
    const [first, second] = [refuted.constant, nearest.constant];
    const isNarrow = Math.abs(first - second) <= precision * Math.max(Math.abs(first), Math.abs(second));
    if (!isNarrow && tester.steps.length < MAX_STEP_COUNT) {
      const step = await tester.testConstant(selectMidpoint(first, second));
      if (isRefuted(step)) refuted = step;
      else unrefuted.push(step);
      continue;
    }
    // The search at `nearest` may have missed a counterexample that a later one found.
    const result = await tester.refuteInKnownWorlds(nearest);
    if (!result) break;
    refuted = Object.assign(unrefuted.pop() as Step<World>, { result });
  }
  const held = unrefuted.findLast(({ result }) => result.verdict === 'held');
  return {
    refutedAt: refuted?.constant,
    heldAt: held?.constant,
    counterexample: refuted?.result.worst,
    refuted: refuted?.result,
    held: held?.result,
    steps: tester.steps.map(({ constant, result }) => ({ constant, verdict: result.verdict })),
    seed: tester.seed,
    trials: tester.trialCount,
  };
}
