import type { Arbitrary } from 'fast-check';
import type { Claim } from '../../claim/claim.ts';
import type { Options } from '../../claim/options.ts';
import { allOf, atLeast, atMost, type Comparison, type ComparisonOptions, premiseFailed } from '../../claim/outcome.ts';
import { createValueError } from '../../common/errors.ts';
import { requireSynchronous } from '../../common/promises.ts';
import { rejectUnknownFields, withErrorContext } from '../../common/validation.ts';
import { DEFAULT_RELATIVE_ERROR, type Rounding, TOLERANT_COMPARATORS } from '../../formula/compare.ts';
import { generateFromChoices } from '../../generators/choices.ts';
import { always } from '../../kinds/index.ts';
import { createRng } from '../../random/rng.ts';
import { requireVerdict } from './derivation.ts';

const RELATIONS = ['=', '<=', '>='] as const;

type Line<Instance> = readonly [text: string, value: (instance: Instance) => number];
type NextLine<Instance> = readonly [relation: (typeof RELATIONS)[number], ...Line<Instance>];

export interface CalculationSpec<World, Instance> {
  id: string;
  says?: string;
  worlds: Arbitrary<World>;
  /** Computation shared by the lines. They receive its result instead of the world. */
  prepare?(world: World): Instance | typeof premiseFailed;
  /** The first line, and then each later one with its relation to the line before. */
  lines: readonly [Line<Instance>, ...NextLine<Instance>[]];
  domain?(world: World): boolean;
  options?: Partial<Options>;
  /** The numerical error that each step accepts, if it exceeds the default. */
  rounding?: Rounding;
  expected?: 'tested' | 'rejected';
}

export interface Calculation {
  tag: 'whp.calculation';
  id: string;
  says: string;
  expected: 'tested' | 'rejected';
  /** One claim for each step. */
  steps: Claim[];
  /** The claim that all of the steps hold. */
  claim: Claim;
}

export function isCalculation(value: unknown): value is Calculation {
  return (value as Calculation | undefined)?.tag === 'whp.calculation';
}

function isLine(line: readonly unknown[], index: number): boolean {
  if (!Array.isArray(line) || (index > 0 && !RELATIONS.includes(line[0]))) return false;
  return line.length === (index > 0 ? 3 : 2) && typeof line.at(-2) === 'string' && typeof line.at(-1) === 'function';
}

function prepareInstance<World, Instance>(
  { prepare }: CalculationSpec<World, Instance>,
  world: World,
): Instance | typeof premiseFailed {
  return prepare ? requireSynchronous('prepare', prepare)(world) : (world as unknown as Instance);
}

const MAGNITUDE_SAMPLE_SIZE = 50;

/**
 * The terms of an identity cancel near its roots, so its error follows the median magnitude of `line`, and not the value
 * at hand. That costs no sensitivity, because a false identity is false in typical worlds too.
 */
function estimateIdentityRounding<World, Instance>(
  spec: CalculationSpec<World, Instance>,
  line: (instance: Instance) => number,
): Rounding {
  const rng = createRng(spec.id);
  const magnitudes = Array.from(
    { length: MAGNITUDE_SAMPLE_SIZE },
    () => generateFromChoices(spec.worlds, [], rng).value,
  )
    .filter((world) => spec.domain?.(world) ?? true)
    .map((world) => prepareInstance(spec, world))
    .flatMap((instance) => (instance === premiseFailed ? [] : Math.abs(line(instance))))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  return { absolute: DEFAULT_RELATIVE_ERROR * (magnitudes[magnitudes.length >> 1] ?? 0) };
}

/** A chain of lines with =, <= or >= between them. Each step is tested on generated instances, and none is proved. */
export function calculation<World, Instance = World>(spec: CalculationSpec<World, Instance>): Calculation {
  return withErrorContext('calculation', spec?.id, () => {
    rejectUnknownFields('spec', spec, [
      'id',
      'says',
      'worlds',
      'prepare',
      'lines',
      'domain',
      'options',
      'rounding',
      'expected',
    ]);
    const { id, lines, worlds, domain, expected = 'tested' } = spec;
    if (!(Array.isArray(lines) && lines.length > 1 && lines.every(isLine))) {
      throw createValueError(
        'lines',
        `[text, value] and then one or more [${RELATIONS.join(' or ')}, text, value]`,
        lines,
      );
    }
    requireVerdict(expected, ['tested', 'rejected']);
    const [first, ...rest] = spec.lines;
    const steps = rest.map(([relation, text, right], i) => {
      const [previousText, left] = i === 0 ? first : (rest[i - 1].slice(1) as unknown as Line<Instance>);
      const label = `${previousText} ${relation} ${text}`;
      let { rounding } = spec;
      function compareInstance(instance: Instance): Comparison {
        const [leftValue, rightValue] = [left(instance), right(instance)];
        if (relation === '=' && !TOLERANT_COMPARATORS['=='](leftValue, rightValue))
          rounding ??= estimateIdentityRounding(spec, left);
        return compareLines(leftValue, relation, rightValue, { label, rounding });
      }
      return { label, compareInstance };
    });
    const createStepsClaim = (claimId: string, says: string, includedSteps: typeof steps): Claim =>
      always({
        id: claimId,
        says,
        worlds,
        domain,
        // The lines are deterministic, so a second trial in one world would repeat the first.
        options: { repeats: 1, ...spec.options },
        prepare: (world) => prepareInstance(spec, world),
        trial: (_world, _rng, instance) =>
          instance === premiseFailed
            ? premiseFailed
            : allOf(...includedSteps.map(({ compareInstance }) => compareInstance(instance as Instance))),
      }) as Claim;
    const says = spec.says ?? [first[0], ...rest.map(([relation, text]) => `${relation} ${text}`)].join(' ');
    return {
      tag: 'whp.calculation',
      id,
      says,
      expected,
      steps: steps.map((step, i) => createStepsClaim(`${id}/step-${i + 1}`, step.label, [step])),
      claim: createStepsClaim(id, says, steps),
    };
  });
}

function compareLines(
  left: number,
  relation: NextLine<never>[0],
  right: number,
  options: ComparisonOptions,
): Comparison {
  const isUpperBound = relation === '<=' || (relation === '=' && left >= right);
  return (isUpperBound ? atMost : atLeast)(left, right, options);
}
