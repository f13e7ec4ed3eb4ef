import { buildCellTree, type CellTree, computeDoubledGap } from '../../cluster/cell-tree.ts';
import { OccupiedCubes } from '../../grid.ts';
import { getPoint, type PackedPoints, type Point, readPoints } from '../../points.ts';
import { selectRows } from '../split.ts';

/** Points in one cube of this side count as duplicates. */
const DUPLICATE_SIDE = 1e-9;

/** Receives a point within the search radius, and returns the new squared radius. A negative one ends the search. */
type Visitor = (rank: number, squaredDistance: number) => number;

/** A k-d tree over the distinct points of a sample in [0, 1]^n. A point is identified by its rank in the tree. */
export class PointTree {
  readonly size: number;
  readonly dimension: number;
  readonly nodes: CellTree;
  /** The distinct points, in order of rank. */
  readonly coordinates: Float64Array;
  /** For each rank, the first row of the sample at that point. */
  readonly rowOfRank: Int32Array;
  readonly rankOfRow: Int32Array;
  private squaredRadius = 0;

  constructor(points: PackedPoints) {
    const { dimension } = points;
    const cells = new OccupiedCubes(readPoints(points), DUPLICATE_SIDE);
    const rowOfCell = new Int32Array(cells.count);
    for (let row = cells.cubeOfPoint.length - 1; row >= 0; row--) rowOfCell[cells.cubeOfPoint[row]] = row;
    const boxes = selectRows(
      points,
      Int32Array.from({ length: 2 * cells.count }, (_, i) => rowOfCell[i >> 1]),
    );
    this.size = cells.count;
    this.dimension = dimension;
    this.nodes = buildCellTree(cells, boxes.coordinates);
    this.rowOfRank = this.nodes.order.map((cell) => rowOfCell[cell]);
    this.coordinates = selectRows(points, this.rowOfRank).coordinates;
    const rankOfCell = new Int32Array(cells.count);
    for (let rank = 0; rank < cells.count; rank++) rankOfCell[this.nodes.order[rank]] = rank;
    this.rankOfRow = cells.cubeOfPoint.map((cell) => rankOfCell[cell]);
  }

  /** The first row of the sample that is nearest to `query`, or -1 if none is within `radius`. */
  findNearestRow(query: Point, radius = Infinity): number {
    let row = -1;
    this.search(query, radius ** 2, (rank, squaredDistance) => {
      row = this.rowOfRank[rank];
      return squaredDistance;
    });
    return row;
  }

  /** Whether at least `count` distinct points are within `radius` of `query`. */
  hasPointsWithin(query: Point, radius: number, count: number): boolean {
    let remaining = count;
    this.search(query, radius ** 2, () => (--remaining > 0 ? radius ** 2 : -1));
    return remaining <= 0;
  }

  /** The distance from the point of `rank` to the nearest other point, or 0 if there is none. */
  computeNeighbourDistance(rank: number): number {
    let minimum = Infinity;
    this.search(getPoint(this, rank), minimum, (other, squaredDistance) => {
      if (other !== rank) minimum = squaredDistance;
      return minimum;
    });
    return minimum < Infinity ? Math.sqrt(minimum) : 0;
  }

  search(query: Point, squaredRadius: number, visit: Visitor, skipNode?: (node: number) => boolean): void {
    this.squaredRadius = squaredRadius;
    this.searchNode(0, query, visit, skipNode);
  }

  private searchNode(node: number, query: Point, visit: Visitor, skipNode?: (node: number) => boolean): void {
    if (skipNode?.(node)) return;
    const { nodes, coordinates, dimension } = this;
    const right = nodes.rightChild[node];
    if (right === 0) {
      for (let rank = nodes.start[node]; rank < nodes.end[node] && this.squaredRadius >= 0; rank++) {
        let sum = 0;
        for (let axis = 0; axis < dimension; axis++) {
          const difference = coordinates[rank * dimension + axis] - query[axis];
          sum += difference * difference;
        }
        if (sum <= this.squaredRadius) this.squaredRadius = visit(rank, sum);
      }
      return;
    }
    const toLeft = this.computeSquaredBoxDistance(node + 1, query);
    const toRight = this.computeSquaredBoxDistance(right, query);
    const isLeftNearer = toLeft <= toRight;
    if ((isLeftNearer ? toLeft : toRight) <= this.squaredRadius)
      this.searchNode(isLeftNearer ? node + 1 : right, query, visit, skipNode);
    if ((isLeftNearer ? toRight : toLeft) <= this.squaredRadius)
      this.searchNode(isLeftNearer ? right : node + 1, query, visit, skipNode);
  }

  private computeSquaredBoxDistance(node: number, query: Point): number {
    const { dimension } = this;
    const boxes = this.nodes.nodeBoxes;
    let sum = 0;
    for (let axis = 0, offset = 2 * dimension * node; axis < dimension; axis++, offset++) {
      const gap = computeDoubledGap(boxes[offset] - query[axis], query[axis] - boxes[offset + dimension]);
      sum += gap * gap;
    }
    return sum / 4;
  }
}
