import type * as Plot from '@observablehq/plot';
import type { Axis, Layer, Picture } from '../../../claim/picture.ts';
import { computeLogTicks, formatTickLabel } from './plot.ts';

const MAX_BAR_LABELS = 12;
/** The minimum number of grid cubes along each axis of a zoomed picture. */
const MIN_VISIBLE_CUBES = 4;
/** Factor that extends both ends of a log axis. Without it, the shortest bar would have zero height. */
const LOG_PADDING = 1.25;

/** Factor that leaves room for the label of a rule at the end of an axis. */
const RULE_PADDING = 1.12;

/** Selects at most `maxCount` evenly spaced items. */
export function downsampleItems<T>(items: readonly T[], maxCount: number): T[] {
  const step = Math.ceil(items.length / maxCount);
  return items.filter((_, i) => i % step === 0);
}

function listAxisValues(axis: 'x' | 'y', layers: readonly Layer[]): number[] {
  return layers.flatMap((layer) => {
    if (layer.mark === 'grid') return [];
    if (layer.mark === 'rule') return layer[axis] === undefined ? [] : [layer[axis], layer[axis] * RULE_PADDING];
    if (layer.mark === 'boxes') return layer.data.flatMap((box) => [box[`${axis}1`], box[`${axis}2`]]);
    const values = layer.data.map((item) => Number(item[axis]));
    return layer.mark === 'bars' ? [0, ...values] : values;
  });
}

function computeExtent(values: number[]): [number, number] {
  const sorted = values.filter(Number.isFinite).sort((a, b) => a - b);
  return [sorted[0] ?? 1, sorted.at(-1) ?? 1];
}

function computeDomain(axis: Axis, values: number[]): [number, number] {
  if (axis.domain) return axis.domain;
  const [low, high] = computeExtent(values.filter((value) => !axis.log || value > 0));
  if (axis.log) return [low / LOG_PADDING, high * LOG_PADDING];
  return low < high ? [low, high] : [low - 1, high + 1];
}

export function createScale(name: 'x' | 'y', { layers, square, [name]: axis = {} }: Picture): Plot.ScaleOptions {
  const labelOptions = {
    label: (axis.label ?? name) || null,
    labelArrow: 'none',
    labelAnchor: name === 'x' ? 'center' : 'top',
  } as const;
  const bars = name === 'x' ? layers.flatMap((layer) => (layer.mark === 'bars' ? layer.data : [])) : [];
  if (bars.length > 0) {
    const domain = [...new Set(bars.map(({ x }) => x))];
    return {
      ...labelOptions,
      type: 'band',
      domain,
      ticks: downsampleItems(domain, MAX_BAR_LABELS),
      tickFormat: String,
    };
  }
  const domain = computeDomain(axis, listAxisValues(name, layers));
  const numericOptions = { ...labelOptions, domain, tickFormat: formatTickLabel, grid: !square };
  if (axis.label === '') return { domain, axis: null };
  if (axis.log) return { ...numericOptions, type: 'log', ticks: computeLogTicks(...domain) };
  return { ...numericOptions, type: 'linear', ticks: 5, nice: !axis.domain && !square };
}

/** Crops a grid picture without explicit domains to a square around the data, which may occupy only a few cubes. */
export function zoomToData(picture: Picture): Picture {
  const grid = picture.layers.find((layer) => layer.mark === 'grid');
  if (!grid || picture.x?.domain || picture.y?.domain) return picture;
  // A dashed line, such as a decision boundary, may cross the whole square. It is clipped.
  const layers = picture.layers.filter((layer) => !(layer.mark === 'line' && layer.dashed));
  const extents = (['x', 'y'] as const).map((name) => computeExtent(listAxisValues(name, layers)));
  const requiredWidths = extents.map(([low, high]) => high - low + 2 * grid.side);
  const width = Math.min(1, Math.max(MIN_VISIBLE_CUBES * grid.side, ...requiredWidths)) || 1;
  const [x, y] = extents.map(([low, high]): [number, number] => {
    const start = Math.min(1 - width, Math.max(0, (low + high - width) / 2));
    return [start, start + width];
  });
  return { ...picture, x: { ...picture.x, domain: x }, y: { ...picture.y, domain: y } };
}
