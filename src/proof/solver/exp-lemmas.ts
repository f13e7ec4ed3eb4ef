import { compileExpression } from '../../formula/compile.ts';
import { type Expr, substituteNames } from '../../formula/expr.ts';
import { parseFormula } from '../../formula/parse.ts';
import type { GraphPoint } from './exp-graph.ts';
import { buildConjunction, buildImplication, buildLiteral, createTemplate } from './expression-builders.ts';

/** A graph point with its coordinates in a model. */
export interface EvaluatedPoint {
  point: GraphPoint;
  x: number;
  y: number;
}

/** Linear in the coordinates, so every query has it for every point. */
export const POINT_LEMMA = 'x > 0 && (y == 0 && x == 1 || y > 0 && x > 1 + y || y < 0 && x < 1 && x > 1 + y)';

/**
 * True for all points (xᵢ, yᵢ) with xᵢ = exp(yᵢ), by the number of points. An instance is added only if a model violates
 * it, and only if the model violates no instance of an earlier tier, since each later tier is more nonlinear.
 */
export const LEMMA_TIERS: readonly (readonly [pointCount: number, formula: string])[][] = [
  [[2, 'implies(y0 < y1, x0 < x1) && implies(y0 == y1, x0 == x1)']],
  [
    [1, 'implies(y0 != 0, x0 * (1 - y0) < 1)'],
    [2, 'implies(y0 + y1 <= 0, x0 * x1 <= 1) && implies(y0 + y1 >= 0, x0 * x1 >= 1)'],
    [3, 'implies(y0 + y1 <= y2, x0 * x1 <= x2) && implies(y0 + y1 >= y2, x0 * x1 >= x2)'],
  ],
  [[2, 'x0 >= x1 * (1 + y0 - y1)']],
  [
    [1, 'implies(y0 > 0, x0 > 1 + y0 + y0 ** 2 / 2) && implies(y0 < 0, x0 < 1 + y0 + y0 ** 2 / 2)'],
    [1, 'implies(x0 > 1, y0 * (x0 + 1) > 2 * (x0 - 1)) && implies(x0 < 1, y0 * (x0 + 1) < 2 * (x0 - 1))'],
    [1, 'implies(x0 > 1, 2 * x0 * y0 < x0 ** 2 - 1) && implies(x0 < 1, 2 * x0 * y0 > x0 ** 2 - 1)'],
    [1, 'x0 >= 1 + y0 + y0 ** 2 / 2 + y0 ** 3 / 6'],
    [1, 'y0 <= (x0 - 1) - (x0 - 1) ** 2 / 2 + (x0 - 1) ** 3 / 3'],
  ],
];

/** Holds if `low <= exp(c) <= high`: the tangents at c of exp(y) and of exp(−y), and monotonicity. */
export const TANGENT_LEMMA =
  'x >= low * (1 + y - c) && x * (1 + c - y) <= high && implies(y <= c, x <= high) && implies(y >= c, x >= low)';

/** `Math.exp` is within an ulp, and a literal's decimal is within 1e-13 of its double below `MAX_EXPONENT`. */
const MAX_DIGITS = 12;
const MAX_EXPONENT = 700;

const buildPointFormula = createTemplate(POINT_LEMMA);
const buildTangentFormula = createTemplate(TANGENT_LEMMA);

export function buildPointLemma({ x, y, guard }: GraphPoint): Expr {
  return buildImplication(guard, buildPointFormula({ x, y }));
}

/** Bounds of exp(c) with `digits` significant digits. Short literals keep the solver's rationals small. */
export function computeExpBounds(c: number, digits: number): [low: number, high: number] {
  const roundWithMargin = (sign: number): number =>
    Number((Math.exp(c) * (1 + sign * 10 ** (1 - digits))).toPrecision(digits));
  return [roundWithMargin(-1), roundWithMargin(1)];
}

/** Confines `point` near y = `center` well enough to exclude a model that is `error` off the graph there. */
export function buildTangentLemma({ x, y, guard }: GraphPoint, center: number, error: number): Expr {
  const digits = Math.min(MAX_DIGITS, Math.max(3, Math.ceil(-Math.log10(error)) + 3));
  const c = Number(Math.max(-MAX_EXPONENT, Math.min(MAX_EXPONENT, center)).toFixed(Math.ceil(digits / 2)));
  const [low, high] = computeExpBounds(c, digits).map(buildLiteral);
  return buildImplication(guard, buildTangentFormula({ x, y, c: buildLiteral(c), low, high }));
}

function listTuples<Item>(items: readonly Item[], length: number): Item[][] {
  return length === 0 ? [[]] : listTuples(items, length - 1).flatMap((tuple) => items.map((item) => [...tuple, item]));
}

function mapCoordinates<Value>(points: readonly { x: Value; y: Value }[]): Record<string, Value> {
  const coordinates: Record<string, Value> = {};
  for (const [i, { x, y }] of points.entries()) [coordinates[`x${i}`], coordinates[`y${i}`]] = [x, y];
  return coordinates;
}

const COMPILED_TIERS = LEMMA_TIERS.map((tier) =>
  tier.map(([pointCount, formula]) => {
    const template = parseFormula(formula);
    return { pointCount, template, evaluate: compileExpression(template, { tolerant: true }) };
  }),
);

/** Bounds the cost of enumerating triples. */
const MAX_TUPLE_COUNT = 30_000;

/** For each tier in turn, the instances that the model's `points` violate. */
export function* listViolatedLemmas(points: readonly EvaluatedPoint[]): Generator<Expr[]> {
  for (const tier of COMPILED_TIERS) {
    yield tier.flatMap(({ pointCount, template, evaluate }) =>
      (points.length ** pointCount > MAX_TUPLE_COUNT ? [] : listTuples(points, pointCount))
        .filter((tuple) => evaluate(mapCoordinates(tuple)) === 0)
        .map((tuple) => {
          const terms = tuple.map(({ point }) => point);
          const guard = buildConjunction(terms.map((point) => point.guard));
          return buildImplication(guard, substituteNames(template, mapCoordinates(terms)));
        }),
    );
  }
}
