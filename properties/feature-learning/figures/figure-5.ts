import { createEvaluator } from '../../../src/formula/definitions.ts';
import { figure, type Picture } from '../../../src/index.ts';
import { alpha } from '../../../src/learners/bounds/alpha.ts';
import { concavity } from '../support/lemma-10-concavity.ts';
import { createLogSpace } from './spacing.ts';

const delta = 0.05;
const STEP_COUNT = 120;
/** g(a), from the formula in the concavity claim. */
const g = createEvaluator('g_a', concavity.statement?.where);

function plotConcaveFunction(k: number, sizes: number[]): Picture {
  const curves = sizes.map((m) => {
    // The positive root of g. The other root is t = 0.
    const end = 1 - (delta / k) ** (1 / m);
    const ts = Array.from({ length: STEP_COUNT + 1 }, (_, i) => (end * i) / STEP_COUNT);
    return ts.map((t) => ({ x: t, y: g({ k, m, delta, a: t }), series: `m_l = ${m}` }));
  });
  const peaks = curves.map((curve, i) => ({
    ...curve.reduce((best, point) => (point.y > best.y ? point : best)),
    y: alpha(k, sizes[i], delta),
  }));
  return {
    title: `g(t) for k = ${k}, with its maximum α`,
    x: { label: 't' },
    y: { label: 'g(t)' },
    layers: [
      { mark: 'line', data: curves.flat() },
      { mark: 'points', data: peaks },
    ],
  };
}

function plotAlpha(binCounts: number[]): Picture {
  const data = binCounts.flatMap((k) =>
    createLogSpace(10, 1e5, 41).map((m) => ({ x: m, y: alpha(k, m, delta), series: `k = ${k}` })),
  );
  return {
    title: 'α against the number of labeled points',
    x: { label: 'labeled points mₗ', log: true },
    y: { label: 'α', log: true },
    layers: [
      { mark: 'line', data },
      { mark: 'rule', y: 1, label: 'says nothing above 1' },
    ],
  };
}

export const figure5 = figure({
  id: 'feature-learning/lemma-10/figure-5',
  title: 'Figure 5: the bound on the mass of bins without a label',
  caption:
    'Lemma 10 bounds that mass by α, the maximum of the concave function g(t) = kt − δt/(1 − t)ᵐ, where m is m_l. ' +
    'The paper’s caption gives δ = 0.05, and k = 10 for the first picture. The other values are chosen here.',
  draw: () => [plotConcaveFunction(10, [50, 100, 200]), plotAlpha([2, 10, 50, 250])],
});
