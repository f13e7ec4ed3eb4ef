import type { PackedPoints } from '../points.ts';
import { computeDoubledGap, createEmptyBoxes, expandBox } from './cell-tree.ts';

/** Up to this many pairs, brute force is faster than splitting. */
const MAX_BRUTE_FORCE_PAIRS = 1024;

/** Whether the squared distance between points i and j is at most `squaredRadius`. */
export function arePointsWithinRadius(
  { coordinates, dimension }: PackedPoints,
  i: number,
  j: number,
  squaredRadius: number,
): boolean {
  let sum = 0;
  for (let axis = 0; axis < dimension; axis++) {
    const difference = coordinates[i * dimension + axis] - coordinates[j * dimension + axis];
    sum += difference * difference;
  }
  return sum <= squaredRadius;
}

/** Whether some point of `first` and some point of `second` have a squared distance of at most `squaredRadius`. */
export function areGroupsWithinRadius(
  points: PackedPoints,
  first: number[],
  second: number[],
  squaredRadius: number,
): boolean {
  if (first.length * second.length <= MAX_BRUTE_FORCE_PAIRS) {
    for (const i of first) for (const j of second) if (arePointsWithinRadius(points, i, j, squaredRadius)) return true;
    return false;
  }
  const { coordinates, dimension: n } = points;
  // Each group keeps only the points within the radius of the other group's bounding box.
  const boxes = createEmptyBoxes(2, n);
  for (const j of second) expandBox(boxes, 1, coordinates, j * n, n);
  const nearSecond = filterPointsNearBox(points, first, boxes, 1, squaredRadius);
  if (nearSecond.length === 0) return false;
  for (const i of nearSecond) expandBox(boxes, 0, coordinates, i * n, n);
  const groups = [nearSecond, filterPointsNearBox(points, second, boxes, 0, squaredRadius)];
  if (groups[1].length < second.length / 2) return areGroupsWithinRadius(points, groups[0], groups[1], squaredRadius);

  let [maxExtent, splitGroup, splitAxis] = [0, 0, 0];
  for (const box of [0, 1]) {
    for (let axis = 0; axis < n; axis++) {
      const length = boxes[2 * n * box + n + axis] - boxes[2 * n * box + axis];
      if (length > maxExtent) [maxExtent, splitGroup, splitAxis] = [length, box, axis];
    }
  }
  // Each group consists of duplicates of one point.
  if (maxExtent === 0) return true;
  const low = boxes[2 * n * splitGroup + splitAxis];
  const halves: number[][] = [[], []];
  for (const i of groups[splitGroup]) halves[2 * (coordinates[i * n + splitAxis] - low) > maxExtent ? 1 : 0].push(i);
  if (boxes[2 * n * (1 - splitGroup) + splitAxis] > low) halves.reverse();
  return halves.some((half) => areGroupsWithinRadius(points, half, groups[1 - splitGroup], squaredRadius));
}

function filterPointsNearBox(
  { coordinates, dimension: n }: PackedPoints,
  ids: number[],
  boxes: Float64Array,
  box: number,
  squaredRadius: number,
): number[] {
  const nearIds: number[] = [];
  for (const id of ids) {
    let sum = 0;
    for (let axis = 0, offset = 2 * n * box; axis < n; axis++, offset++) {
      const value = coordinates[id * n + axis];
      sum += computeDoubledGap(boxes[offset] - value, value - boxes[offset + n]) ** 2;
    }
    if (sum <= 4 * squaredRadius) nearIds.push(id);
  }
  return nearIds;
}
