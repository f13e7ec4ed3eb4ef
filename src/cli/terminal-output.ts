import { formatCount } from '../common/format.ts';
import type { Progress } from '../engine/testing/check-context.ts';
import { toJson } from '../report/formats/json.ts';
import { escapeControlCharacters } from '../report/text/terminal.ts';
import { ProgressLine } from './progress.ts';

const REDRAW_INTERVAL_MS = 100;

/** A command's output: text or one JSON object on standard output, and a progress line if a terminal shows it. */
export class TerminalOutput {
  readonly colour = process.stdout.isTTY === true && process.stdout.hasColors();
  readonly showsProgress = process.stderr.isTTY === true;
  private readonly json: boolean;
  private readonly write = process.stdout.write.bind(process.stdout);
  private readonly progressLine = new ProgressLine(this.showsProgress);
  private lastRedrawTime = 0;

  constructor(json = false) {
    this.json = json;
    // Redirect the output of a user's code, so that standard output is valid JSON.
    if (json) process.stdout.write = process.stderr.write.bind(process.stderr);
  }

  writeText(text: string): void {
    this.progressLine.clear();
    if (!this.json) this.write(`${text}\n`);
  }

  writeJson(value: object): void {
    this.progressLine.clear();
    if (this.json) this.write(`${toJson(value)}\n`);
  }

  /** Goes to standard error under `--json`, so that it is never lost. */
  writeNotice(text: string): void {
    this.writeText(text);
    if (this.json) process.stderr.write(`${text}\n`);
  }

  showProgress(prefix: string, { stage, trials }: Progress): void {
    if (Date.now() - this.lastRedrawTime < REDRAW_INTERVAL_MS) return;
    this.lastRedrawTime = Date.now();
    const line = `${escapeControlCharacters(prefix).replace(/\s/g, ' ')}: ${stage}, ${formatCount(trials, 'trial')}`;
    this.progressLine.show(line);
  }
}
