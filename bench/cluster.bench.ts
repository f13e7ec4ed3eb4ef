import { findClusters, fitAffine } from '../src/learners/cluster/index.ts';
import { createRng, type Rng } from '../src/random/rng.ts';
import { measureCpuTime, measurePeer, type Row, type Suite } from './harness.ts';

type Sampler = (rng: Rng) => { point: number[]; label: number };

const drawRingPoint: Sampler = (rng) => {
  const label = rng.int(0, 1);
  const [radius, angle] = [(label ? 0.15 : 0.4) + rng.real(-0.03, 0.03), rng.real(0, 2 * Math.PI)];
  return { point: [0.5 + radius * Math.cos(angle), 0.5 + radius * Math.sin(angle)], label };
};
const createUniformSampler =
  (n: number): Sampler =>
  (rng) => ({ point: Array.from({ length: n }, rng), label: rng.int(0, 1) });
const drawOverlappingNormal: Sampler = (rng) => {
  const label = rng.int(0, 1);
  return { point: [rng.normal(label), rng.normal(label / 2)], label };
};
const drawLatticePoint: Sampler = (rng) => ({ point: [rng.int(0, 12) / 12, rng.int(0, 12) / 12], label: 0 });
const createBlobSampler =
  (n: number): Sampler =>
  (rng) => {
    const label = rng.int(0, 1);
    return {
      point: Array.from({ length: n }, () => Math.min(1, Math.max(0, rng.normal(0.3 + 0.4 * label, 0.05)))),
      label,
    };
  };

/** The peer converts its input to NumPy arrays before timing starts, so our input is packed beforehand too. */
function createInput(draw: Sampler, size: number) {
  const rng = createRng(size);
  const rows = Array.from({ length: size }, () => draw(rng));
  const points = rows.map(({ point }) => point);
  const packed = { dimension: points[0].length, coordinates: Float64Array.from(points.flat()) };
  return { points, packed, labels: rows.map(({ label }) => label) };
}

const formatSize = (size: number): string => size.toLocaleString('en');

async function measureClustering(
  name: string,
  draw: Sampler,
  size: number,
  side: number,
  peerTask: string | null = 'components',
): Promise<Row> {
  const { points, packed } = createInput(draw, size);
  const { ms, result } = await measureCpuTime(() => findClusters(packed, { s: side }));
  const row: Row = { task: `Algorithm 2, ${name}, s = ${side}, ${formatSize(size)} points`, ours: ms, unit: 'ms' };
  if (peerTask === null) return { ...row, note: `k = ${result.k}; too many edges for SciPy to list` };
  const peer = measurePeer(peerTask, { points, radius: result.gamma });
  return { ...row, peer: peer.ms, goal: 2, agree: peer.result === result.k };
}

async function measureHalfplaneFit(name: string, draw: Sampler, size: number, goal?: number): Promise<Row> {
  const { points, packed, labels } = createInput(draw, size);
  const { ms, result } = await measureCpuTime(() => fitAffine(packed, labels));
  const row: Row = { task: `Exact halfplane, ${name}, ${formatSize(size)} points`, ours: ms, unit: 'ms' };
  if (goal === undefined) return row;
  const peer = measurePeer('halfplane', { points, labels });
  return { ...row, peer: peer.ms, goal, agree: peer.result === result.errors };
}

const suite: Suite = async function* () {
  for (const size of [1e4, 1e5, 1e6]) yield await measureClustering('two rings', drawRingPoint, size, 0.05);
  for (const size of [1e4, 1e5, 1e6]) yield await measureClustering('uniform', createUniformSampler(2), size, 0.1);
  yield await measureClustering('uniform', createUniformSampler(2), 1e4, 0.008);
  yield await measureClustering('repeats', drawLatticePoint, 1e5, 0.05);
  yield await measureClustering('two blobs in n = 10', createBlobSampler(10), 1e5, 0.1, null);
  yield await measureClustering('uniform in n = 10', createUniformSampler(10), 1e5, 0.1, 'sparse-graph');

  const shapes = {
    'two rings': drawRingPoint,
    'overlapping normals': drawOverlappingNormal,
    'coin-flip labels': createUniformSampler(2),
  };
  for (const [name, draw] of Object.entries(shapes)) {
    yield await measureHalfplaneFit(name, draw, 100, 2);
    yield await measureHalfplaneFit(name, draw, 1000, 2);
    const tenThousand = await measureHalfplaneFit(name, draw, 1e4, 20);
    yield tenThousand;
    const row = await measureHalfplaneFit(name, draw, 1e5);
    yield {
      ...row,
      peer: 20 * tenThousand.ours,
      goal: 1,
      note: 'the peer column is 20 times our time for 10,000 points',
    };
  }
};

export default suite;
