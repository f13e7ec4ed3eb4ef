import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { searchPathAsPrinted } from '../oracles/manifold/literal-search.ts';
import { computeCubeCentres, createGrid, SHAPES, SIDE } from '../oracles/manifold/test-shapes.ts';
import { findCurve, nearestNeighbour } from '../src/learners/manifold/index.ts';
import { createRng, type Rng } from '../src/random/rng.ts';
import { createTempDirectory, measureCpuTime, type Row, runPython, type Timed } from './harness.ts';

const SIZE = 100_000;

type Sampler = (rng: Rng) => number[];

const createUniformSampler =
  (dimension: number): Sampler =>
  (rng) =>
    Array.from({ length: dimension }, rng);
const drawSinePoint: Sampler = (rng) => {
  const t = rng();
  return [t, 0.5 + 0.4 * Math.sin(12 * t) + 0.02 * rng()];
};
const drawArcLength: Sampler = (rng) => [rng.int(0, 999) * 0.01];

/** The samplers of the labeled points and of the queries. */
const DISTRIBUTIONS: Record<string, [Sampler, Sampler]> = {
  'on a line': [createUniformSampler(1), createUniformSampler(1)],
  'on 1,000 repeated features': [drawArcLength, drawArcLength],
  'in the square': [createUniformSampler(2), createUniformSampler(2)],
  'on a river': [drawSinePoint, drawSinePoint],
  'on a river, queried from the land': [drawSinePoint, createUniformSampler(2)],
  'in 6 dimensions': [createUniformSampler(6), createUniformSampler(6)],
};

function measureNearestPeer(dimension: number, data: Float64Array): Timed<number> {
  using directory = createTempDirectory();
  writeFileSync(join(directory.path, 'data'), data);
  const { seconds, result } = JSON.parse(
    runPython('nearest.py', `${dimension}`, `${SIZE}`, join(directory.path, 'data')),
  );
  return { ms: seconds * 1000, result };
}

async function compareNearestNeighbour(name: string, [drawPoint, drawQuery]: [Sampler, Sampler]): Promise<Row> {
  const rng = createRng(name);
  const labels = Array.from({ length: SIZE }, () => rng.int(0, 1));
  const coordinates = Float64Array.from(labels.flatMap(() => drawPoint(rng)));
  const queries = labels.map(() => drawQuery(rng));
  const dimension = queries[0].length;
  const ours = await measureCpuTime(() => {
    const classify = nearestNeighbour({ dimension, coordinates }, labels);
    let positiveCount = 0;
    for (const query of queries) positiveCount += classify(query);
    return positiveCount;
  });
  const peer = measureNearestPeer(dimension, Float64Array.from([...labels, ...coordinates, ...queries.flat()]));
  return {
    task: `1-nearest-neighbour, 10⁵ points and queries ${name}`,
    ...{ ours: ours.ms, peer: peer.ms, unit: 'ms', goal: 2, agree: ours.result === peer.result },
    note: dimension === 1 ? 'NumPy sort and search' : 'SciPy cKDTree',
  };
}

async function comparePrintedSearch(): Promise<Row> {
  const cubes = createGrid([4, 4]).filter(([x, y]) => x + y > 0 && x + y < 6);
  const ours = await measureCpuTime(
    () => findCurve(computeCubeCentres(cubes), { s: SIDE, gamma: 13.2 * SIDE }).outcome,
  );
  const peer = await measureCpuTime(() => (searchPathAsPrinted(cubes, 13.2) ? 'passed' : 'failed'));
  return {
    task: 'Algorithm 3 rules out a curve through 14 cubes',
    ...{ ours: ours.ms, peer: peer.ms, unit: 'ms', agree: ours.result === peer.result },
    note: 'the search as printed',
  };
}

export default async function* manifold(): AsyncIterable<Row> {
  yield await comparePrintedSearch();
  for (const [name, cubes] of Object.entries(SHAPES)) {
    const points = computeCubeCentres(cubes());
    const { ms, result } = await measureCpuTime(() => findCurve(points, { s: SIDE, gamma: Infinity }));
    yield { task: `Algorithm 3 on ${name}`, ours: ms, unit: 'ms', note: `${result.cubes} cubes, ${result.outcome}` };
  }
  for (const [name, draws] of Object.entries(DISTRIBUTIONS)) yield await compareNearestNeighbour(name, draws);
}
