import type { Axis, Layer, Picture } from '../../claim/picture.ts';
import { getPoint, type PackedPoints } from '../../learners/points.ts';
import type { Structure } from '../../learners/selection/dictionary.ts';
import { SMALL_CLUSTER_FRACTION } from '../../learners/selection/holdout/stable-clusters.ts';
import { assignClusters, computeClusterFractions } from '../../learners/selection/partition.ts';
import type { Recommendation } from '../../learners/selection/recommend.ts';
import { sliceRows } from '../../learners/selection/split.ts';
import { formatColumnRange } from './facts.ts';

/** Limits the page size. The rows are shuffled, so the first rows are a random sample. */
export const MAX_PLOTTED_POINTS = 1500;

const CURVE_STEPS = 80;

const TITLES = { cluster: 'The rows and their clusters', manifold: 'The rows and their curve', identity: 'The rows' };

type Points = Layer & { mark: 'points' };

/** A low-discrepancy y coordinate for one-dimensional data, so that the points do not overlap. */
function computeJitter(row: number): number {
  return ((row + 1) * 0.6180339887) % 1;
}

/** Plots the normalized rows and their occupied cubes, projected onto the first two columns. */
export function createDataPicture(
  { selection, chosen: { structure } }: Recommendation,
  columns: readonly string[],
): Picture {
  const { unit, ranges, sizes } = selection;
  const data = Array.from({ length: Math.min(MAX_PLOTTED_POINTS, sizes.m_u) }, (_, row) => {
    const [x, y = computeJitter(row)] = getPoint(unit, row);
    return { x, y };
  });
  const createAxis = (i: number): Axis => ({
    label: i < columns.length ? `${formatColumnRange(columns[i], ranges[i])}, scaled` : 'spread out to be legible',
    domain: [0, 1],
  });
  const rows: Points = { mark: 'points', data };
  return {
    title: TITLES[structure.learner],
    x: createAxis(0),
    y: createAxis(1),
    square: true,
    layers: createLayers(structure, rows, sliceRows(unit, 0, data.length)),
  };
}

function createLayers(structure: Structure, rows: Points, points: PackedPoints): Layer[] {
  if (structure.learner === 'identity') return [rows];
  const { s } = structure.parameters;
  const grid: Layer = { mark: 'grid', side: s };
  if (structure.learner === 'manifold') {
    const { centres } = structure.curve;
    const series = 'rows, and their cubes';
    return [
      grid,
      createCubeLayer(centres, s, () => series),
      { ...rows, data: rows.data.map((point) => ({ ...point, series })) },
      { mark: 'line', data: centres.map(([x, y = 0.5]) => ({ x, y, series: 'curve' })) },
    ];
  }
  const { partition, clusters } = structure;
  const fractions = computeClusterFractions(partition, points);
  const getSeriesName = (cluster: number): string =>
    fractions[cluster] >= SMALL_CLUSTER_FRACTION ? `cluster ${cluster + 1}` : 'small clusters';
  const clusterOfRow = assignClusters(partition, points);
  const data = rows.data.map((point, row) => ({
    ...point,
    series: clusterOfRow[row] < 0 ? 'in no cluster' : getSeriesName(clusterOfRow[row]),
  }));
  if (!clusters)
    return [{ ...rows, data: data.sort((a, b) => a.series.localeCompare(b.series, 'en', { numeric: true })) }];
  const centres = Array.from({ length: clusters.cubes.count }, (_, cube) => clusters.cubes.getCentre(cube));
  return [grid, createCubeLayer(centres, s, (cube) => getSeriesName(clusters.clusterOfCube[cube])), { ...rows, data }];
}

function createCubeLayer(centres: readonly number[][], s: number, getCubeSeries: (cube: number) => string): Layer {
  const boxes = centres.map(([x, y], cube) => ({
    x1: x - s / 2,
    x2: Math.min(1, x + s / 2),
    y1: y === undefined ? 0 : y - s / 2,
    y2: y === undefined ? 1 : Math.min(1, y + s / 2),
    series: getCubeSeries(cube),
  }));
  // In more than two dimensions, several cubes project onto the same box.
  const distinct = new Map(boxes.map((box) => [`${box.x1} ${box.y1} ${box.series}`, box]));
  return { mark: 'boxes', data: [...distinct.values()] };
}

/** The bound of each learner whose test passed, against the number of labels. */
export function createBoundPicture({ passed, selection: { sizes }, summary }: Recommendation): Picture {
  const { labels, riskAtMost, learner, raw, target } = summary;
  const maxLabelCount = 10 ** Math.ceil(Math.log10(Math.max(1e4, 10 * labels, 2 * (target.labels ?? 0))));
  const labelCounts = new Set(
    Array.from({ length: CURVE_STEPS + 1 }, (_, i) => Math.round(maxLabelCount ** (i / CURVE_STEPS))),
  );
  const data = passed.flatMap(({ risk, structure }) =>
    [...labelCounts].map((m_l) => ({ x: m_l, y: Math.min(1, risk({ ...sizes, m_l })), series: structure.learner })),
  );
  const rawLowerBound = raw
    ? [1, maxLabelCount].map((x) => ({ x, y: raw.riskAtLeast, series: 'least risk on raw inputs' }))
    : [];
  return {
    title: 'The bound against the number of labels',
    x: { label: 'labeled points', log: true, domain: [1, maxLabelCount] },
    y: { label: 'risk', domain: [0, 1] },
    layers: [
      { mark: 'rule', x: labels },
      { mark: 'line', data },
      { mark: 'line', data: rawLowerBound, dashed: true },
      { mark: 'points', data: [{ x: labels, y: riskAtMost, series: learner }] },
    ],
  };
}
