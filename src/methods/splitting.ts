import type { DrawSource } from '../random/draw-source.ts';
import { SeededSource } from '../random/seeded-source.ts';
import { LatentDraws } from './latent-draws.ts';
import type { MethodRun, TrialSequence } from './method.ts';

/** The event that a trial's score is at least `threshold`, and the moves within it. */
export interface Level {
  threshold: number;
  stepSize: number;
  moveCount: number;
}

export interface SplittingRequest {
  name: 'splitting';
  particleCount: number;
  /** With fixed levels, the estimates are unbiased. Without them, this is a pilot run, which chooses its own. */
  levels?: readonly Level[];
  /** A pilot run adds no level once the last one has a probability below this. */
  minRate: number;
}

export interface SplittingResult {
  /** The estimate of the failure rate. */
  failureRate: number;
  /** The estimated probability of the last level, which contains every failure. */
  lastLevelRate: number;
  levels: readonly Level[];
  /**
   * Why a pilot run ended: enough particles fail, the last level is below `minRate`, the score stopped rising, or no
   * trial gave a margin.
   */
  ending: 'failures' | 'minRate' | 'plateau' | 'noMargin';
}

/** A trial's latent vector, and its excess. The score of a failure is Infinity. */
interface Particle {
  vector: readonly number[];
  score: number;
}

/** A pilot run moves the particles of a level until each has changed its score about once, within these limits. */
const MOVE_COUNT = { min: 3, max: 16 };
/** A pilot run places each level so that this fraction of the particles reaches it. */
const SURVIVAL_FRACTION = 1 / 4;
const TARGET_ACCEPTANCE_RATE = 0.35;
/** A pilot run makes this many more moves while all particles have the same score. */
const MAX_PLATEAU_MOVES = 20;

/** Multilevel splitting with a fixed number of particles (subset simulation; Au and Beck, 2001). */
class Splitting {
  readonly draws: LatentDraws;
  private particles: Particle[];
  /** The estimated probability of the current level. */
  private rate = 1;
  private readonly source: DrawSource;

  constructor(particleCount: number, source: DrawSource) {
    this.source = source;
    this.draws = new LatentDraws(source);
    this.particles = Array.from({ length: particleCount }, () => ({ vector: [], score: -Infinity }));
  }

  /** The product of the surviving fractions is unbiased, however badly the moves mix (Del Moral, 2004). */
  *runFixedLevels(levels: readonly Level[]): TrialSequence<SplittingResult> {
    yield* this.moveParticles(-Infinity, 1);
    for (const { threshold, stepSize, moveCount } of levels) {
      this.resample(threshold);
      if (this.rate === 0) break;
      for (let move = 0; move < moveCount; move++) yield* this.moveParticles(threshold, stepSize);
    }
    return this.createResult(levels, 'failures');
  }

  *runPilot(minRate: number): TrialSequence<SplittingResult> {
    const levels: Level[] = [];
    let level: Level = { threshold: -Infinity, stepSize: 1, moveCount: 0 };
    yield* this.moveParticles(level.threshold, level.stepSize);
    for (let plateauMoveCount = 0; this.rate >= minRate;) {
      const threshold = this.chooseThreshold();
      if (threshold === Infinity) return this.createResult(levels, 'failures');
      if (threshold === undefined) {
        if (this.particles[0].score === -Infinity) return this.createResult(levels, 'noMargin');
        if (plateauMoveCount++ === MAX_PLATEAU_MOVES) return this.createResult(levels, 'plateau');
        yield* this.moveParticles(level.threshold, level.stepSize);
        continue;
      }
      plateauMoveCount = 0;
      level = { threshold, stepSize: level.stepSize, moveCount: 0 };
      levels.push(level);
      this.resample(threshold);
      for (let changes = 0; level.moveCount < (changes < 1 ? MOVE_COUNT.max : MOVE_COUNT.min); level.moveCount++) {
        const { acceptanceRate, changeRate } = yield* this.moveParticles(threshold, level.stepSize);
        changes += changeRate;
        level.stepSize = Math.min(1, level.stepSize * Math.exp(acceptanceRate - TARGET_ACCEPTANCE_RATE));
      }
    }
    return this.createResult(levels, 'minRate');
  }

  /** The next level's threshold. It is undefined if all scores are equal and none is a failure. */
  private chooseThreshold(): number | undefined {
    const scores = Float64Array.from(this.particles, ({ score }) => score).sort();
    const quantile = scores[Math.floor((1 - SURVIVAL_FRACTION) * scores.length)];
    if (quantile === Infinity) return quantile;
    // With ties at the quantile, a level that most particles reach would make little progress.
    const isTied = quantile === scores[Math.floor((1 - 2 * SURVIVAL_FRACTION) * scores.length)];
    const higher = isTied ? scores.find((score) => score > quantile) : undefined;
    return higher ?? (quantile > scores[0] ? quantile : undefined);
  }

  /** Replaces the particles with copies of those that reach `threshold`, each of which is equally likely. */
  private resample(threshold: number): void {
    const { particles } = this;
    const survivors = particles.filter(({ score }) => score >= threshold);
    this.rate *= survivors.length / particles.length;
    if (survivors.length === 0) return;
    const offset = this.source.drawIndex(survivors.length);
    this.particles = particles.map((_, index) => survivors[(offset + index) % survivors.length]);
  }

  /** One Metropolis step for each particle, within the level.  */
  private *moveParticles(
    threshold: number,
    stepSize: number,
  ): TrialSequence<{ acceptanceRate: number; changeRate: number }> {
    const { particles, draws } = this;
    let [acceptedCount, changedCount] = [0, 0];
    for (let index = 0; index < particles.length; index++) {
      draws.startMove(particles[index].vector, stepSize);
      const { hasFailed, excess } = yield 'controlled';
      const score = hasFailed ? Infinity : excess;
      if (score < threshold) continue;
      if (score !== particles[index].score || hasFailed) changedCount++;
      particles[index] = { vector: draws.vector, score };
      acceptedCount++;
    }
    return { acceptanceRate: acceptedCount / particles.length, changeRate: changedCount / particles.length };
  }

  private createResult(levels: readonly Level[], ending: SplittingResult['ending']): SplittingResult {
    const { particles, rate } = this;
    const failureCount = particles.filter(({ score }) => score === Infinity).length;
    return { failureRate: (rate * failureCount) / particles.length, lastLevelRate: rate, levels, ending };
  }
}

/** The most trials of a run with fixed levels. */
export function countSplittingTrials(particleCount: number, levels: readonly Level[]): number {
  return particleCount * levels.reduce((sum, { moveCount }) => sum + moveCount, 1);
}

export function startSplitting(
  { particleCount, levels, minRate }: SplittingRequest,
  stream: string,
): MethodRun<SplittingResult> {
  const splitting = new Splitting(particleCount, new SeededSource(stream));
  return { rng: splitting.draws.rng, trials: levels ? splitting.runFixedLevels(levels) : splitting.runPilot(minRate) };
}
