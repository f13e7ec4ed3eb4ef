import type { Matrix } from 'ml-matrix';
import { computeErrorUpToSign } from '../../../oracles/autoencoders/matrices.ts';
import { computeOfflineOptimum } from '../../../oracles/autoencoders/offline-optimum.ts';
import { type Atoms, computeRisk } from '../../../oracles/autoencoders/risks.ts';
import { figure, type Picture, type Rng } from '../../../src/index.ts';
import { computeTracelessLift, lift } from '../../../src/learners/autoencoder/lift.ts';
import { computePcaRisks } from './pca-trials.ts';
import { computePrincipalProjector, computeRelaxedRisk, trainLearner } from './training.ts';

export interface Curve {
  name: string;
  /** The mean excess risk at each sample size. */
  points: { x: number; y: number }[];
}

function measureCurve(
  name: string,
  sizes: number[],
  runCount: number,
  sampleExcessRisk: (size: number) => number,
): Curve {
  const computeMean = (size: number): number =>
    Array.from({ length: runCount }, () => sampleExcessRisk(size)).reduce((a, b) => a + b) / runCount;
  return { name, points: sizes.map((size) => ({ x: size, y: computeMean(size) })) };
}

/** The least-squares slope on logarithmic axes. */
export function fitExponent({ points }: Curve): number {
  const logs = points.map(({ x, y }) => [Math.log(x), Math.log(y)]);
  const meanLogSize = logs.reduce((sum, [x]) => sum + x, 0) / logs.length;
  const computeMoment = (axis: number): number =>
    logs.reduce((sum, point) => sum + (point[0] - meanLogSize) * point[axis], 0);
  return computeMoment(1) / computeMoment(0);
}

function plotCurves(curves: Curve[], claimedExponent: number, sizeName: string): Picture[] {
  const formatExponent = (value: number): string => value.toFixed(2).replace('-', '−');
  const data = curves.flatMap((curve) => {
    return curve.points.map((point) => ({
      ...point,
      series: `${curve.name}: fitted ${formatExponent(fitExponent(curve))}`,
    }));
  });
  // Only the slope is claimed, so the guide line starts at an arbitrary height above the curves.
  const [start] = curves[0].points;
  const height = 2 * Math.max(...curves.map(({ points }) => points[0].y));
  const series = `claimed ${formatExponent(claimedExponent)}`;
  const guide = curves[0].points.map(({ x }) => ({ x, y: height * (x / start.x) ** claimedExponent, series }));
  return [
    {
      x: { label: `sample size ${sizeName}`, log: true },
      y: { label: 'mean excess risk', log: true },
      layers: [
        { mark: 'line', data },
        { mark: 'line', data: guide, dashed: true },
      ],
    },
  ];
}

function createUnitAtoms(degrees: number[], masses: number[]): Atoms {
  return {
    points: degrees.map((angle) => [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)]),
    masses,
  };
}

const THREE_LINES = createUnitAtoms([0, 60, 120], [0.15, 0.7, 0.15]);

/** Two axes whose masses differ by 1/√m, about the smallest difference detectable from m points. */
function createNearTieAtoms(m: number): Atoms {
  return createUnitAtoms([0, 90], [(1 + m ** -0.5) / 2, (1 - m ** -0.5) / 2]);
}

/** The curves of the sample minimiser, on the points themselves or on their lifts. */
export function measurePcaCurves(rng: Rng, features: (x: number[]) => number[] = (x) => x): Curve[] {
  const sampleExcessRisk = ({ points, masses }: Atoms, m: number): number => {
    const { LD_hat, LD_star } = computePcaRisks(
      { points: points.map(features), masses, k: 1 },
      rng.multinomial(m, masses),
    );
    return LD_hat - LD_star;
  };
  const sizes = [1e2, 1e3, 1e4, 1e5, 1e6];
  return [
    measureCurve('a near tie for each m', sizes, 1000, (m) => sampleExcessRisk(createNearTieAtoms(m), m)),
    measureCurve('three fixed lines', sizes, 1000, (m) => sampleExcessRisk(THREE_LINES, m)),
  ];
}

export function measureDescentCurves(rng: Rng): Curve[] {
  const world = { ...THREE_LINES, d: 2, k: 1, loss: 'frobenius' } as const;
  const minRisk = computeOfflineOptimum(world, world.k, world.loss).high;
  const sizes = [30, 100, 300, 1000, 3000, 10_000];
  const trainMatrix = (T: number): Matrix => trainLearner({ ...world, T }, rng).average;
  const computeError = (D: Matrix): number => computeRisk(world, (x) => computeErrorUpToSign(D, x));
  const witnessError = computeError(computePrincipalProjector(world, computeTracelessLift));
  return [
    measureCurve('relaxed loss', sizes, 20, (T) => computeRelaxedRisk(world, trainMatrix(T)) - minRisk),
    measureCurve('squared error', sizes, 10, (T) => computeError(trainMatrix(T)) - witnessError),
  ];
}

export const pcaFigure = figure({
  id: 'autoencoders/theorem-2.1/learning-curve',
  title: 'Learning curves for Theorem 2.1',
  caption:
    'The excess squared error of PCA with d = 2 and k = 1, as a mean of 1,000 samples. The claimed rate is that of ' +
    'the worst case: it is met by distributions that come closer to a tie as m grows. A fixed one is learned faster.',
  draw: (rng) => plotCurves(measurePcaCurves(rng), -1 / 2, 'm'),
});

export const liftedFigure = figure({
  id: 'autoencoders/theorem-3.1/learning-curve',
  title: 'Learning curves for Theorem 3.1',
  caption:
    'The excess Frobenius loss of the best projector on lifts for the sample, with d = 2 and k = 1, as a mean of ' +
    '1,000 samples. A sample complexity in 1/ε² is an exponent of −1/2. Curves cannot decide a claim without constants.',
  draw: (rng) => plotCurves(measurePcaCurves(rng, lift), -1 / 2, 'm'),
});

export const descentFigure = figure({
  id: 'autoencoders/theorem-3.2/learning-curve',
  title: 'Learning curves for Theorem 3.2',
  caption:
    'Gradient descent on three lines in the plane, with k = 1 and the Frobenius loss. A sample complexity in 1/ε⁴ is ' +
    'an exponent of −1/4. The relaxed loss is measured above the best matrix in the ball, and the squared ' +
    'reconstruction error, up to sign, above one member of H.',
  draw: (rng) => plotCurves(measureDescentCurves(rng), -1 / 4, 'T'),
});
