import {
  collectNames,
  createTraversal,
  type Expr,
  getKey,
  getOperation,
  isComparison,
  listChildren,
  PI,
} from '../../formula/expr.ts';
import {
  buildBinary,
  buildCall,
  buildConjunction,
  buildLiteral,
  buildSum,
  createTemplate,
  ZERO,
} from './expression-builders.ts';
import { listGroundTerms } from './quantifiers.ts';
import { getExpandedExponent } from './smt-lib.ts';

/*
 * z3 has no transcendental functions. Each log, exp and real power of a query is a point on the graph of exp, and
 * everything that the solver learns about them is an instance of a true formula about such points.
 */

/** Where `guard` holds, x = exp(y). */
export interface GraphPoint {
  /** The log, exp or power that the solver treats as uninterpreted. */
  term: Expr;
  x: Expr;
  y: Expr;
  guard: Expr;
}

const buildLog = (argument: Expr): Expr => buildCall('log', argument);

/** Identities of `log(a)`, by the operation of its argument. `u` and `v` are the operands. */
export const LOG_IDENTITIES: Readonly<Record<string, string>> = {
  '*': 'implies(u > 0 && v > 0, log(u * v) == log(u) + log(v))',
  '/': 'implies(u > 0 && v > 0, log(u / v) == log(u) - log(v))',
  '**': 'implies(u > 0, log(u ** v) == v * log(u))',
  sqrt: 'implies(u > 0, log(sqrt(u)) == log(u) / 2)',
  exp: 'log(exp(u)) == u',
};

/** The values of a power that its graph point does not determine. */
export const POWER_IDENTITY =
  'implies(v == 0, u ** v == 1) && implies(v == 1, u ** v == u) && implies(u == 0 && v > 0, u ** v == 0)';

/** Induction needs this at each step, so it is not left to refinement. `w` is a literal. */
export const POWER_OF_SUM = 'implies(u > 0, u ** (v + w) == u ** v * u ** w)';

export const PI_ENCLOSURE = `3.1415926535897 < ${PI}() && ${PI}() < 3.1415926535898`;

function isRealPower(expr: Expr): expr is Expr & { type: 'binary' } {
  return expr.type === 'binary' && expr.operator === '**' && getExpandedExponent(expr) === undefined;
}

export function isTranscendental(expr: Expr): boolean {
  return ['log', 'exp', PI].includes(getOperation(expr)) || isRealPower(expr);
}

const hasExponentialFactor: (expr: Expr) => boolean = createTraversal((expr, visit) => {
  if (getOperation(expr) === 'exp' || isRealPower(expr)) return listChildren(expr).some(hasVariable);
  return Object.hasOwn(LOG_IDENTITIES, getOperation(expr)) && listChildren(expr).some(visit);
});

function hasVariable(expr: Expr): boolean {
  return collectNames(expr).size > 0;
}

/** A comparison of products with an exponential factor becomes linear once the log of each side is taken. */
function listLogsOfSides(expr: Expr): Expr[] {
  if (expr.type !== 'binary' || !isComparison(expr.operator)) return [];
  const sides = listChildren(expr);
  const isUseful = sides.some(hasExponentialFactor) && !sides.some((side) => getKey(side) === getKey(ZERO));
  return isUseful ? sides.map(buildLog) : [];
}

const SMALL_PRIMES = [2, 3, 5, 7];

/** log(`value`) as a sum of multiples of the logs of small primes, and the log of the remaining factor. */
export function listFactorizations(value: number): Expr[] {
  const [mantissa, exponent] = value.toExponential().split('e');
  const digits = mantissa.replace('.', '');
  let remainder = Number(digits);
  if (!Number.isSafeInteger(remainder) || SMALL_PRIMES.includes(value)) return [];
  const terms = SMALL_PRIMES.flatMap((prime) => {
    let multiplicity = 10 % prime === 0 ? Number(exponent) - (digits.length - 1) : 0;
    for (; remainder % prime === 0; remainder /= prime) multiplicity++;
    return multiplicity === 0 ? [] : buildBinary(buildLiteral(multiplicity), '*', buildLog(buildLiteral(prime)));
  });
  if (remainder > 1) terms.push(buildLog(buildLiteral(remainder)));
  return [buildBinary(buildLog(buildLiteral(value)), '==', buildSum(terms))];
}

/** The graph points of `conditions`, with operands before the terms that use them, and the identities among them. */
export function buildExpGraph(conditions: readonly Expr[]): { points: GraphPoint[]; identities: Expr[] } {
  const points = new Map<string, GraphPoint>();
  const identities: Expr[] = [];

  function addIdentity(formula: string, operation: Expr): void {
    const [u, v = ZERO] = listChildren(operation);
    identities.push(createTemplate(formula)({ u, v }));
  }

  function addTerm(term: Expr): void {
    if (!isTranscendental(term) || points.has(getKey(term))) return;
    const [first, second] = listChildren(term);
    const operation = getOperation(term);
    if (operation === PI) addIdentity(PI_ENCLOSURE, term);
    else if (operation === 'exp') points.set(getKey(term), { term, x: term, y: first, guard: buildConjunction([]) });
    else if (operation === 'log') addLog(term, first);
    else {
      addTerm(buildLog(first));
      addIdentity(POWER_IDENTITY, term);
      const [v, w] = listChildren(second);
      if (getOperation(second) === '+' && w.type === 'number')
        identities.push(createTemplate(POWER_OF_SUM)({ u: first, v, w }));
      const y = buildBinary(second, '*', buildLog(first));
      points.set(getKey(term), { term, x: term, y, guard: buildBinary(first, '>', ZERO) });
    }
  }

  function addLog(term: Expr, argument: Expr): void {
    const operation = getOperation(argument);
    if (Object.hasOwn(LOG_IDENTITIES, operation)) {
      addIdentity(LOG_IDENTITIES[operation], argument);
      // The argument is then a point already, or a function of one.
      if (operation === 'exp') return;
      for (const factor of listChildren(argument).slice(0, operation === '**' ? 1 : 2)) addTerm(buildLog(factor));
    }
    points.set(getKey(term), { term, x: argument, y: term, guard: buildBinary(argument, '>', ZERO) });
  }

  const terms = listGroundTerms(conditions);
  for (const term of [...terms, ...terms.flatMap(listLogsOfSides)]) addTerm(term);
  // The enclosures of constants are too wide to give an equation such as log 6 = log 2 + log 3.
  const literals = [...points.values()].flatMap(({ x }) => (x.type === 'number' && x.value > 0 ? x.value : []));
  for (const identity of literals.length > 1 ? literals.flatMap(listFactorizations) : []) {
    identities.push(identity);
    for (const term of listGroundTerms([identity])) addTerm(term);
  }
  return { points: [...points.values()], identities };
}
