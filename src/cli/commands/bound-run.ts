import { createValueError, InputError } from '../../common/errors.ts';
import { formatNumber } from '../../common/format.ts';
import {
  type BoundName,
  type BoundOptions,
  type BoundValues,
  compileBound,
  computeMinEpsE,
  evaluateBound,
  getNamedBound,
  NAMED_BOUNDS,
  sizeNeeded,
} from '../../learners/bounds/named-bounds.ts';
import { DEFAULT_DELTA, PARAMETERS } from '../../learners/bounds/parameters.ts';
import { formatBound, roundToDigits } from '../../learners/selection/format.ts';
import { parseNumericExpression } from '../parse-number.ts';

interface Flags extends BoundOptions {
  target?: string;
  json?: boolean;
}

interface BoundResult {
  value: number | null;
  headline: string;
  /** The parameter values at which the bound was evaluated. */
  parameters: BoundValues;
  reaches?: number;
  solvedFor?: string;
}

const DIGITS = 10;

export function runBound(text: string | undefined, assignments: string[], flags: Flags): void {
  if (text === undefined) {
    console.log(flags.json ? JSON.stringify({ bounds: listBounds() }, null, 2) : formatBoundList());
    return;
  }
  const name = text as BoundName;
  const { says } = getNamedBound(name);
  const given = { delta: DEFAULT_DELTA, ...parseAssignments(assignments) };
  const { headline, ...answer } =
    flags.target === undefined ? evaluateAtParameters(name, given, flags) : solveForSampleSize(name, given, flags);
  const notes = listNotes(name, answer.parameters, answer.reaches ?? Number(answer.value), flags);
  const form = flags.printed || name === 'alpha' ? 'printed' : 'repaired';
  if (flags.json) console.log(JSON.stringify({ ...answer, bound: name, form, notes }, null, 2));
  else {
    // Only the result goes to standard output, so that a script can read it.
    console.log(headline);
    console.error([`${name}: ${says}, at delta = ${given.delta}.`, ...notes].join('\n'));
  }
}

function parseAssignments(assignments: string[]): BoundValues {
  const values = new Map<string, number>();
  for (const assignment of assignments) {
    const [, key, text] = /^(\w+)=(.*)$/s.exec(assignment) ?? [];
    if (key === undefined) throw createValueError('a parameter', 'written as key=value, with no spaces', assignment);
    if (values.has(key)) throw new InputError(`${key} is given twice`);
    values.set(key, parseNumericExpression(key, text));
  }
  return Object.fromEntries(values);
}

function evaluateAtParameters(name: BoundName, parameters: BoundValues, flags: Flags): BoundResult {
  const value = evaluateBound(name, parameters, flags);
  return { value, headline: String(roundToDigits(value, DIGITS)), parameters };
}

function solveForSampleSize(name: BoundName, given: BoundValues, flags: Flags): BoundResult {
  const target = parseNumericExpression('--target', String(flags.target));
  const { parameter, size, reaches } = sizeNeeded(name, given, target, flags);
  const answer = { value: size ?? null, solvedFor: parameter, reaches };
  if (size === undefined) {
    const headline = `No ${parameter} reaches ${target}: however large it is, the bound gets no further than ${roundToDigits(reaches, 6)}.`;
    return { ...answer, headline, parameters: given };
  }
  const headline = `${parameter} = ${size} is the least that reaches ${target}: it gives ${roundToDigits(reaches, 6)}.`;
  return { ...answer, headline, parameters: { ...given, [parameter]: size } };
}

function listNotes(name: BoundName, values: BoundValues, value: number, flags: Flags): string[] {
  const { isLowerBound, printed, repaired } = getNamedBound(name);
  const { names } = compileBound(name, flags);
  const unused = Object.keys(values).filter((key) => !names.includes(key));
  const notes: string[] = [];
  if (unused.length > 0) notes.push(`This formula does not use ${unused.join(', ')}.`);
  if (isLowerBound ? value <= 0 : value >= 1)
    notes.push(`A bound of ${isLowerBound ? '0 or less' : '1 or more'} says nothing.`);
  if (name === 'alpha') {
    const proved = values.k >= 3 && values.delta <= 1 / 3;
    if (!proved)
      notes.push('Lemma 10 can fail unless k ≥ 3 and delta ≤ 1/3. With k + 1 in place of k, it always holds.');
  } else if (flags.printed && printed !== repaired) {
    notes.push('This is the printed formula. `whp audit feature-learning` shows where its statement fails.');
  } else if (isLowerBound && values.m_u) {
    const minEpsE = formatBound(computeMinEpsE(values.m_u, values.delta), 'up');
    notes.push(
      `With m_u = ${formatNumber(values.m_u)}, it assumes that each label has a probability of at least eps_E = ${minEpsE}.`,
    );
  }
  return notes;
}

function listBounds(): { name: string; says: string; parameters: string[] }[] {
  return Object.entries(NAMED_BOUNDS).map(([name, { says }]) => {
    const { names } = compileBound(name as BoundName);
    return { name, says, parameters: Object.keys(PARAMETERS).filter((key) => names.includes(key)) };
  });
}

function formatBoundList(): string {
  return [
    'Bounds:',
    ...listBounds().map(
      ({ name, says, parameters }) => `  ${name.padEnd(17)}${says}\n${' '.repeat(19)}${parameters.join(' ')}`,
    ),
    '\nParameters:',
    ...Object.entries(PARAMETERS).map(([key, { description }]) => `  ${key.padEnd(9)}${description}`),
    `\ndelta is ${DEFAULT_DELTA} unless given. For example: whp bound alpha k=10 m=100`,
  ].join('\n');
}
