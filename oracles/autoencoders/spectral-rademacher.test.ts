import { describe, expect, it } from 'vitest';
import { computeSpectralRademacherLowerBound } from './spectral-rademacher.ts';

describe('the lower bound on the Rademacher complexity of the spectral loss', () => {
  const axes = [
    [1, 0],
    [0, 1],
  ];

  it('is 1/2 where the projectors give every pattern of losses 0 and 1', () => {
    expect(computeSpectralRademacherLowerBound(axes, 2)).toBeCloseTo(1 / 2, 12);
  });

  it('excludes the projectors of rank above k', () => {
    // The losses are (1, 1), (0, 1) and (1, 0), so the four suprema are 2, 1, 1 and −1.
    expect(computeSpectralRademacherLowerBound(axes, 1)).toBeCloseTo(3 / 8, 12);
  });

  it('scales with the fourth power of the norm, and counts repeats', () => {
    // The losses are 0 and 1/16, and the sum of two signs has a positive part of mean 1/2.
    expect(computeSpectralRademacherLowerBound([[0.5, 0]], 1, { counts: [2] })).toBeCloseTo(1 / 64, 12);
  });
});
