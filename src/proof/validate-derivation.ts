import { InputError, isInputError } from '../common/errors.ts';
import { printFormula } from '../formula/print.ts';
import type { Statement } from '../formula/statement.ts';
import { describeLeaf, describeReading, describeStep } from './describe-step.ts';
import { describeOpaqueTerms, describeOpenDomains, describeUnneededCitations } from './diagnostics.ts';
import type { AssertionSet } from './kernel/assertion-set.ts';
import { validateCitation } from './kernel/citations.ts';
import { createInduction, createTelescope, createWeakening, type Inference } from './kernel/inference.ts';
import { type Fact, instantiateCitation, listHypotheses } from './kernel/instantiate.ts';
import { Kernel } from './kernel/kernel.ts';
import { ProofScope } from './kernel/scope.ts';
import { type LeafUse, listLeafUses } from './leaf-uses.ts';
import { type Citation, type Derivation, getStatement, isDerivation, type Step } from './model/derivation.ts';
import { RejectionError, UndecidedError } from './model/errors.ts';
import type { Leaf, ProofResult, StepResult } from './model/result.ts';
import { requireKnownReadings, requireKnownSamples } from './unknown-names.ts';

/** Whether a derivation's steps are valid, whatever the truth of its leaves. */
export interface Validity {
  status: 'valid' | 'rejected' | 'unknown';
  /** Why the failed step failed. */
  reason?: string;
  details: Pick<ProofResult, 'steps' | 'failedStep' | 'counterModel' | 'notes'>;
  /** What each step takes on trust about its quantities, by the step's index. */
  readings: Map<number, Leaf>;
  /** It trusts nothing about its quantities, so it holds for all that meet the statement's declarations. */
  isGeneric: boolean;
  leafUses: LeafUse[];
  /** For a valid derivation: what holds on every outcome that meets its premises. */
  certainAssertions?: AssertionSet;
}

type Validator = (derivation: Derivation) => Promise<Validity>;

/** Returns a validator that caches its result per derivation. `timeoutMs` applies to each solver query. */
export function createValidator(timeoutMs: number): Validator {
  const cache = new Map<Derivation, Promise<Validity>>();
  return function getValidity(derivation) {
    return cache.getOrInsertComputed(derivation, () => new Validation(derivation, timeoutMs, getValidity).run());
  };
}

/** One run of the kernel over one derivation. */
class Validation {
  private readonly derivation: Derivation;
  private readonly timeoutMs: number;
  private readonly getValidity: Validator;
  /** The derivation's steps, then the check of its conclusions, and then the check of its budget. */
  private readonly steps: StepResult[];
  private readonly dependencies: Pick<Validity, 'readings' | 'isGeneric' | 'leafUses'> = {
    readings: new Map(),
    isGeneric: true,
    leafUses: [],
  };
  private readonly statementsById = new Map<string, Statement>();
  /** The step at which an error is reported. */
  private stepIndex = 0;
  private kernel?: Kernel;

  constructor(derivation: Derivation, timeoutMs: number, getValidity: Validator) {
    this.derivation = derivation;
    this.timeoutMs = timeoutMs;
    this.getValidity = getValidity;
    const { conclusions, failure } = getStatement(derivation.proves);
    this.steps = [
      ...derivation.steps.map(describeStep),
      { rule: 'conclude', text: conclusions.join(' and '), status: 'unchecked' },
      { rule: 'budget', text: `at most ${failure || 0}`, status: 'unchecked' },
    ];
  }

  async run(): Promise<Validity> {
    try {
      const kernel = await this.checkSteps();
      const steps = this.steps.map((step): StepResult => ({ ...step, status: 'valid' }));
      const notes = describeUnneededCitations(this.derivation, kernel);
      const details = { steps, ...(notes.length > 0 && { notes }) };
      return { status: 'valid', details, ...this.dependencies, certainAssertions: kernel.certainAssertions };
    } catch (error) {
      if (error instanceof RejectionError || error instanceof UndecidedError) return this.describeFailure(error);
      if (!isInputError(error)) throw error;
      throw new InputError(`derivation "${this.derivation.id}", step ${this.stepIndex + 1}: ${error.message}`);
    }
  }

  private async checkSteps(): Promise<Kernel> {
    const { derivation, steps } = this;
    const scope = new ProofScope(derivation);
    // An assumed formula holds from the first step, so it may use only the names of the goal.
    for (const [i, step] of derivation.steps.entries()) {
      this.stepIndex = i;
      if (step.rule === 'assume' && 'formula' in step) scope.resolveFormula(step.formula, 'condition');
    }
    this.stepIndex = 0;
    const kernel = new Kernel(
      scope,
      listHypotheses(derivation).map(([, expr]) => expr),
      this.timeoutMs,
    );
    this.kernel = kernel;
    for (const [i, resolved] of (await this.resolveSteps(scope)).entries()) {
      this.stepIndex = i;
      if (resolved instanceof Error) throw resolved;
      if (!resolved) continue;
      const budget = await ('binding' in resolved ? kernel.applyFact(i, resolved) : kernel.applyInference(i, resolved));
      if (budget) steps[i].failure = printFormula(budget);
    }
    await this.requireConsistency(kernel);
    this.stepIndex = derivation.steps.length;
    await kernel.checkConclusions(this.stepIndex);
    const budgetStep = steps[++this.stepIndex];
    budgetStep.text = `${kernel.formatTotalFailure()} is ${budgetStep.text}`;
    await kernel.checkBudget(this.stepIndex);
    return kernel;
  }

  /** Resolves names before any query, so that a rejection by the solver cannot hide a typo in a later step. */
  private async resolveSteps(scope: ProofScope): Promise<(Fact | Inference | Error | undefined)[]> {
    const resolved: (Fact | Inference | undefined)[] = [];
    for (const [i, step] of this.derivation.steps.entries()) {
      this.stepIndex = i;
      try {
        resolved.push('source' in step ? await this.resolveCitation(scope, step) : resolveInference(scope, step));
      } catch (error) {
        if (error instanceof RejectionError || error instanceof UndecidedError) return [...resolved, error];
        throw error;
      }
    }
    return resolved;
  }

  private async resolveCitation(scope: ProofScope, step: Citation): Promise<Fact> {
    const { source } = step;
    validateCitation(step, scope.goal, this.statementsById);
    const cited = isDerivation(source) ? requireValid(source, await this.getValidity(source)) : undefined;
    const leafKind = describeLeaf(step)?.kind;
    const isGeneric = leafKind ? leafKind === 'theorem' || leafKind === 'fact' : cited?.isGeneric === true;
    const fact = instantiateCitation(scope, step, isGeneric);
    const { dependencies } = this;
    const hasReading = fact.trustedClauses.length > 0;
    if (hasReading) dependencies.readings.set(this.stepIndex, describeReading(step, fact.trustedClauses));
    dependencies.isGeneric &&= isGeneric && !hasReading;
    dependencies.leafUses.push(...listLeafUses(scope, step, fact, cited?.leafUses));
    return fact;
  }

  /** Anything follows from a contradiction, so inconsistent assertions are rejected at the first such step. */
  private async requireConsistency({ assertions }: Kernel): Promise<void> {
    const stepCount = this.derivation.steps.length;
    if (!(await assertions.isContradictory(stepCount))) return;
    this.stepIndex = 0;
    while (this.stepIndex < stepCount && !(await assertions.isContradictory(this.stepIndex))) this.stepIndex++;
    throw new RejectionError('contradictory: the premises, the assumptions and the steps up to here cannot all hold');
  }

  private async describeFailure(error: RejectionError | UndecidedError): Promise<Validity> {
    const { stepIndex } = this;
    const status = error instanceof RejectionError ? 'rejected' : 'unknown';
    const counterModel = error instanceof RejectionError ? error.counterModel : undefined;
    if (status === 'rejected') requireKnownSamples(this.derivation);
    if (counterModel) requireKnownReadings(this.derivation);
    const steps = this.steps.map((step, i): StepResult => {
      return i > stepIndex ? step : { ...step, status: i === stepIndex ? status : 'valid' };
    });
    const notes = counterModel
      ? [...(await describeOpenDomains(this.kernel)), ...describeOpaqueTerms(counterModel)]
      : [];
    const details = {
      steps,
      failedStep: stepIndex,
      ...(counterModel && { counterModel }),
      ...(notes.length > 0 && { notes }),
    };
    return { status, reason: error.message, details, ...this.dependencies };
  }
}

/** An assumed formula is a premise, and so no inference. */
function resolveInference(scope: ProofScope, step: Exclude<Step, Citation>): Inference | undefined {
  if (step.rule === 'induction') return createInduction(scope, step);
  if (step.rule === 'telescope') return createTelescope(scope, step);
  return step.rule === 'weaken' ? createWeakening(scope, step.formula) : undefined;
}

function requireValid({ id }: Derivation, validity: Validity): Validity {
  const { status, reason } = validity;
  if (status === 'rejected') throw new RejectionError(`the proof of "${id}" is rejected: ${reason}`);
  if (status === 'unknown') throw new UndecidedError(`the proof of "${id}" is undecided: ${reason}`);
  return validity;
}
