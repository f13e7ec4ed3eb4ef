import { getPoint } from '../../points.ts';
import type { PointTree } from './point-tree.ts';

export interface Edge {
  from: number;
  to: number;
  length: number;
}

/** Union-find with path halving. `parents[i]` is i for a root. */
export function findRoot(parents: Int32Array, item: number): number {
  let node = item;
  while (parents[node] !== node) {
    parents[node] = parents[parents[node]];
    node = parents[node];
  }
  return node;
}

export function createSingletonSets(count: number): Int32Array {
  return new Int32Array(count).map((_, item) => item);
}

/** The Euclidean minimum spanning tree by Borůvka's algorithm, as edges between ranks in ascending order of length. */
export function buildSpanningTree(tree: PointTree): Edge[] {
  const parents = createSingletonSets(tree.size);
  // The squared distance from a point to another component only grows, so each search bounds the later ones.
  const lowerBounds = new Float64Array(tree.size);
  const edges: Edge[] = [];
  while (edges.length < tree.size - 1) {
    const components = parents.map((_, rank) => findRoot(parents, rank));
    const nodeComponents = computeNodeComponents(tree, components);
    const shortestEdges = new Map<number, Edge>();
    const minima = new Float64Array(tree.size).fill(Infinity);
    for (let from = 0; from < tree.size; from++) {
      const component = components[from];
      if (lowerBounds[from] >= minima[component]) continue;
      let nearest = -1;
      const visit = (to: number, squaredDistance: number): number => {
        if (components[to] !== component) {
          nearest = to;
          minima[component] = squaredDistance;
        }
        return minima[component];
      };
      tree.search(getPoint(tree, from), minima[component], visit, (node) => nodeComponents[node] === component);
      lowerBounds[from] = minima[component];
      if (nearest >= 0) shortestEdges.set(component, { from, to: nearest, length: Math.sqrt(minima[component]) });
    }
    for (const edge of shortestEdges.values()) {
      const [first, second] = [findRoot(parents, edge.from), findRoot(parents, edge.to)];
      if (first === second) continue;
      parents[first] = second;
      edges.push(edge);
    }
  }
  return edges.sort((a, b) => a.length - b.length);
}

/** For each node, the component that contains all of its points, or -1. */
function computeNodeComponents({ nodes: { start, end, rightChild } }: PointTree, components: Int32Array): Int32Array {
  const result = new Int32Array(start.length);
  for (let node = start.length - 1; node >= 0; node--) {
    const component = components[start[node]];
    const isUniform =
      rightChild[node] === 0
        ? components.subarray(start[node], end[node]).every((other) => other === component)
        : result[node + 1] === component && result[rightChild[node]] === component;
    result[node] = isUniform ? component : -1;
  }
  return result;
}
