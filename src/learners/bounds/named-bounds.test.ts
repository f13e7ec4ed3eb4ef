import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { evaluateBound, sizeNeeded } from './named-bounds.ts';

const reference = JSON.parse(readFileSync('test/reference/feature-learning.json', 'utf8'));
const PARAMETER_ALIASES = { mu: 'm_u', ml: 'm_l', epsB: 'eps_B' };
const OUTPUTS = ['value', 'alpha', 't', 'ceil_repair', 'epsMin', 'epsMaxZ', 'gap', 'gap_printed_mu'];

function parseParameters(row) {
  const inputs = Object.entries(row).filter(([key]) => !OUTPUTS.includes(key));
  const parseFraction = (text) =>
    String(text)
      .split('/')
      .map(Number)
      .reduce((numerator, denominator) => numerator / denominator);
  return Object.fromEntries(inputs.map(([key, value]) => [PARAMETER_ALIASES[key] ?? key, parseFraction(value)]));
}

const listFigureRows = ({ params, points }) => points.map((point) => ({ ...params, ...point }));
const printed = { printed: true };

describe('evaluateBound', () => {
  it.each([
    ['alpha', reference.alpha, 'alpha', {}],
    ['cluster-eps-a', reference.epsA_cluster, 'value', printed],
    ['cluster-eps-a', reference.epsA_cluster, 'ceil_repair', {}],
    ['manifold-eps-a', reference.epsA_manifold, 'value', printed],
    ['cluster-eps-min', reference.epsMin, 'value', {}],
    ['cluster-risk', reference.epsMaxZ_cluster, 'value', {}],
    ['manifold-risk', reference.epsMaxZ_manifold, 'value', printed],
    ['manifold-risk', listFigureRows(reference.figure7_left), 'epsMaxZ', printed],
    ['cluster-gap', listFigureRows(reference.figure7_right), 'gap', {}],
    ['cluster-gap', listFigureRows(reference.figure7_right), 'gap_printed_mu', printed],
  ])('%s matches the reference values (%#)', (name, rows, field, options) => {
    for (const row of rows) {
      const expected = Number(row[field]);
      const error = Math.abs(evaluateBound(name, parseParameters(row), options) - expected);
      expect(error, JSON.stringify(row)).toBeLessThanOrEqual(1e-10 * Math.abs(expected));
    }
  });

  it('keeps the identity bound between 1/2 and 1, and at 1 for fewer labels than dimensions', () => {
    for (const m_l of [1, 2, 50, 99, 101]) expect(evaluateBound('identity-risk', { n: 100, m_l })).toBe(1);
    // 1/2 + sqrt((24 log(2e 10^6 / 3) + 8 log 80) / 10^6), by Python.
    expect(evaluateBound('identity-risk', { n: 2, m_l: 1e6 })).toBeCloseTo(0.5195165904776919, 12);
  });

  it.each([
    ['beta', {}, /unknown bound "beta"/],
    ['alpha', { k: 3 }, /needs m \(the size of the sample\)/],
    ['alpha', { k: 3, m: 2.5 }, /m .* integer.* 2\.5/],
    ['alpha', { k: 3, m: 2, delta: 5 }, /delta .* 5/],
    ['alpha', { k: 3, m: 2, ml: 2 }, /unknown parameter "ml"/],
    ['cluster-risk', { k: 1, s: 0.1, n: 2, m_u: 9, m_l: 9 }, /k must be an integer of at least 2/],
    ['cluster-eps-a', { s: 0.01, n: 500, m_u: 9 }, /overflows/],
    ['cluster-eps-min', { beta: 0.2, n: 2, m_u: 8 }, /at least 9, for the premises/],
    ['cluster-eps-min', { beta: 0.2, n: 276, m_u: 276 }, /at least 277, for the premises/],
    ['cluster-gap', { beta: 0.2, k: 2, s: 0.5, n: 20, m_u: 20, m_l: 9 }, /at least 21, for the premises/],
  ])('rejects %s with %o', (name, values, message) => {
    expect(() => evaluateBound(name, values)).toThrow(message);
  });
});

describe('sizeNeeded', () => {
  const clusterParameters = { beta: 0.2, s: 0.1, n: 2, k: 2 };
  const manifoldParameters = { eps_B: 0.05, j: 3, s: 0.1, n: 2, gamma: 20 };

  it('finds the sizes at which the reference values change sign', () => {
    expect(sizeNeeded('cluster-eps-min', clusterParameters, 0)).toMatchObject({ parameter: 'm_u', size: 6743 });
    expect(sizeNeeded('cluster-gap', { ...clusterParameters, m_u: 1e4 }, 0)).toMatchObject({
      parameter: 'm_l',
      size: 335,
    });
    expect(sizeNeeded('manifold-risk', { ...manifoldParameters, m_u: 1000 }, 1, printed).size).toBe(720);
  });

  it('returns the limit if no sample size reaches the target', () => {
    const { size, reaches } = sizeNeeded('manifold-risk', { ...manifoldParameters, m_u: 1e4 }, 0.05);
    expect(size).toBeUndefined();
    expect(reaches).toBeCloseTo(0.05 + 0.0448144, 6);
  });

  it('requires exactly one omitted sample size', () => {
    expect(() => sizeNeeded('cluster-gap', clusterParameters, 0)).toThrow(/exactly one of m_u and m_l/);
    expect(() => sizeNeeded('alpha', { k: 3, m: 5 }, 0.1)).toThrow(/omit m:/);
  });
});
