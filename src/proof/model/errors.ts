/** The current step is invalid. Ends the validation of the derivation. */
export class RejectionError extends Error {
  readonly counterModel?: Record<string, number>;

  constructor(reason: string, counterModel?: Record<string, number>) {
    super(reason);
    this.counterModel = counterModel;
  }
}

/** The solver could neither prove nor disprove the current step. */
export class UndecidedError extends Error {}
