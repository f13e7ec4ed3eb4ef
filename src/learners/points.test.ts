import { describe, expect, it } from 'vitest';
import { readLabeledPoints, readPoints, readUnitPoints } from './points.ts';

describe('reading a sample', () => {
  it('gives the same points from rows and from a packed array', () => {
    const packed = { dimension: 2, coordinates: Float64Array.of(0, 1, 0.5, 0.25) };
    expect(
      readUnitPoints([
        [0, 1],
        [0.5, 0.25],
      ]),
    ).toEqual(readUnitPoints(packed));
    expect(readUnitPoints(packed)).toMatchObject({ size: 2, totalWeight: 2 });
  });

  it('drops points of weight 0 together with their labels', () => {
    const points = readLabeledPoints({ points: [[1], [2], [3]], weights: [2, 0, 5] }, [1, 1, 0]);
    expect([[...points.coordinates], [...points.weights], [...points.labels], points.totalWeight]).toEqual([
      [1, 3],
      [2, 5],
      [1, 0],
      7,
    ]);
  });

  it.each([
    [[], /no points/],
    [undefined, /the sample must be a list of points/],
    [[0.1, 0.2], /point 0 must be a list/],
    [[[0.1, 0.2], [0.3]], /point 1 must be a list of 2 numbers.*\[ 0.3 \]/],
    [[[0.1, NaN]], /coordinate 1 of point 0 .* got NaN/],
    [[[0.1], [null]], /coordinate 0 of point 1 must be a number; got null/],
    [[[0.1], [1.5]], /unit cube; got 1.5/],
    [{ points: [[0.1]], weights: [-1] }, /weight 0 .* got -1/],
    [{ points: [[0.1]], weights: [1, 1] }, /weights must be a list of 1/],
    [{ points: [[0.1]], weights: [0] }, /sum of the weights must be positive/],
    [{ dimension: 2, coordinates: new Float64Array(3) }, /divides the 3 coordinates/],
  ])('rejects %j', (sample, message) => {
    expect(() => readUnitPoints(sample)).toThrow(message);
  });

  it('allows any finite point where the unit cube is not needed', () => {
    expect(readPoints([[-3e10]]).size).toBe(1);
    expect(() => readPoints([[Infinity]])).toThrow(/finite number; got Infinity/);
  });

  it('rejects labels other than 0 and 1, or too few', () => {
    expect(() => readLabeledPoints([[0], [1]], [0, -1])).toThrow(/label 1 must be 0 or 1; got -1/);
    expect(() => readLabeledPoints([[0], [1]], [0])).toThrow(/labels must be a list of 2/);
  });
});
