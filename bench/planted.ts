import * as fc from 'fast-check';
import { atMost, type Claim, createRng, gen, probably } from 'whp';

/* False claims whose failure rate is known in every world. The seed determines the centre of the violating region. */

export const DELTA = 0.05;

export interface Planted {
  claim: Claim<number[]>;
  rate(world: number[]): number;
}

export interface Design {
  name: string;
  /** The fraction of the space in which the failure rate exceeds δ. */
  volume: number;
  plant(seed: number): Planted;
}

const UNIT_BALL_VOLUMES: Record<number, number> = { 4: Math.PI ** 2 / 2, 6: Math.PI ** 3 / 6 };

/** `computeRate` takes the distance from the centre, scaled so that the violating region has radius 1. */
function createDesign(
  name: string,
  dimension: number,
  volume: number,
  hasMargins: boolean,
  stretch: number[],
  computeRate: (distance: number) => number,
): Design {
  const radius = (volume / UNIT_BALL_VOLUMES[dimension]) ** (1 / dimension);
  const radii = Array.from({ length: dimension }, (_, i) => radius * (stretch[i] ?? 1));
  return {
    name,
    volume,
    plant(seed) {
      const centreRng = createRng(`${name}:${seed}`);
      const centre = radii.map((r) => centreRng.real(r, 1 - r));
      const computeLevel = (world: number[]): number =>
        computeRate(Math.hypot(...world.map((x, i) => (x - centre[i]) / radii[i])));
      const claim = probably({
        id: name,
        worlds: fc.tuple(...radii.map(() => gen.real(0, 1))) as fc.Arbitrary<number[]>,
        delta: DELTA,
        prepare: computeLevel,
        // A negative level gives a failure rate of 0, but the margin still varies with the distance.
        trial: (_, rng, level) => (hasMargins ? atMost(level + rng(), 1) : rng() >= level),
      });
      return { claim, rate: (world) => Math.max(0, computeLevel(world)) };
    },
  };
}

export const DESIGNS: Design[] = [
  createDesign('pass or fail, a hill', 4, 1e-3, false, [], (d) => (4 * DELTA) / (1 + 3 * d * d)),
  createDesign('pass or fail, a steep hill', 4, 1e-3, false, [], (d) => DELTA * 3 ** (1 - d * d)),
  createDesign('pass or fail, a ridge', 4, 1e-3, false, [3, 2, 1 / 2, 1 / 3], (d) => (3 * DELTA) / (1 + 2 * d * d)),
  createDesign('pass or fail, a cliff with no failures around it', 4, 1e-3, false, [], (d) => (d < 1 ? 4 * DELTA : 0)),
  createDesign('pass or fail, a cliff on a floor of δ/2', 4, 1e-3, false, [], (d) => (d < 1 ? 4 * DELTA : DELTA / 2)),
  createDesign('margins, a cone', 6, 1e-6, true, [], (d) => DELTA + 0.2 * (1 - d)),
  createDesign('margins, a ridge', 6, 1e-6, true, [4, 2, 1, 1, 1 / 2, 1 / 4], (d) => DELTA + 0.1 * (1 - d * d)),
  createDesign(
    'margins, a cone with ripples',
    6,
    1e-6,
    true,
    [],
    (d) => DELTA + 0.15 * (1 - d) - (d > 1 ? 0.3 * Math.sin(2 * (d - 1)) ** 2 : 0),
  ),
];
