import type { CubeGraph } from './cube-graph.ts';

/** A biconnected component of the graph. A path can traverse it only once. */
export interface Block {
  readonly vertices: number[];
  /** The cut vertices shared with the previous block and the next block. */
  readonly entry?: number;
  readonly exit?: number;
}

/** The blocks in the order in which a Hamiltonian path must traverse them, or the reason that no such order exists. */
export function buildBlockChain(graph: CubeGraph): Block[] | 'disconnected' | 'branching' {
  const blocks = findBlocks(graph);
  if (blocks === undefined) return 'disconnected';
  const blocksByVertex = graph.cubes.map((): number[] => []);
  blocks.forEach((vertices, block) => {
    for (const vertex of vertices) blocksByVertex[vertex].push(block);
  });
  const cutVertices = blocks.map((vertices) => vertices.filter((vertex) => blocksByVertex[vertex].length > 1));
  if (blocksByVertex.some((list) => list.length > 2) || cutVertices.some((list) => list.length > 2)) return 'branching';

  const chain: Block[] = [];
  let block = cutVertices.findIndex((list) => list.length < 2);
  for (let entry: number | undefined; ;) {
    const exit = cutVertices[block].find((vertex) => vertex !== entry);
    chain.push({ vertices: blocks[block], entry, exit });
    if (exit === undefined) return chain;
    block = blocksByVertex[exit][0] + blocksByVertex[exit][1] - block;
    entry = exit;
  }
}

/**
 * The Hopcroft-Tarjan depth-first search, with an explicit stack because a long curve would overflow the call stack.
 */
function findBlocks({ neighbours }: CubeGraph): number[][] | undefined {
  if (neighbours.length === 1) return [[0]];
  const discoveryTime = new Int32Array(neighbours.length);
  const lowLink = new Int32Array(neighbours.length);
  const nextEdge = new Int32Array(neighbours.length);
  const blocks: number[][] = [];
  const stack = [0];
  const unassigned = [0];
  let visitedCount = 1;
  discoveryTime[0] = lowLink[0] = 1;
  for (;;) {
    const vertex = stack[stack.length - 1];
    if (nextEdge[vertex] < neighbours[vertex].length) {
      const next = neighbours[vertex][nextEdge[vertex]++];
      if (discoveryTime[next] === 0) {
        discoveryTime[next] = lowLink[next] = ++visitedCount;
        stack.push(next);
        unassigned.push(next);
      }
      lowLink[vertex] = Math.min(lowLink[vertex], discoveryTime[next]);
      continue;
    }
    stack.pop();
    if (stack.length === 0) return visitedCount === neighbours.length ? blocks : undefined;
    const parent = stack[stack.length - 1];
    lowLink[parent] = Math.min(lowLink[parent], lowLink[vertex]);
    if (lowLink[vertex] >= discoveryTime[parent]) {
      blocks.push([parent, ...unassigned.splice(unassigned.lastIndexOf(vertex))]);
    }
  }
}
