import type { Arbitrary } from 'fast-check';
import type { Region } from '../../claim/claim.ts';
import { type ChoiceValues, type Generated, generateFromChoices } from '../../generators/choices.ts';
import { createWorld } from '../../generators/world.ts';
import type { Rng } from '../../random/rng.ts';
import { mutateChoices } from '../search/mutations.ts';

/** Independent draws for each sample, before the random walk is used. */
const REJECTION_ATTEMPTS = 8;
/** The walk makes this many moves inside the region between two samples, within `MAX_STEPS_PER_SAMPLE` steps. */
const MOVES_PER_SAMPLE = 4;
const MAX_STEPS_PER_SAMPLE = 64;
/** The walk restarts after this many samples, so that it reaches other components of the region. */
const SAMPLES_PER_WALK = 32;
/** After this many consecutive samples without a new world in the region, it is assumed to have no more. */
const MAX_CONSECUTIVE_MISSES = 8 * SAMPLES_PER_WALK;
/** A region with this many worlds is assumed to have more. */
const MAX_RECORDED_WORLDS = 512;

interface Position extends Generated<unknown> {
  distance: number;
}

/** Draws worlds in a region that may be too small for rejection sampling, by a random walk that never moves away from it. */
export class RegionSampler {
  private position: Position | undefined;
  private walkLength = 0;
  private missCount = 0;
  private readonly foundChoices = new Map<string, ChoiceValues>();
  private readonly worlds: Arbitrary<unknown>;
  private readonly region: Region;
  private readonly rng: Rng;

  constructor(worlds: Arbitrary<unknown>, region: Region, rng: Rng) {
    this.worlds = worlds;
    this.region = region;
    this.rng = rng;
  }

  /** The choices of a world that is probably in the region. The caller must test it. */
  drawChoices(): ChoiceValues {
    if (this.missCount > MAX_CONSECUTIVE_MISSES) return this.drawFoundChoices();
    let sample = this.generatePosition([]);
    for (let i = 1; i < REJECTION_ATTEMPTS && sample.distance > 0; i++) sample = this.generatePosition([]);
    if (sample.distance > 0) {
      if (this.walkLength++ % SAMPLES_PER_WALK === 0) this.position = sample;
      sample = this.position = this.advanceWalk(this.position as Position);
    }
    const { values } = sample.choices;
    this.missCount = sample.distance === 0 && this.recordFoundWorld(sample, values) ? 0 : this.missCount + 1;
    return values;
  }

  /** Returns false if the world is known to have been found before. */
  private recordFoundWorld(sample: Position, values: ChoiceValues): boolean {
    const { size } = this.foundChoices;
    return size === MAX_RECORDED_WORLDS || this.foundChoices.set(createWorld(sample).key, values).size > size;
  }

  private drawFoundChoices(): ChoiceValues {
    return this.foundChoices.size > 0 ? this.rng.pick([...this.foundChoices.values()]) : [];
  }

  private advanceWalk(start: Position): Position {
    const { worlds, rng } = this;
    let position = start;
    for (let step = 0, moveCount = 0; step < MAX_STEPS_PER_SAMPLE && moveCount < MOVES_PER_SAMPLE; step++) {
      if (position.choices.values.length === 0) break;
      const values = mutateChoices({ worlds, parent: position.choices, peers: [], hasLowNoise: true, rng });
      const next = this.generatePosition(values);
      if (next.distance <= position.distance) position = next;
      if (next.distance === 0) moveCount++;
    }
    return position;
  }

  private generatePosition(values: ChoiceValues): Position {
    const generated = generateFromChoices(this.worlds, values, this.rng);
    return { ...generated, distance: this.region.computeDistance(generated.value) };
  }
}
