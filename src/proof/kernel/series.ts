import { collectNames, type Expr, getOperation, listChildren, PI, substituteNames } from '../../formula/expr.ts';
import { parseFormula } from '../../formula/parse.ts';
import { printFormula } from '../../formula/print.ts';
import { RejectionError } from '../model/errors.ts';
import {
  buildBinary,
  buildForall,
  buildIndexedSum,
  buildLiteral,
  buildSuccessorInstance,
  buildVariable,
  type IndexRange,
  isUnbounded,
  ONE,
  TRUE,
  ZERO,
} from '../solver/expression-builders.ts';
import { type Definedness, guardObligations, type ProofObligation, quantifyObligations } from './definedness.ts';

/** The sum of 1/`denominator` over t = 1, 2, … */
const KNOWN_SERIES = [
  { denominator: 't * (t + 1)', sum: '1' },
  { denominator: 't ** 2', sum: `${PI}() ** 2 / 6` },
  { denominator: '2 ** t', sum: '1' },
];

/** An upper bound on a sum of budgets, which holds if the obligations do. */
interface SeriesBound {
  total: Expr;
  obligations: ProofObligation[];
  /** `total` is the sum itself. Any other bound may be negative for an empty range. */
  isExact?: boolean;
}

/** Bounds the sum of `failure` over `range`. The caller must also show that each budget is non-negative. */
export async function computeSeriesBound(
  range: IndexRange & { tail?: Expr; guard?: Expr },
  failure: Expr,
  definedness: Definedness,
  entails: (condition: Expr) => Promise<boolean>,
): Promise<SeriesBound> {
  const { index, from, to, tail } = range;
  if (tail) return computeTailBound(range, failure, tail, definedness);
  if (!isUnbounded(range) && !collectNames(failure).has(index)) {
    const count = printFormula(from) === '1' ? to : buildBinary(buildBinary(to, '-', from), '+', ONE);
    return { total: buildBinary(count, '*', failure), obligations: [] };
  }
  for (const { total, condition } of listSeriesCandidates(range, failure)) {
    if (await entails(buildForall(range, definedness.buildIsTrue(condition)))) return { total, obligations: [] };
  }
  if (!isUnbounded(range)) return { total: buildFactoredSum(range, failure), obligations: [], isExact: true };
  const knownTerms = KNOWN_SERIES.map(({ denominator }) => `1 / (${denominator})`).join(', ');
  throw new RejectionError(
    `the budget "${printFormula(failure)}" is no multiple of a known convergent series (${knownTerms}). ` +
      'If its sum is finite, give the family a "tail"',
  );
}

/** `failure` is a multiple of a known series, whose index is the family's or else counts the members from 1. */
function listSeriesCandidates({ index, from }: IndexRange, failure: Expr): { total: Expr; condition: Expr }[] {
  const firstFailure = substituteNames(failure, { [index]: from });
  const t = buildVariable(index);
  const firstIndex = from.type === 'number' ? from.value : 0;
  const alignments = [
    ...(firstIndex >= 1 ? [{ first: firstIndex, t }] : []),
    ...(firstIndex === 1 ? [] : [{ first: 1, t: buildBinary(buildBinary(t, '-', from), '+', ONE) }]),
  ];
  return KNOWN_SERIES.flatMap(({ denominator, sum }) =>
    alignments.map(({ first, t }) => {
      const template = parseFormula(denominator);
      const scale = buildBinary(firstFailure, '*', substituteNames(template, { t: buildLiteral(first) }));
      const condition = buildBinary(buildBinary(failure, '*', substituteNames(template, { t })), '==', scale);
      return { total: buildBinary(scale, '*', parseFormula(sum)), condition };
    }),
  );
}

/** The budgets telescope: each is at most the decrease of `tail`. A member that fails `guard` spends nothing. */
function computeTailBound(
  range: IndexRange & { guard?: Expr },
  failure: Expr,
  tail: Expr,
  definedness: Definedness,
): SeriesBound {
  const nextTail = buildSuccessorInstance(tail, range.index);
  const [budget, bound] = [failure, tail].map(printFormula);
  const decrease = buildBinary(tail, '-', nextTail);
  const budgetMessage = `the budget "${budget}" may exceed the decrease of the tail "${bound}"`;
  const obligations = quantifyObligations(range, [
    ...definedness.createObligations(buildBinary(nextTail, '>=', ZERO), `the tail "${bound}" may be negative`),
    ...definedness.createObligations(buildBinary(decrease, '>=', ZERO), `the tail "${bound}" may increase`),
    ...guardObligations(
      range.guard ?? TRUE,
      definedness.createObligations(buildBinary(failure, '<=', decrease), budgetMessage),
    ),
  ]);
  return { total: substituteNames(tail, { [range.index]: range.from }), obligations };
}

/** Moves the factors without the index out of the sum, so that it can match a premise about a sum of weights. */
function buildFactoredSum(range: IndexRange, term: Expr): Expr {
  const [left, right] = listChildren(term);
  const operation = getOperation(term);
  if (operation === '*' || operation === '/') {
    if (!collectNames(right).has(range.index)) return buildBinary(buildFactoredSum(range, left), operation, right);
    if (operation === '*' && !collectNames(left).has(range.index))
      return buildBinary(left, '*', buildFactoredSum(range, right));
  }
  return buildIndexedSum(range, term);
}
