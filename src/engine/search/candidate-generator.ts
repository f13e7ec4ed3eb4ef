import type { Arbitrary } from 'fast-check';
import type { Claim } from '../../claim/claim.ts';
import { type ChoiceSequence, type ChoiceValues, generateFromChoices } from '../../generators/choices.ts';
import { createWorld, type World } from '../../generators/world.ts';
import type { Rng } from '../../random/rng.ts';
import { RegionSampler } from '../analysis/region-sampler.ts';
import { isInDomain, runUserCode } from '../testing/check-context.ts';
import { type Candidate, OBJECTIVES, selectBest } from './candidate.ts';
import { mutateChoices } from './mutations.ts';

export const BEST_SET_SIZE = 8;

/** Margins only approximate the failure rate, so a ranking by exact rates gets this many times their mutations. */
const EXACT_RANKING_WEIGHT = 8;

/** Attempts to generate an unseen world, before its slot is left empty. */
const MAX_ATTEMPTS = 12;
/** Attempts to draw a world in the domain, before the domain is taken to be empty. */
const MAX_DOMAIN_ATTEMPTS = 200;

export interface Proposal {
  world: World;
  /** False for a random world. */
  isMutated: boolean;
}

interface Ranking {
  score: string;
  best: Candidate[];
  /** The choices of `best`. */
  peers: ChoiceSequence[];
}

/** Proposes worlds that have not been tried: random ones, and mutations of the best so far. */
export class CandidateGenerator {
  /** How many new worlds were outside the domain. */
  rejectedCount = 0;
  private readonly seen = new Set<string>();
  private readonly claim: Claim;
  private readonly worlds: Arbitrary<unknown>;
  private readonly rng: Rng;
  private readonly regionSampler: RegionSampler | undefined;

  constructor(claim: Claim, worlds: Arbitrary<unknown>, rng: Rng) {
    this.claim = claim;
    this.worlds = worlds;
    this.rng = rng;
    this.regionSampler = claim.region && new RegionSampler(worlds, claim.region, rng);
  }

  /** May give fewer than `count` when there are few worlds left. */
  propose(count: number, parents: readonly Candidate[], randomFraction: number): Proposal[] {
    const rankings = OBJECTIVES.map((score): Ranking => {
      const best = selectBest(score, parents, BEST_SET_SIZE);
      return { score, best, peers: best.flatMap(({ world }) => world.choices ?? []) };
    });
    const usable = rankings.flatMap((ranking) => {
      const isExact = ranking.score === 'violationLowerBound' && ranking.best[0]?.statistics.exactRate !== undefined;
      return ranking.best.length > 0 ? Array<typeof ranking>(isExact ? EXACT_RANKING_WEIGHT : 1).fill(ranking) : [];
    });
    const proposed: Proposal[] = [];
    for (let slot = 0; slot < count; slot++) {
      const shouldMutate = usable.length > 0 && this.rng() >= randomFraction;
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const isMutated = shouldMutate && attempt < MAX_ATTEMPTS / 2;
        const world = this.generateWorld(isMutated ? this.rng.pick(usable) : undefined);
        if (!this.markSeen(world)) continue;
        if (!isInDomain(this.claim, world)) {
          this.rejectedCount++;
          continue;
        }
        proposed.push({ world, isMutated });
        break;
      }
    }
    return proposed;
  }

  private mutateParent({ score, best, peers }: Ranking): ChoiceValues {
    const { worlds, rng } = this;
    const { world, statistics, isEnumerated } = best[Math.floor(best.length * rng() ** 2)];
    if (!world.choices?.values.length) return [];
    return mutateChoices({
      worlds,
      parent: world.choices,
      peers,
      isEnumerated: isEnumerated && score === 'violationLowerBound',
      hasLowNoise: score !== 'violationLowerBound' || statistics.exactRate !== undefined,
      rng,
    });
  }

  /** A mutation of one of `parents`, or else a random world. */
  private generateWorld(parents?: Ranking): World {
    return runUserCode(undefined, () => {
      const values = parents ? this.mutateParent(parents) : (this.regionSampler?.drawChoices() ?? []);
      return createWorld(generateFromChoices(this.worlds, values, this.rng));
    });
  }

  /** An independent random world in the domain, whether or not it has been seen. */
  drawRandomWorld(): World | undefined {
    for (let attempt = 0; attempt < MAX_DOMAIN_ATTEMPTS; attempt++) {
      const world = this.generateWorld();
      if (isInDomain(this.claim, world)) return world;
    }
    return undefined;
  }

  /** Returns false if `world` had been seen already. */
  markSeen({ key }: World): boolean {
    const { size } = this.seen;
    this.seen.add(key);
    return this.seen.size > size;
  }
}
