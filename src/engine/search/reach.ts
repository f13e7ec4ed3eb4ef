import type { Options } from '../../claim/options.ts';
import { formatNumber, formatPercent } from '../../common/format.ts';
import type { Candidate } from './candidate.ts';

/** The worlds that estimate how many of those beyond sampling another method certifies. */
const PROBE_COUNT = 16;

/** Counts the random worlds whose δ is too small for sampling to certify within `maxTrials`. */
export class ReachSurvey {
  private worldCount = 0;
  private beyondSamplingCount = 0;
  private readonly probes: Candidate[] = [];
  /** A pass by sampling takes at least log(1 / miss) / δ trials. */
  private readonly minSampledDelta: number;

  constructor({ miss, maxTrials }: Options) {
    this.minSampledDelta = -Math.log(miss) / maxTrials;
  }

  /** `candidates` must be independent draws from the generator. */
  add(candidates: readonly Candidate[]): void {
    for (const candidate of candidates) {
      const { failureBudget } = candidate.hypothesis;
      this.worldCount++;
      if (!failureBudget || failureBudget >= this.minSampledDelta) continue;
      if (this.beyondSamplingCount++ < PROBE_COUNT) this.probes.push(candidate);
    }
  }

  /** The worlds to test by the other methods. Empty unless most worlds are beyond sampling. */
  listProbes(): readonly Candidate[] {
    return this.beyondSamplingCount > this.worldCount / 2 ? this.probes : [];
  }

  /** Why a pass is not earned, if that is so when `openCount` of the probes stay undecided. */
  describeShortfall(openCount: number): string | undefined {
    const unreachedCount = (this.beyondSamplingCount * openCount) / this.probes.length;
    if (!(unreachedCount > this.worldCount / 2)) return undefined;
    const fraction = formatPercent(unreachedCount, this.worldCount);
    const delta = formatNumber(this.minSampledDelta, 2);
    return `no method can certify about ${fraction} of the generated worlds, as sampling needs δ ≥ ${delta} within maxTrials`;
  }
}
