/** Limits a search by step count instead of time, so that the result does not depend on the machine. */
export class StepBudget {
  private remainingSteps: number;
  private readonly parent?: StepBudget;

  constructor(limit: number, parent?: StepBudget) {
    this.remainingSteps = limit;
    this.parent = parent;
  }

  /** A budget of at most `limit` steps, which are also charged to this budget. */
  createChild(limit: number): StepBudget {
    return new StepBudget(Math.min(limit, this.remainingSteps), this);
  }

  spend(stepCount: number): void {
    this.remainingSteps -= stepCount;
    this.parent?.spend(stepCount);
  }

  get isExhausted(): boolean {
    return this.remainingSteps < 0;
  }
}
