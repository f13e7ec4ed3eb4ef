import {
  type Autoencoder,
  fitPca,
  fitSpectralAutoencoder,
  fitTracelessAutoencoder,
} from '../src/learners/autoencoder/index.ts';
import { computeSquaredDistance, scaleVector } from '../src/learners/linear-algebra/vectors.ts';
import { createRng } from '../src/random/rng.ts';
import { addNoise, axes, cone, createLineShape, curve, type Shape, sphere, torus } from './autoencoder-data.ts';

/* Usage: npx tsx bench/autoencoders-versus-pca.ts. Prints the table of docs/learners-autoencoders.md. */

const POINT_COUNT = 1500;
const NOISE = 0.02;
const SEEDS = [1, 2, 3, 4, 5];

const SETTINGS: [name: string, shape: Shape, d: number, stored: number[]][] = [
  ['Twisted cubic', curve, 4, [2, 3]],
  ['Curve of degree 7', curve, 8, [3, 4, 5]],
  ['Curve of degree 11', curve, 12, [3, 5]],
  ['Cone', cone, 3, [2]],
  ['Torus', torus, 4, [3]],
  ['Axes', axes, 6, [3, 4]],
  ['8 random lines', createLineShape(8), 8, [4, 5]],
  ['12 random lines', createLineShape(12), 8, [5]],
  ['Sphere', sphere, 6, [4]],
];

/** Each learner for a code of `codeSize` numbers. The quadratic learners use one of them for sign and scale. */
const LEARNERS: Record<string, (points: number[][], codeSize: number) => Autoencoder> = {
  PCA: (points, k) => fitPca(points, { k }),
  Frobenius: (points, codeSize) => fitSpectralAutoencoder(points, { k: codeSize - 1 }),
  Spectral: (points, codeSize) => fitSpectralAutoencoder(points, { k: codeSize - 1, loss: 'spectral' }),
  Traceless: (points, codeSize) => fitTracelessAutoencoder(points, { k: codeSize - 1 }),
};

const computeMean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

function computeHoldoutErrors(shape: Shape, d: number, codeSize: number, seed: number): number[] {
  const rng = createRng(seed);
  const draw = addNoise(shape, NOISE)(d, rng);
  const [training, test] = [0, 1].map(() => {
    return Array.from({ length: POINT_COUNT }, () => scaleVector(draw(), rng.sign() * rng.real(0.5, 1)));
  });
  return Object.values(LEARNERS).map((learn) => {
    const model = learn(training, codeSize);
    return computeMean(test.map((x) => computeSquaredDistance(x, model.decode(model.encode(x)))));
  });
}

const header = ['Data', 'd', 'Stored numbers', ...Object.keys(LEARNERS)];
console.log(`| ${header.join(' | ')} |\n${'|---'.repeat(header.length)}|`);
for (const [name, shape, d, budgets] of SETTINGS) {
  for (const codeSize of budgets) {
    const runs = SEEDS.map((seed) => computeHoldoutErrors(shape, d, codeSize, seed));
    const errors = runs[0].map((_, learner) => computeMean(runs.map((run) => run[learner])));
    const cells = errors.map((error) => (error < errors[0] ? `**${error.toFixed(3)}**` : error.toFixed(3)));
    console.log(`| ${[name, d, codeSize, ...cells].join(' | ')} |`);
  }
}
