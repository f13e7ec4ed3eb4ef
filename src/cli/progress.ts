const CLEAR_LINE = '\r\x1b[2K';
/** When standard error is not a terminal, a stage logs one line per this many percent. */
const LOG_STEP_PERCENT = 25;

/** Progress on standard error: one line that is redrawn in a terminal, or appended lines in a log. */
export class ProgressLine {
  readonly isEnabled: boolean;
  private currentLine: string | undefined;

  constructor(isEnabled: boolean) {
    this.isEnabled = isEnabled;
  }

  /** `fraction` is the completed part of `stage`, in [0, 1], if it is known. */
  show(stage: string, fraction?: number): void {
    if (!this.isEnabled) return;
    const { stderr } = process;
    const step = stderr.isTTY ? 1 : LOG_STEP_PERCENT;
    const line = fraction === undefined ? stage : `${stage}: ${step * Math.floor((100 * fraction) / step)}%`;
    if (line === this.currentLine) return;
    this.currentLine = line;
    // CLEAR_LINE erases one row only, so the line must not wrap.
    stderr.write(stderr.isTTY ? CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1) : `${line}\n`);
  }

  clear(): void {
    if (this.currentLine !== undefined && process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
    this.currentLine = undefined;
  }

  [Symbol.dispose](): void {
    this.clear();
  }
}
