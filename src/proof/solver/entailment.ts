import { collectNames, type Expr, getKey, listChildren } from '../../formula/expr.ts';
import { buildExpGraph, type GraphPoint, isTranscendental } from './exp-graph.ts';
import { buildPointLemma, buildTangentLemma, type EvaluatedPoint, listViolatedLemmas } from './exp-lemmas.ts';
import { buildBinary, buildLiteral, buildNegation, createTemplate } from './expression-builders.ts';
import { createModelEvaluator, isGenuineModel, isOpaque, type Model } from './model.ts';
import { eliminateQuantifiers, listGroundTerms, type SymbolTypes } from './quantifiers.ts';
import { buildScript } from './smt-lib.ts';
import { type SolverResult, solveScript } from './z3.ts';

export type Entailment =
  /** `core` has the indices of the tracked assumptions that the proof used. */
  | { status: 'valid'; core: number[] }
  /** `terms` are the variables and the opaque terms of the query. */
  | { status: 'invalid'; model: Model; terms: Expr[] }
  | { status: 'unknown'; reason: string };

export interface EntailmentOptions {
  /** For each query. */
  timeoutMs: number;
  /** Accept the first counter-model, although it may be spurious. */
  isApproximate?: boolean;
  isTracked?(assumptionIndex: number): boolean;
}

const MAX_ROUNDS = 40;
/** No round starts after this multiple of the timeout of one query. */
const MAX_TIMEOUT_MULTIPLE = 3;
/** A point whose y is this near to log x counts as on the graph. */
const MAX_GRAPH_ERROR = 1e-10;

/**
 * Decides whether `assumptions` entail `goal` over the reals, by abstraction and refinement. `valid` depends only on z3
 * and on the lemmas, which are true. `invalid` has a model that was confirmed with the real log, exp and powers.
 */
export async function decideEntailment(
  assumptions: readonly Expr[],
  goal: Expr,
  symbols: SymbolTypes,
  { timeoutMs, isApproximate = false, isTracked }: EntailmentOptions,
): Promise<Entailment> {
  const deadline = performance.now() + MAX_TIMEOUT_MULTIPLE * timeoutMs;
  const { conditions, sumLemmas, isInteger } = eliminateQuantifiers([...assumptions, buildNegation(goal)], symbols);
  const trackedIndices = [...assumptions.keys()].filter((index) => isTracked?.(index));
  const query = [...conditions, ...sumLemmas];
  const { points, identities } = buildExpGraph(query);
  const lemmas = new LemmaSet([...identities, ...points.map(buildPointLemma), ...points.flatMap(listConstantLemmas)]);
  const terms = listGroundTerms(query).filter(isOpaque);
  const isGenuine = (model: Model): boolean =>
    identities.length + points.length === 0 ||
    isGenuineModel(model, conditions.slice(0, -1), listChildren(conditions[assumptions.length])[0]);
  const solveWith = (extraConditions: Expr[]): Promise<SolverResult> =>
    solveScript(buildScript([...query, ...extraConditions], isInteger, trackedIndices), timeoutMs);

  /** Moves `batchSize` spurious points of `model` onto the graph at a time, and solves for the other variables. */
  async function repairModel(start: Model, batchSize: number): Promise<Model | undefined> {
    let model = start;
    const pins: Expr[] = [];
    for (let count = 0; count < points.length && !isGenuine(model); count += batchSize) {
      const batch = batchSize === Infinity ? points : listSpuriousPoints(points, model).map(({ point }) => point);
      pins.push(...batch.slice(0, batchSize).flatMap((point) => listPins(point, model)));
      const result = await solveWith([...(batchSize === Infinity ? [] : lemmas.list()), ...pins]);
      if (result.status !== 'sat') return undefined;
      model = result.model;
    }
    return isGenuine(model) ? model : undefined;
  }

  for (let round = 0; round < MAX_ROUNDS && performance.now() < deadline; round++) {
    const result = await solveWith(lemmas.list());
    if (result.status !== 'sat') return result.status === 'unsat' ? { status: 'valid', core: result.core } : result;
    let model = isApproximate ? result.model : await repairModel(result.model, Infinity);
    if (model) return { status: 'invalid', model, terms };
    if (listViolatedLemmas(evaluatePoints(points, result.model)).some((violated) => lemmas.add(violated))) continue;
    model = await repairModel(result.model, 1);
    if (model) return { status: 'invalid', model, terms };
    if (!lemmas.add(listSpuriousPoints(points, result.model).map(buildCuttingLemma))) break;
  }
  return { status: 'unknown', reason: 'each counter-model was spurious: it fails with the real log, exp and powers' };
}

class LemmaSet {
  private readonly lemmas = new Map<string, Expr>();

  constructor(lemmas: readonly Expr[]) {
    this.add(lemmas);
  }

  /** Returns whether any of `lemmas` is new. */
  add(lemmas: readonly Expr[]): boolean {
    const { size } = this.lemmas;
    for (const lemma of lemmas) this.lemmas.set(getKey(lemma), lemma);
    return this.lemmas.size > size;
  }

  list(): Expr[] {
    return [...this.lemmas.values()];
  }
}

function evaluatePoints(points: readonly GraphPoint[], model: Model): EvaluatedPoint[] {
  const evaluate = createModelEvaluator(model, false);
  return points
    .filter(({ guard }) => evaluate(guard) === 1)
    .map((point) => ({ point, x: evaluate(point.x), y: evaluate(point.y) }))
    .filter(({ x, y }) => Number.isFinite(x) && Number.isFinite(y));
}

function computeGraphError({ x, y }: EvaluatedPoint): number {
  return Math.abs(Math.log(x) - y);
}

function listSpuriousPoints(points: readonly GraphPoint[], model: Model): EvaluatedPoint[] {
  return evaluatePoints(points, model).filter((point) => !(computeGraphError(point) <= MAX_GRAPH_ERROR));
}

/** The tangent is taken at the term's argument, where the rest of the query has put the point. */
function buildCuttingLemma(evaluated: EvaluatedPoint): Expr {
  const { point, x, y } = evaluated;
  return buildTangentLemma(point, point.y === point.term ? Math.log(x) : y, computeGraphError(evaluated));
}

/** A term without variables, such as log(2), is enclosed from the start. */
function listConstantLemmas(point: GraphPoint): Expr[] {
  if (collectNames(point.term).size > 0) return [];
  const y = createModelEvaluator({}, true)(point.y);
  return Number.isFinite(y) ? [buildTangentLemma(point, y, 0)] : [];
}

const buildEnclosure = createTemplate('low <= term && term <= high');

/** No part of a proof. Fixes the variables of `term` at their values in `model`, and `term` at its real value there. */
function listPins({ term }: GraphPoint, model: Model): Expr[] {
  const evaluate = createModelEvaluator(model, true);
  return listGroundTerms([term]).flatMap((part) => {
    const value = evaluate(part);
    if (!(isOpaque(part) || isTranscendental(part)) || !Number.isFinite(value)) return [];
    if (isOpaque(part) && value === Number(value.toPrecision(12))) return buildBinary(part, '==', buildLiteral(value));
    const [low, high] = [-1, 1].map((sign) =>
      buildLiteral(Number((value + sign * 2e-13 * Math.abs(value)).toPrecision(14))),
    );
    return buildEnclosure({ term: part, low, high });
  });
}
