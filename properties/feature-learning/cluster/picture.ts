import { createPieces, drawSample, isAtom, type Piece, type WeightedSample } from '../../../oracles/cluster/shapes.ts';
import type { Layer, Picture, Rng } from '../../../src/index.ts';
import { type Clusters, findClusters, fitAffine, type Radius, regionsOf } from '../../../src/learners/cluster/index.ts';
import { createAxes } from '../figures/axes.ts';
import { drawBestLine } from '../figures/best-line.ts';
import type { ClusterWorld } from './world.ts';

/** The two labels and the line also need colours, so more clusters would repeat the report's palette. */
const MAX_NAMED_CLUSTERS = 3;

/** Limits resampling: enough for a pass probability of 1/700, with fewer attempts in a world with many atoms. */
const MAX_ATOMS_DRAWN = 20_000;

/** For n = 1 the regions and the uniform boxes get separate bands, so that their colours do not mix. */
const BANDS = { regions: [0.25, 1], boxes: [0, 0.2] };

/** For n > 2 a box is projected onto the first two axes. */
function createBox(low: number[], high: number[], series: string, [bottom, top]: number[]) {
  return { x1: low[0], y1: low[1] ?? bottom, x2: high[0], y2: high[1] ?? top, series };
}

const formatLabel = ({ label }: Piece): string => `label ${label}`;

/** Each square is drawn once, since overlaid colours would mix into one that the legend lacks. */
function drawRegions(clusters: Clusters, s: number, n: number): Layer {
  const cubes = regionsOf(clusters).flatMap((region, cluster) =>
    region.map((cube) => ({ cluster, position: clusters.cubes.getPosition(cube).slice(0, 2) })),
  );
  const data = [...Map.groupBy(cubes, ({ position }) => position.join()).values()].map((members) => {
    const [{ cluster, position }] = members;
    const [low, high] = [0, 1].map((end) => position.map((steps) => Math.min(1, (steps + end) * s)));
    let series = cluster < MAX_NAMED_CLUSTERS ? `cluster ${cluster + 1}` : 'other clusters';
    if (members.some((member) => member.cluster !== cluster))
      series = n > 2 ? 'clusters that overlap on these axes' : 'cube that clusters share';
    return createBox(low, high, series, BANDS.regions);
  });
  return { mark: 'boxes', data };
}

function drawCubeCounts({ n, s, m_u }: ClusterWorld, clusters: Clusters): Picture {
  const counts = {
    'counted: s⁻ⁿ': s ** -n,
    'met by the sample': clusters.cubes.count,
    'in the grid': Math.ceil(1 / s) ** n,
  };
  return {
    title: `The proof counts too few cubes for s = ${s} and n = ${n}, with a sample of ${m_u}`,
    x: { label: 'cubes' },
    y: { label: 'number of cubes', log: true, domain: [0.5, 2 * counts['in the grid']] },
    layers: [{ mark: 'bars', data: Object.entries(counts).map(([x, y]) => ({ x, y })) }],
  };
}

function drawDistribution(pieces: readonly Piece[]): Layer[] {
  const boxes = pieces
    .filter((piece) => !isAtom(piece))
    .map((piece) => createBox(piece.low, piece.high, formatLabel(piece), BANDS.boxes));
  const pointsByKey = new Map<string, { x: number; y: number; series: string; weight: number }>();
  for (const piece of pieces.filter(isAtom)) {
    const [x, y = 0.5] = piece.low;
    const key = [x, y, piece.label].join();
    pointsByKey.set(key, {
      x,
      y,
      series: formatLabel(piece),
      weight: piece.mass + (pointsByKey.get(key)?.weight ?? 0),
    });
  }
  return [
    { mark: 'boxes', data: boxes },
    { mark: 'points', data: [...pointsByKey.values()] },
  ];
}

/** The best line for the sample's true labels, on the axes that are drawn. */
function fitBestLine({ points, weights, labels }: WeightedSample, m_u: number): { line: Layer; caption: string } {
  const fit = fitAffine({ points: points.map(([x, y = 0.5]) => [x, y]), weights }, labels);
  const errorText = `errs on ${Number(((100 * fit.errors) / m_u).toPrecision(2))}% of it`;
  const isConstant = fit.weights.every((weight) => weight === 0);
  return {
    line: drawBestLine(fit),
    caption: isConstant ? `No line beats a constant, which ${errorText}` : `The best line ${errorText}`,
  };
}

/**
 * Draws the distribution, the grid, and the clusters and best line of one sample. Resamples until the test passes or
 * `MAX_ATOMS_DRAWN` is reached.
 */
export function drawClusters(world: ClusterWorld, radius: Radius, rng: Rng): Picture {
  const { n, s, shapes, m_u } = world;
  const pieces = createPieces(shapes);
  let sample: WeightedSample;
  let clusters: Clusters;
  let atomsDrawn = 0;
  do {
    sample = drawSample(pieces, m_u, rng);
    clusters = findClusters(sample, { s, radius });
    atomsDrawn += Math.max(pieces.length, sample.points.length);
  } while (!clusters.passed && atomsDrawn < MAX_ATOMS_DRAWN);
  // A projection cannot show the thin partial cubes that s⁻ⁿ omits.
  if (n > 2 && clusters.cubes.count > s ** -n) return drawCubeCounts(world, clusters);
  const { line, caption } = fitBestLine(sample, m_u);
  return {
    title: `The distribution and the clusters of a sample of ${m_u}${n > 2 ? `, on 2 of ${n} axes` : ''}. ${caption}`,
    ...createAxes(n),
    layers: [
      ...(n > 1 ? [{ mark: 'grid', side: s } as const] : []),
      drawRegions(clusters, s, n),
      ...drawDistribution(pieces),
      line,
    ],
  };
}
