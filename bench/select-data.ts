import { assignCodeLabels } from '../src/learners/affine/one-hot.ts';
import { readLabeledPoints } from '../src/learners/points.ts';
import { recommend, type Summary } from '../src/learners/selection/index.ts';
import { createRng, type Rng } from '../src/random/rng.ts';

/** A distribution of points with known classes. Class -1 is background noise, whose label is random. */
export interface DataSet {
  name: string;
  rowCount: number;
  /** 0 if there is no structure to certify. */
  clusterCount: number;
  draw(rng: Rng): { point: number[]; classIndex: number };
}

type Shape = (rng: Rng) => number[];

const TWO_PI = 2 * Math.PI;
const LABEL_COUNT = 200;
const TEST_POINT_COUNT = 2000;

const createVector = (length: number, getValue: (axis: number) => number): number[] =>
  Array.from({ length }, (_, axis) => getValue(axis));
const fromPolar = (radius: number, angle: number): number[] => [radius * Math.cos(angle), radius * Math.sin(angle)];
const createBlob =
  (centre: number[], deviation = 1): Shape =>
  (rng) =>
    centre.map((x) => rng.normal(x, deviation));
const createBox =
  (...ranges: [number, number][]): Shape =>
  (rng) =>
    ranges.map(([low, high]) => rng.real(low, high));
const createRing =
  (radius: number): Shape =>
  (rng) =>
    fromPolar(rng.normal(radius, 0.05), TWO_PI * rng());

function createShell(radius: number, dimension: number): Shape {
  return (rng) => {
    const direction = createVector(dimension, () => rng.normal());
    const scale = (radius * rng.real(0.9, 1)) / Math.hypot(...direction);
    return direction.map((x) => x * scale);
  };
}

function createSpiralArm(phase: number): Shape {
  return (rng) => {
    const angle = Math.sqrt(rng.real(9, 150));
    return fromPolar(rng.normal(angle, 0.1), angle + phase);
  };
}

/** Blobs of deviation 1, at random centres that are at least 14 apart. */
function createBlobs(count: number, dimension: number): Shape[] {
  const rng = createRng(`centres:${count}:${dimension}`);
  const centres: number[][] = [];
  while (centres.length < count) {
    const centre = createVector(dimension, () => rng.real(0, 22 * count ** (1 / dimension)));
    if (centres.every((other) => Math.hypot(...other.map((x, axis) => x - centre[axis])) >= 14)) centres.push(centre);
  }
  return centres.map((centre) => createBlob(centre));
}

function createMixture(name: string, rowCount: number, shapes: Shape[], weights = shapes.map(() => 1)): DataSet {
  const draw: DataSet['draw'] = (rng) => {
    const classIndex = rng.categorical(weights);
    return { point: shapes[classIndex](rng), classIndex };
  };
  return { name, rowCount, clusterCount: shapes.length, draw };
}

function addBackground(dataSet: DataSet, fraction: number, background: Shape): DataSet {
  return {
    ...dataSet,
    name: `${dataSet.name}, with ${100 * fraction}% background`,
    draw: (rng) => (rng() < fraction ? { point: background(rng), classIndex: -1 } : dataSet.draw(rng)),
  };
}

function mapPoints(dataSet: DataSet, suffix: string, transform: (point: number[], rng: Rng) => number[]): DataSet {
  const draw: DataSet['draw'] = (rng) => {
    const { point, classIndex } = dataSet.draw(rng);
    return { point: transform(point, rng), classIndex };
  };
  return { ...dataSet, name: `${dataSet.name}, ${suffix}`, draw };
}

const createBlobSet = (count: number, dimension: number, rowCount: number, weights?: number[]): DataSet =>
  createMixture(
    `${count} ${weights ? 'uneven ' : ''}blobs in ${dimension} columns`,
    rowCount,
    createBlobs(count, dimension),
    weights,
  );

const drawMoon: Shape = (rng) => fromPolar(1, Math.PI * rng()).map((x) => rng.normal(x, 0.04));
const drawUnitRing = createRing(1);
const SQUARE_CORNERS = [0, 1, 2, 3].map((i) => [i % 2, i >> 1]);

export const CLUSTERED_SETS: DataSet[] = [
  ...[
    [2, 2, 200],
    [3, 2, 200],
    [5, 2, 500],
    [10, 2, 5000],
    [4, 2, 100_000],
    [7, 3, 210],
    [6, 3, 20_000],
    [3, 4, 300],
    [5, 5, 1000],
    [4, 6, 100_000],
    [8, 8, 3000],
    [3, 10, 200],
    [6, 10, 10_000],
  ].map(([count, dimension, rowCount]) => createBlobSet(count, dimension, rowCount)),
  createBlobSet(3, 2, 400, [80, 15, 5]),
  createBlobSet(4, 5, 2000, [90, 4, 3, 3]),
  createMixture(
    '3 dense and 5 sparse blobs',
    6500,
    [
      ...[
        [0, 0],
        [8, 9],
        [17, 0],
      ].map((centre) => createBlob(centre)),
      ...[
        [85, 15],
        [85, -15],
        [105, 0],
        [125, 15],
        [125, -15],
      ].map((centre) => createBlob(centre, 2.5)),
    ],
    [20, 20, 20, 1, 1, 1, 1, 1],
  ),
  createMixture(
    '4 nested pairs',
    2000,
    SQUARE_CORNERS.flatMap(([x, y]) => [0, 12].map((offset) => createBlob([100 * x + offset, 100 * y]))),
  ),
  createMixture(
    '3 levels of nested pairs',
    10_000,
    createVector(8, (i) => 12 * (i % 2) + 60 * (i & 2) + 200 * (i & 4)).map((x) => createBlob([x, x, x])),
  ),
  createMixture('2 tight blobs and a wide one', 900, [
    createBlob([0, 0], 0.1),
    createBlob([1.5, 0], 0.1),
    createBlob([15, 10], 2),
  ]),
  createMixture('2 rings', 300, [drawUnitRing, createRing(2.5)]),
  createMixture('3 rings', 3000, [1, 2, 3].map(createRing)),
  createMixture('2 rings', 100_000, [1, 2].map(createRing)),
  createMixture('2 linked rings', 1000, [
    (rng) => [...drawUnitRing(rng), rng.normal(0, 0.05)],
    (rng, [x, z] = drawUnitRing(rng)) => [x + 1, rng.normal(0, 0.05), z],
  ]),
  createMixture('a core in a shell', 800, [createBlob([0, 0, 0], 0.06), createShell(1, 3)]),
  createMixture('a core in a shell of 6 columns', 3000, [
    createBlob(
      createVector(6, () => 0),
      0.05,
    ),
    createShell(1, 6),
  ]),
  createMixture('2 moons', 400, [drawMoon, (rng, [x, y] = drawMoon(rng)) => [1 - x, 0.5 - y]]),
  createMixture('2 spirals', 2000, [0, Math.PI].map(createSpiralArm)),
  createMixture(
    '2 bars and a disc',
    400,
    [
      createBox([0, 4], [0, 1]),
      createBox([0.5, 1.5], [1.7, 5.5]),
      (rng) => fromPolar(Math.sqrt(rng()), TWO_PI * rng()).map((x) => x + 3.2),
    ],
    [2, 1, 1],
  ),
  createMixture('2 boxes with a narrow gap', 50_000, [createBox([0, 0.485], [0, 1]), createBox([0.515, 1], [0, 1])]),
  addBackground(createBlobSet(3, 2, 3000), 0.03, createBox([-10, 50], [-10, 50])),
  addBackground(createMixture('2 rings', 5000, [1, 2].map(createRing)), 0.01, createBox([-3, 3], [-3, 3])),
  mapPoints(createBlobSet(3, 2, 3000), 'and 2 of noise', (point, rng) => [...point, rng(), rng.normal()]),
  mapPoints(createBlobSet(3, 2, 20_000), 'rounded to integers', (point) => point.map((x) => Math.round(3 * x))),
  mapPoints(createBlobSet(3, 3, 2000), 'with a rare marker of -999', ([x, ...rest], rng) => [
    rng() < 0.007 ? -999 : x,
    ...rest,
  ]),
];

const drawLogNormal = (rng: Rng, deviation = 1): number => Math.exp(rng.normal(0, deviation));

const UNSTRUCTURED_SHAPES: Record<string, Shape> = {
  'a filled square': (rng) => [rng(), rng()],
  'a normal cloud in 3 columns': createBlob([0, 0, 0]),
  'a normal cloud in 10 columns': createBlob(createVector(10, () => 0)),
  'a correlated cloud': (rng, x = rng.normal()) => [x, rng.normal(x, 0.7)],
  'two overlapping clouds': (rng) => [rng.normal(rng.pick([0, 3.5])), rng.normal()],
  'an exponential cloud': (rng) => [rng.exponential(), rng.exponential()],
  'a log-normal cloud': (rng) => [drawLogNormal(rng), drawLogNormal(rng)],
  'a very skewed cloud': (rng) => createVector(2, () => drawLogNormal(rng, 2)),
  'a very skewed cloud in 3 columns': (rng) => createVector(3, () => drawLogNormal(rng, 2)),
  'a correlated skewed cloud': (rng, x = drawLogNormal(rng)) => [x, x * drawLogNormal(rng, 0.7)],
  'one skewed column': (rng) => [rng(), drawLogNormal(rng, 2)],
  'a Cauchy cloud': (rng) => createVector(2, () => rng.normal() / rng.normal()),
  'noise and a 0/1 column': (rng) => [rng.normal(), rng.normal(), rng.int(0, 1)],
  'noise and a rating': (rng) => [rng.normal(), rng.int(1, 5)],
  'noise and 20 irregular codes': (rng) => [rng.normal(), 100 * rng.int(1, 4) + rng.int(1, 5)],
  'noise and a marker of -999': (rng) => [rng.normal(), rng() < 0.1 ? -999 : rng.normal()],
  'noise and many zeros': (rng) => [rng.normal(), rng() < 0.4 ? 0 : rng.real(5, 10)],
  'rounded noise': (rng) => createVector(2, () => Math.round(rng.normal(0, 6))),
};

export const UNSTRUCTURED_SETS: DataSet[] = Object.entries(UNSTRUCTURED_SHAPES).flatMap(([name, shape]) =>
  [200, 2000, 30_000].map((rowCount) => ({ ...createMixture(name, rowCount, [shape]), clusterCount: 0 })),
);

/** Runs `recommend` on one sample. `risk` is that of the trained classifier on fresh points, for labels by class parity. */
export function evaluateDataSet({ name, rowCount, draw }: DataSet, seed: number): { summary: Summary; risk?: number } {
  const rng = createRng(`${name}:${rowCount}:${seed}`);
  const { summary, features } = recommend(
    Array.from({ length: rowCount }, () => draw(rng).point),
    { labels: LABEL_COUNT },
  );
  if (summary.learner !== 'cluster') return { summary };
  const [training, test] = [LABEL_COUNT, TEST_POINT_COUNT].map((length) =>
    Array.from({ length }, () => {
      const { point, classIndex } = draw(rng);
      return { code: features(point).indexOf(1), label: classIndex < 0 ? rng.int(0, 1) : classIndex % 2 };
    }),
  );
  const codes = training.map(({ code }) => code);
  const labeled = readLabeledPoints(
    codes.map((code) => [code]),
    training.map(({ label }) => label),
  );
  const { labels } = assignCodeLabels(codes, summary.parameters.k, labeled);
  return { summary, risk: test.filter(({ code, label }) => labels[code + 1] !== label).length / test.length };
}
