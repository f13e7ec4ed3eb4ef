import type { ConstrainedWorld } from '../testing/check-context.ts';
import { type Candidate, selectLeaders, selectMostInformative } from './candidate.ts';

const LEADERS_PER_STRATUM = 4;
/** Down to δ = 1e-6 a stratum is one order of magnitude. Below that, each one doubles the exponent. */
const MAX_SINGLE_DECADE = 6;

/** Higher for a smaller δ. Undefined if the hypothesis has no positive δ. */
export function getStratum({ hypothesis }: ConstrainedWorld): number | undefined {
  if (!hypothesis.failureBudget || hypothesis.constraints.length === 0) return undefined;
  const decade = Math.ceil(-Math.log10(hypothesis.failureBudget));
  return decade <= MAX_SINGLE_DECADE ? decade : MAX_SINGLE_DECADE + Math.ceil(Math.log2(decade / MAX_SINGLE_DECADE));
}

/**
 * The best worlds of each order of magnitude of δ. A large δ shows failures first, so a single ranking would spend the
 * search and the certificates there.
 */
export class DeltaStrata {
  private readonly bestByStratum = new Map<number | undefined, Candidate[]>();
  private selectionCount = 0;

  add(candidates: readonly Candidate[]): void {
    for (const [stratum, added] of Map.groupBy(candidates, getStratum)) {
      if (stratum === undefined) continue;
      const pool = [...new Set([...(this.bestByStratum.get(stratum) ?? []), ...added])];
      // The leader may be beyond every method, and an enumerated world can be certified in its place.
      const enumerated = pool.filter(({ isEnumerated }) => isEnumerated);
      const best = [
        ...selectLeaders(pool, LEADERS_PER_STRATUM),
        ...selectMostInformative(pool, 1),
        ...selectLeaders(enumerated, 1),
      ];
      this.bestByStratum.set(stratum, [...new Set(best)]);
    }
  }

  /** Each stratum's best worlds, from the largest δ to the smallest. Empty if δ spans a single stratum. */
  listStrata(): Candidate[][] {
    const strata = [...this.bestByStratum].sort(([a = 0], [b = 0]) => a - b).map(([, best]) => best);
    return strata.length > 1 ? strata : [];
  }

  /** The best worlds of each stratum in turn, except that of the largest δ. */
  selectParents(): Candidate[] | undefined {
    const strata = this.listStrata().slice(1);
    return strata[this.selectionCount++ % strata.length];
  }
}
