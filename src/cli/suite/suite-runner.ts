import { performance } from 'node:perf_hooks';
import type { AuditedClaim, AuditedText } from '../../catalogue/entry.ts';
import { createSeed, DEFAULT_OPTIONS, type Options, validateOptions } from '../../claim/options.ts';
import type { Result, Verdict } from '../../claim/result.ts';
import { isInputError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { formatCommand } from '../../common/shell-command.ts';
import { type CheckOptions, createUnstartedResult } from '../../engine/check.ts';
import type { ClaimReport } from '../../report/report.ts';
import { escapeControlCharacters } from '../../report/text/terminal.ts';
import type { Exported } from '../../runner/module-loader.ts';
import type { Runner } from '../../runner/runner.ts';
import type { ThreadWorker } from '../../runner/threads/thread-worker.ts';
import { loadCounterexamples } from '../../store/counterexample-store.ts';
import { listAuditArguments } from '../commands/audit-source.ts';
import { DEEP_FACTOR, extractOptions, type SuiteFlags } from '../flags.ts';
import { createInterruptSignal } from '../process-exit.ts';
import type { TerminalOutput } from '../terminal-output.ts';
import type { ClaimSource } from './claim-source.ts';
import { checkClaims } from './create-pool.ts';
import { addOrdinaryCounterexamples } from './ordinary-counterexamples.ts';
import { checkOnThread, mapOnThread } from './thread-check.ts';

/** The grid fits a phone, and a map costs a fraction of its entry's search. */
const MAP_DEFAULTS = { columns: 6, rows: 4, numWorlds: 200 };

type CheckFunction = (claim: AuditedClaim, overrides?: CheckOptions) => Promise<Result>;

function getExpectedVerdict({ entry }: AuditedClaim): Verdict {
  return entry?.expected ?? 'held';
}

async function checkFaults(claim: AuditedClaim, runCheck: CheckFunction): Promise<Record<string, Result>> {
  const results: Record<string, Result> = {};
  for (const [name, fault] of Object.entries(claim.entry?.faults ?? {})) results[name] = await runCheck(fault);
  return results;
}

/** Checks claims with the options from a command's flags, all with one seed. */
export class SuiteRunner {
  readonly seed: number;
  /** The flags that change results, as given. */
  readonly settings: Record<string, number | boolean | string>;
  readonly signal = createInterruptSignal();
  private readonly explicitOptions: Partial<Options>;
  private readonly reportsByClaim = new Map<AuditedClaim, ClaimReport>();
  /** For each claim of `checkAll`: resolves when it has a report, or when the run ends without one. */
  private completions = new Map<AuditedClaim, PromiseWithResolvers<void>>();
  private readonly claimSource: ClaimSource;
  private readonly flags: SuiteFlags;
  private readonly output: TerminalOutput;

  constructor(claimSource: ClaimSource, flags: SuiteFlags, output: TerminalOutput) {
    const { seed = createSeed(), ...explicitOptions } = validateOptions(extractOptions(flags));
    const { fresh, deep, where } = flags;
    this.seed = seed;
    this.explicitOptions = explicitOptions;
    this.settings = { ...explicitOptions, ...(deep && { deep }), ...(fresh && { fresh }), ...(where && { where }) };
    this.claimSource = claimSource;
    this.flags = flags;
    this.output = output;
  }

  /**
   * Claims finish in any order, but `onReport` is called in the order of `claims`. A claim that an interruption
   * kept from starting is returned as `inconclusive`, and is not passed to `onReport`.
   */
  async checkAll(
    claims: readonly Exported<AuditedClaim>[],
    onReport: (report: ClaimReport) => void,
  ): Promise<ClaimReport[]> {
    const { store } = this.claimSource;
    // Load the stored counterexamples first, so that an invalid file is reported before any claim runs.
    const claimsWithCounterexamples = new Set(
      this.flags.fresh ? [] : claims.filter(({ value }) => loadCounterexamples(store, value.id).length > 0),
    );
    const reports: ClaimReport[] = [];
    const getNextReport = (): ClaimReport | undefined => this.reportsByClaim.get(claims[reports.length]?.value);
    this.completions = new Map(claims.map(({ value }) => [value, Promise.withResolvers()]));
    await checkClaims(
      { ...this.claimSource, claims, signal: this.signal },
      this.flags,
      async (claim, runner, thread) => {
        const runCheck: CheckFunction = (checked, overrides) =>
          this.runCheck(checked, { ...overrides, runner }, thread);
        const checked = await this.checkClaim(claim, runCheck, claimsWithCounterexamples.has(claim));
        await this.addMap(checked, runner, thread);
        this.reportsByClaim.set(claim.value, checked);
        this.completions.get(claim.value)?.resolve();
        for (let report = getNextReport(); report; report = getNextReport()) {
          reports.push(report);
          onReport(report);
        }
      },
    ).finally(() => {
      for (const { resolve } of this.completions.values()) resolve();
    });
    const unstarted = claims.slice(reports.length);
    if (unstarted.length > 0) this.output.writeNotice(`${formatCount(unstarted.length, 'claim')} never started.`);
    return [...reports, ...unstarted.map((claim) => this.createUnstartedReport(claim))];
  }

  /** Returns this run's result for `claim`, and checks it now if `checkAll` does not. */
  async getResult(claim: AuditedClaim): Promise<Result> {
    const { store, isAudit } = this.claimSource;
    await this.completions.get(claim)?.promise;
    return (
      this.reportsByClaim.get(claim)?.result ?? this.runCheck(claim, { store, save: !isAudit, fresh: this.flags.fresh })
    );
  }

  async confirmOrdinaryFindings(
    checked: ClaimReport[],
    texts: AuditedText[],
    claims: Exported<AuditedClaim>[],
  ): Promise<void> {
    const { store, save, isCatalogue } = this.claimSource;
    const options = { seed: this.seed, ...this.explicitOptions, signal: this.signal, store, save };
    const getSource = (claim: AuditedClaim) =>
      isCatalogue ? undefined : claims.find(({ value }) => value === claim)?.file;
    for (const warning of await addOrdinaryCounterexamples(checked, texts, options, getSource))
      this.output.writeNotice(escapeControlCharacters(`warning: ${warning}`));
  }

  formatRerunCommand(args: string[], overrides: Record<string, number | boolean | undefined> = {}): string {
    return formatCommand([...args, ...this.claimSource.storeArguments], {
      seed: this.seed,
      ...this.settings,
      ...overrides,
    });
  }

  private getOptions(claim: AuditedClaim): Partial<Options> {
    const numWorlds = this.flags.deep
      ? DEEP_FACTOR * (claim.options?.numWorlds ?? DEFAULT_OPTIONS.numWorlds)
      : undefined;
    return { seed: this.seed, numWorlds, ...this.explicitOptions };
  }

  private runCheck(claim: AuditedClaim, overrides: CheckOptions, thread?: ThreadWorker): Promise<Result> {
    const showProgress: CheckOptions['onProgress'] = (progress) =>
      this.output.showProgress(`[${this.reportsByClaim.size}/${this.completions.size}] ${claim.id}`, progress);
    const onProgress = this.output.showsProgress ? showProgress : undefined;
    const options = { ...this.getOptions(claim), signal: this.signal, onProgress, ...overrides };
    return checkOnThread(thread, claim, options);
  }

  /** Maps a refuted entry that declares `map`. A map that fails leaves a note. */
  private async addMap(report: ClaimReport, runner: Runner, thread?: ThreadWorker): Promise<void> {
    const { claim, result } = report;
    const { seed, explicitOptions, signal } = this;
    const { fresh, deep, where } = this.flags;
    if (!claim.entry?.map || result.verdict !== 'refuted' || where || signal.aborted) return;
    const spec = { ...MAP_DEFAULTS, ...claim.entry.map };
    const numWorlds = spec.numWorlds * (deep ? DEEP_FACTOR : 1);
    const options = { ...explicitOptions, ...spec, numWorlds, seed, fresh, signal, runner };
    try {
      report.map = await mapOnThread(thread, claim, { ...options, store: this.claimSource.store });
    } catch (error) {
      if (!isInputError(error)) throw error;
      result.notes.push(`The map could not be drawn: ${error.message}`);
    }
  }

  private formatClaimRerun({ value: { id }, file }: Exported<AuditedClaim>, fresh = this.flags.fresh): string {
    const args = this.claimSource.isAudit ? listAuditArguments(this.claimSource, id) : ['check', file, '--only', id];
    return this.formatRerunCommand(args, { fresh, faults: this.flags.faults });
  }

  private createUnstartedReport(exported: Exported<AuditedClaim>): ClaimReport {
    const { value: claim } = exported;
    const result = createUnstartedResult(claim, this.getOptions(claim));
    return { claim, result, expected: getExpectedVerdict(claim), rerun: this.formatClaimRerun(exported), seconds: 0 };
  }

  private async checkClaim(
    { value: claim, file }: Exported<AuditedClaim>,
    runCheck: CheckFunction,
    hasStoredCounterexample: boolean,
  ): Promise<ClaimReport> {
    const { store, save, isCatalogue } = this.claimSource;
    const { fresh, prune, where } = this.flags;
    const startTime = performance.now();
    const result = await runCheck(claim, { store, save, fresh, prune, where, source: isCatalogue ? undefined : file });
    const faults = this.flags.faults ? await checkFaults(claim, runCheck) : undefined;
    // Without --fresh, a rerun would replay the counterexample that this run stored, and skip the search.
    const justStored = result.smallest?.file !== undefined && !hasStoredCounterexample;
    const rerun = this.formatClaimRerun({ value: claim, file }, fresh || justStored);
    const seconds = (performance.now() - startTime) / 1000;
    // A false claim may hold in a part of its range.
    const expected = where && result.verdict === 'held' ? 'held' : getExpectedVerdict(claim);
    return { claim, result, expected, rerun, seconds, faults };
  }
}
