import { expect, it } from 'vitest';
import { countCubesPerAxis, OccupiedCubes } from './grid.ts';
import { readUnitPoints } from './points.ts';

it('counts a partial cube, but adds none for rounding error', () => {
  expect([0.1, 0.3, 0.99, 1, 2].map(countCubesPerAxis)).toEqual([10, 4, 2, 1, 1]);
  for (let count = 1; count < 2000; count++) expect(countCubesPerAxis(1 / count)).toBe(count);
});

it('uses half-open cubes, and includes 1 in the last cube', () => {
  const cubes = new OccupiedCubes(
    readUnitPoints({
      points: [
        [0.5, 0],
        [1, 0.49],
        [0, 1],
      ],
      weights: [1, 2, 4],
    }),
    0.5,
  );
  expect([...cubes.cubeOfPoint]).toEqual([0, 0, 1]);
  expect([...cubes.weights]).toEqual([3, 4]);
  expect([cubes.getPosition(0), cubes.getCentre(1)]).toEqual([
    [1, 0],
    [0.25, 0.75],
  ]);
  expect(
    [
      [0.7, 0.2],
      [0.2, 0.2],
      [1.01, 0.2],
    ].map((point) => cubes.findCubeContaining(point)),
  ).toEqual([0, -1, -1]);
  expect(
    [
      [0, 1],
      [2, 0],
      [-1, 2],
    ].map((position) => cubes.findCubeAtPosition(Int32Array.from(position))),
  ).toEqual([1, -1, -1]);
});

it('stores only the occupied cubes of a grid of 10^200', () => {
  const points = [0.1, 0.100001, 0.9].map((x) => Array(50).fill(x + 1e-5));
  expect([...new OccupiedCubes(readUnitPoints(points), 1e-4).cubeOfPoint]).toEqual([0, 0, 1]);
});

it.each([0, -0.1, NaN, Infinity, undefined, '0.1'])('rejects the side %s', (side) => {
  expect(() => new OccupiedCubes(readUnitPoints([[0]]), side)).toThrow(/the side s must be a positive number/);
});
