import { computePcaRademacher } from '../oracles/autoencoders/rademacher.ts';
import { OnlineDescent } from '../src/learners/autoencoder/index.ts';
import { createRng } from '../src/random/rng.ts';
import { addNoise, axes, createLineShape, curve, type Shape, sphere } from './autoencoder-data.ts';
import { measureCpuTime, measurePeer, type Row, type Suite } from './harness.ts';

const SHAPES = {
  sphere,
  axes,
  '6 noisy lines': addNoise(createLineShape(6), 0.02),
  'noisy curve': addNoise(curve, 0.02),
} satisfies Record<string, Shape>;

type Case = [shape: keyof typeof SHAPES, d: number, size: number, k: number];

const TASKS = {
  rademacher: (points: number[][], k: number): number => computePcaRademacher(points, k, 'exactly').low,
  ogd(points: number[][], k: number): number {
    const descent = new OnlineDescent(points[0].length, { k });
    const total = points.reduce((sum, x) => sum + descent.step(x), 0);
    descent.average();
    return total;
  },
};

async function compareWithPeer(task: keyof typeof TASKS, title: string, [shape, d, size, k]: Case): Promise<Row> {
  const points = Array.from({ length: size }, SHAPES[shape](d, createRng(`${shape}:${d}`)));
  const ours = await measureCpuTime(() => TASKS[task](points, k));
  const peer = measurePeer(task, { points, k });
  return {
    task: `${title}, ${shape}, d = ${d}, k = ${k}, ${size.toLocaleString('en')} points`,
    ours: ours.ms,
    peer: peer.ms,
    unit: 'ms',
    goal: 2,
    agree: Math.abs(ours.result - peer.result) <= 1e-9 * peer.result,
  };
}

const RADEMACHER_CASES: Case[] = [
  ['sphere', 4, 16, 2],
  ['sphere', 8, 16, 3],
  ['6 noisy lines', 8, 16, 1],
  ['axes', 8, 16, 3],
  ['sphere', 16, 14, 3],
];

const DESCENT_CASES: Case[] = [
  ...[4, 8, 12].flatMap((d): Case[] => [
    ['sphere', d, 400, 3],
    ['sphere', d, 2000, 3],
    ['6 noisy lines', d, 2000, 3],
  ]),
  ['noisy curve', 12, 2000, 3],
  ['axes', 12, 2000, 3],
  ['sphere', 4, 2000, 10],
  ['sphere', 20, 400, 3],
];

const suite: Suite = async function* () {
  for (const testCase of RADEMACHER_CASES)
    yield await compareWithPeer('rademacher', 'Exact Rademacher complexity of PCA', testCase);
  for (const testCase of DESCENT_CASES) yield await compareWithPeer('ogd', 'Gradient descent', testCase);
};

export default suite;
