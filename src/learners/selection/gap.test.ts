import { expect, it } from 'vitest';
import { evaluateBound } from '../bounds/named-bounds.ts';
import { readPoints } from '../points.ts';
import { clusterBound } from './dictionary.ts';
import { computeRawRisk } from './gap.ts';

/** A planar ring around a central point. The two are not linearly separable. */
function createRingAndCore(rowCount, dimension) {
  const coordinates = new Float64Array(rowCount * dimension).fill(0.5);
  for (let row = 0; row < rowCount / 2; row++) {
    const angle = (4 * Math.PI * row) / rowCount;
    coordinates.set([0.5 + 0.3 * Math.cos(angle), 0.5 + 0.3 * Math.sin(angle)], row * dimension);
  }
  return { dimension, coordinates };
}

function computeRisk(rowCount, n, delta) {
  const points = createRingAndCore(rowCount, n);
  const { structure } = clusterBound({ s: 0.2 / Math.sqrt(n) }).test(readPoints(points));
  return computeRawRisk({ raw: points, unit: points }, structure, { m_u: rowCount, m_l: 1, delta });
}

it('gives no lower bound from n rows or fewer, even where the printed formula is positive', () => {
  expect(
    evaluateBound('cluster-eps-min', { beta: 0.1, n: 276, m_u: 50, delta: 0.0648 }, { printed: true }),
  ).toBeGreaterThan(0);
  expect(computeRisk(50, 276, 0.0648)).toMatch(/the rows are too few/);
  expect(computeRisk(50, 50, 0.05)).toMatch(/the rows are too few/);
  expect(computeRisk(50, 49, 0.05)).toMatch(/to rule out chance/);
});
