import { collectNames, type Expr } from '../../formula/expr.ts';
import { printFormula } from '../../formula/print.ts';
import { RejectionError } from '../model/errors.ts';
import {
  buildBinary,
  buildConjunction,
  buildDisjunction,
  buildForall,
  buildImplication,
  buildIndexedSum,
  buildSum,
  ZERO,
} from '../solver/expression-builders.ts';
import { AssertionSet, PREMISE_STEP } from './assertion-set.ts';
import { listDeclaredFacts } from './declarations.ts';
import {
  buildNonDivisorAssumption,
  conjoinObligations,
  type ProofObligation,
  quantifyObligations,
} from './definedness.ts';
import type { Inference } from './inference.ts';
import { buildMeanExcess, type Fact } from './instantiate.ts';
import { requireDeterministic } from './samples.ts';
import { expandForKernel, type ProofScope } from './scope.ts';
import { computeSeriesBound } from './series.ts';

/** The failure budget of one step. */
interface StepBudget {
  /** As the user would write it. */
  formula: Expr;
  /** An upper bound on `formula`, if the obligations hold. */
  total: Expr;
  obligations: ProofObligation[];
}

/*
 * Soundness. Fix a world. Each cited fact fails with probability at most its budget. On any other outcome that meets
 * the goal's premises, all of `assertions` are true. So if they entail the goal's conclusions, the goal fails with
 * probability at most the sum of the budgets.
 *
 * The budgets are deterministic, and are compared using only `certainAssertions`: the premises, and the facts that
 * never fail. If no outcome meets those, the goal cannot fail. A fact that may fail must not be used there, since its
 * conclusion could then justify its own budget.
 */
export class Kernel {
  readonly assertions: AssertionSet;
  readonly certainAssertions: AssertionSet;
  /** The domain obligations of each cited conclusion that was added only where it is defined. */
  readonly openDomainObligations: ProofObligation[] = [];
  private readonly scope: ProofScope;
  private readonly stepBudgets: StepBudget[] = [];
  private readonly excesses: Expr[] = [];
  /** For a goal about a mean: the term whose mean must be at most 0. */
  private readonly excess?: Expr;
  private readonly budget: Expr;
  private readonly conclusions: Expr[];

  constructor(scope: ProofScope, hypotheses: readonly Expr[], timeoutMs: number) {
    this.scope = scope;
    this.assertions = new AssertionSet(scope, timeoutMs);
    this.certainAssertions = new AssertionSet(scope, timeoutMs);
    const { goal, definedness } = scope;
    this.excess = buildMeanExcess(goal);
    this.budget = expandForKernel(goal, goal.failure || '0');
    this.conclusions = this.excess ? [] : goal.conclusions.map((text) => expandForKernel(goal, text));
    const premises = [...goal.premises.map((text) => expandForKernel(goal, text)), ...hypotheses];
    // A premise that depends on a sample would restrict the mean to a subset of the outcomes.
    if (this.excess) for (const premise of premises) requireDeterministic(scope, 'a premise about a mean', premise);
    const assumptions = [
      ...premises.map((premise) => definedness.buildIsTrue(premise)),
      ...listDeclaredFacts(scope),
      this.buildDomainAssumption(),
      buildNonDivisorAssumption(definedness.listObligations(this.budget)),
    ];
    for (const assertionSet of [this.assertions, this.certainAssertions])
      assertionSet.add(PREMISE_STEP, ...assumptions);
  }

  /** As in its test, the goal is vacuous where all of its conclusions are undefined. */
  private buildDomainAssumption(): Expr {
    const { definedness } = this.scope;
    if (!this.excess) return buildDisjunction(this.conclusions.map((expr) => definedness.buildDomainAssumption(expr)));
    const obligations = definedness.listObligations(this.excess);
    return buildNonDivisorAssumption(
      obligations.filter(({ isDivisor, condition }) => isDivisor || this.scope.listSamples(condition).length === 0),
    );
  }

  /** Returns the failure budget that the step spends. */
  async applyFact(step: number, fact: Fact): Promise<Expr | undefined> {
    const { obligations, conclusions, failure, excess, guard, range } = fact;
    if (this.excess && failure) throw new RejectionError('a fact that may fail cannot bound a mean');
    if (excess && !this.excess) throw new RejectionError('a fact about a mean can only be used to bound a mean');
    const { definedness } = this.scope;
    const generalize = (condition: Expr): Expr => {
      const guarded = guard ? buildImplication(guard, condition) : condition;
      return range ? buildForall(range, guarded) : guarded;
    };
    const generalizeAll = (list: ProofObligation[]): ProofObligation[] =>
      list.map((obligation) => ({ ...obligation, condition: generalize(obligation.condition) }));

    await this.assertions.dischargeObligations(step, [...(range?.obligations ?? []), ...generalizeAll(obligations)]);
    for (const conclusion of conclusions) {
      const domain = generalizeAll(definedness.listObligations(conclusion));
      const isDefined = await this.assertions.entailsQuickly(conjoinObligations(domain), step);
      if (!isDefined) this.openDomainObligations.push(...domain);
      this.assertions.add(step, generalize(isDefined ? conclusion : definedness.buildIsNotFalse(conclusion)));
    }
    if (excess) this.excesses.push(excess);
    else if (!failure) {
      const notFalse = buildConjunction(conclusions.map((conclusion) => definedness.buildIsNotFalse(conclusion)));
      this.certainAssertions.add(step, generalize(buildImplication(conjoinObligations(obligations), notFalse)));
    }
    if (!failure) return undefined;
    const stepBudget = await this.createStepBudget(step, failure, fact);
    this.stepBudgets.push(stepBudget);
    return stepBudget.formula;
  }

  private async createStepBudget(step: number, failure: Expr, { range, guard }: Fact): Promise<StepBudget> {
    const { definedness } = this.scope;
    // A negative budget would cancel the others in the sum.
    const requireNonNegative = (budget: Expr): ProofObligation[] =>
      definedness.createObligations(
        buildBinary(budget, '>=', ZERO),
        `the budget "${printFormula(budget)}" may be negative`,
      );
    if (!range) return { formula: failure, total: failure, obligations: requireNonNegative(failure) };
    const fixedGuard = guard && this.scope.listSamples(guard).length === 0 ? guard : undefined;
    const { total, obligations, isExact } = await computeSeriesBound(
      { ...range, guard: fixedGuard },
      failure,
      definedness,
      async (condition) => (await this.certainAssertions.decide(condition, step)).status === 'valid',
    );
    return {
      formula: collectNames(failure).has(range.index) && !range.tail ? buildIndexedSum(range, failure) : total,
      total,
      obligations: [
        ...range.obligations,
        ...quantifyObligations(range, requireNonNegative(failure)),
        ...obligations,
        ...(isExact ? [] : requireNonNegative(total)),
      ],
    };
  }

  async applyInference(step: number, { obligations, conclusion }: Inference): Promise<void> {
    await this.assertions.dischargeObligations(step, obligations);
    const assertion = this.scope.definedness.buildIsTrue(conclusion);
    this.assertions.add(step, assertion);
    if (this.stepBudgets.length === 0) this.certainAssertions.add(step, assertion);
  }

  /** A mean is bounded by linearity: on every outcome the goal's excess is at most the sum of those cited. */
  checkConclusions(step: number): Promise<void> {
    const { goal, definedness } = this.scope;
    const messages = goal.conclusions.map((text) => `the conclusion "${text}" does not follow`);
    const obligations = this.excess
      ? definedness.createObligations(buildBinary(this.excess, '<=', buildSum(this.excesses)), messages[0])
      : this.conclusions.flatMap((conclusion, i) => [
          ...definedness.listDivisorObligations(conclusion),
          { condition: definedness.buildIsNotFalse(conclusion), errorMessage: messages[i] },
        ]);
    return this.assertions.dischargeObligations(step, obligations);
  }

  formatTotalFailure(): string {
    return printFormula(buildSum(this.stepBudgets.map(({ formula }) => formula)));
  }

  checkBudget(step: number): Promise<void> {
    const total = buildSum(this.stepBudgets.map((stepBudget) => stepBudget.total));
    const message = `the budgets sum to ${this.formatTotalFailure()}, which may exceed ${printFormula(this.budget)}`;
    return this.certainAssertions.dischargeObligations(step, [
      ...this.stepBudgets.flatMap(({ obligations }) => obligations),
      ...this.scope.definedness.createObligations(buildBinary(total, '<=', this.budget), message),
    ]);
  }
}
