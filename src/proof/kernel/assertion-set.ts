import {
  collectSymbols,
  type Expr,
  getKey,
  getOperation,
  listChildren,
  listSubexpressions,
  PRIMITIVE_FUNCTIONS,
} from '../../formula/expr.ts';
import { printFormula } from '../../formula/print.ts';
import { RejectionError, UndecidedError } from '../model/errors.ts';
import { decideEntailment, type Entailment } from '../solver/entailment.ts';
import { isTranscendental } from '../solver/exp-graph.ts';
import { buildConjunction, buildNegation, TRUE } from '../solver/expression-builders.ts';
import { createModelEvaluator, type Model } from '../solver/model.ts';
import type { SymbolTypes } from '../solver/quantifiers.ts';
import { conjoinObligations, getDomainFunctionName, type ProofObligation } from './definedness.ts';

/** The index of the step that the premises count as. */
export const PREMISE_STEP = -1;

/** The timeout of a query whose failure does not end the proof. A search for a nonlinear model may never end. */
const QUICK_TIMEOUT_MS = 2000;

interface Assertion {
  condition: Expr;
  /** The step that added it. */
  step: number;
}

function listConjuncts(expr: Expr): Expr[] {
  const conjuncts = listSubexpressions(expr, (node) => (getOperation(node) === '&&' ? listChildren(node) : []));
  return conjuncts.filter((node) => getOperation(node) !== '&&');
}

/** Omits the entries `f is defined(x) = 1`, which add nothing to a counter-model. */
function formatCounterModel({ model, terms }: Entailment & { status: 'invalid' }): Record<string, number> {
  const evaluate = createModelEvaluator(model, false);
  const entries = terms.map((term): [string, number] => [printFormula(term), evaluate(term)]);
  return Object.fromEntries(
    entries.filter(([term, value]) => !(term.includes(getDomainFunctionName('')) && value === 1)),
  );
}

function collectFreeSymbols(expr: Expr): Set<string> {
  return new Set(
    collectSymbols(expr).filter((name) => name !== 'implies' && !Object.hasOwn(PRIMITIVE_FUNCTIONS, name)),
  );
}

/** The assertions that use only the symbols of `goal`, and the algebraic ones that are connected to those symbols. */
function selectRelevant(assertions: readonly Assertion[], goal: Expr): Assertion[] {
  const goalSymbols = collectFreeSymbols(goal);
  const candidates = assertions.flatMap((assertion) => {
    const symbols = collectFreeSymbols(assertion.condition);
    const isAlgebraic = !listSubexpressions(assertion.condition).some(isTranscendental);
    return isAlgebraic || symbols.isSubsetOf(goalSymbols) ? { assertion, symbols } : [];
  });
  let [connectedSymbols, selected] = [goalSymbols, candidates.slice(0, 0)];
  for (let previousCount = -1; selected.length > previousCount;) {
    previousCount = selected.length;
    selected = candidates.filter(({ symbols }) => !symbols.isDisjointFrom(connectedSymbols));
    connectedSymbols = selected.reduce((union, { symbols }) => union.union(symbols), connectedSymbols);
  }
  return selected.map(({ assertion }) => assertion);
}

/** A conjunction of conditions, with solver queries for what it entails for all values of its variables. */
export class AssertionSet {
  /** For each step, the steps whose assertions the solver used to discharge its obligations. */
  readonly dependencies = new Map<number, number[]>();
  private readonly assertions: Assertion[] = [];
  private readonly symbols: SymbolTypes;
  private readonly timeoutMs: number;

  constructor(symbols: SymbolTypes, timeoutMs: number) {
    this.symbols = symbols;
    this.timeoutMs = timeoutMs;
  }

  add(step: number, ...conditions: Expr[]): void {
    const knownKeys = new Set(this.assertions.map(({ condition }) => getKey(condition)));
    for (const condition of conditions.flatMap(listConjuncts)) {
      if (!knownKeys.has(getKey(condition))) this.assertions.push({ condition, step });
      knownKeys.add(getKey(condition));
    }
  }

  /** Throws unless the assertions entail every obligation. */
  async dischargeObligations(step: number, obligations: readonly ProofObligation[]): Promise<void> {
    // Most valid steps take one quick query. Otherwise each obligation is queried separately, to report the failing one.
    if (obligations.length > 1 && (await this.entailsQuickly(conjoinObligations(obligations), step))) return;
    for (const { condition, errorMessage } of obligations) {
      // Refinement is much faster without the log and exp terms of unrelated assertions.
      const relevant = selectRelevant(this.assertions, condition);
      let result = await this.decide(condition, step, relevant);
      if (result.status !== 'valid' && relevant.length < this.assertions.length)
        result = await this.decide(condition, step);
      if (result.status === 'invalid') throw new RejectionError(errorMessage, formatCounterModel(result));
      if (result.status === 'unknown') {
        throw new UndecidedError(`the solver returned unknown (${result.reason}) on "${printFormula(condition)}"`);
      }
    }
  }

  /** Whether one query on the relevant assertions proves `goal`. False does not mean that it fails. */
  async entailsQuickly(goal: Expr, step?: number): Promise<boolean> {
    return (await this.decide(goal, step, selectRelevant(this.assertions, goal), true)).status === 'valid';
  }

  /** An approximate model of `conditions`. False if they contradict the assertions, and true if the solver cannot tell. */
  async findModel(conditions: readonly Expr[]): Promise<Model | boolean> {
    const goal = buildNegation(buildConjunction(conditions));
    const result = await this.decide(goal, undefined, selectRelevant(this.assertions, goal), true);
    return result.status === 'invalid' ? result.model : result.status === 'unknown';
  }

  /** Whether one query shows that the assertions of the steps up to `lastStep` cannot all hold. */
  async isContradictory(lastStep: number): Promise<boolean> {
    const assertions = this.assertions.filter(({ step }) => step <= lastStep);
    return (await this.decide(buildNegation(TRUE), undefined, assertions, true)).status === 'valid';
  }

  /** Records a valid result under `step`. */
  async decide(goal: Expr, step?: number, assertions = this.assertions, isQuick = false): Promise<Entailment> {
    const byKey = new Map(assertions.map((assertion) => [getKey(assertion.condition), assertion]));
    const conjuncts = listConjuncts(goal).filter((conjunct) => getKey(conjunct) !== getKey(TRUE));
    const pending = conjuncts.filter((conjunct) => !byKey.has(getKey(conjunct)));
    const result: Entailment =
      pending.length === 0
        ? { status: 'valid', core: [] }
        : await decideEntailment(
            assertions.map(({ condition }) => condition),
            buildConjunction(pending),
            this.symbols,
            {
              timeoutMs: isQuick ? Math.min(this.timeoutMs, QUICK_TIMEOUT_MS) : this.timeoutMs,
              isApproximate: isQuick,
              isTracked: (index) => step !== undefined && assertions[index].step !== PREMISE_STEP,
            },
          );
    if (result.status === 'valid' && step !== undefined) {
      const used = [
        ...result.core.map((index) => assertions[index]),
        ...conjuncts.flatMap((each) => byKey.get(getKey(each)) ?? []),
      ];
      this.dependencies.getOrInsert(step, []).push(...used.map((assertion) => assertion.step));
    }
    return result;
  }
}
