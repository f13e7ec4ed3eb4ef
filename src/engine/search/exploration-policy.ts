import type { Candidate } from './candidate.ts';
import type { Proposal } from './candidate-generator.ts';

/** Some worlds are always random, since the scores may have no gradient towards a violation. */
const RANDOM_FRACTION = { sloped: 0.25, flat: 0.8 };
/** The weight of earlier rounds is multiplied by this in each round. */
const DECAY_FACTOR = 0.9;
/** Standard errors by which mutated worlds must outscore random ones. */
const MIN_Z_SCORE = 1.5;
/** Mutation is assumed to help until this many mutated worlds have been scored. */
const MIN_MUTATED_COUNT = 48;

class DecayingMean {
  count = 0;
  private sum = 0;
  private squares = 0;

  decay(): void {
    this.count *= DECAY_FACTOR;
    this.sum *= DECAY_FACTOR;
    this.squares *= DECAY_FACTOR;
  }

  add(value: number): void {
    this.count++;
    this.sum += value;
    this.squares += value * value;
  }

  get mean(): number {
    return this.sum / this.count;
  }

  get varianceOfMean(): number {
    return Math.max(0, this.squares / this.count - this.mean ** 2) / this.count;
  }
}

/** Estimates from the initial trials whether mutation helps. Without a gradient it follows noise, and random worlds do better. */
export class ExplorationPolicy {
  private readonly mutated = new DecayingMean();
  private readonly random = new DecayingMean();

  update(candidates: readonly Candidate[], proposals: readonly Proposal[]): void {
    this.mutated.decay();
    this.random.decay();
    candidates.forEach(({ violationEstimate }, i) => {
      (proposals[i].isMutated ? this.mutated : this.random).add(Math.max(-1, violationEstimate));
    });
  }

  /** Margins always have a gradient. */
  getRandomFraction(hasMargins: boolean): number {
    const { mutated, random } = this;
    const zScore = (mutated.mean - random.mean) / Math.sqrt(mutated.varianceOfMean + random.varianceOfMean);
    return hasMargins || mutated.count < MIN_MUTATED_COUNT || zScore > MIN_Z_SCORE
      ? RANDOM_FRACTION.sloped
      : RANDOM_FRACTION.flat;
  }
}
