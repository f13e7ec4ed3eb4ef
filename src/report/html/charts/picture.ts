import * as Plot from '@observablehq/plot';
import type { Layer, Picture } from '../../../claim/picture.ts';
import { createValueError, getErrorMessage } from '../../../common/errors.ts';
import { formatNumber } from '../../../common/format.ts';
import { html, type Markup, renderProse } from '../template/markup.ts';
import { renderPlot } from './plot.ts';
import { createScale, downsampleItems, zoomToData } from './scales.ts';
import { BAR_OPACITY, BOX_OPACITY, DASH_PATTERN, SeriesStyles } from './series.ts';

/** Larger layers are downsampled, since each item adds to the browser's rendering time. */
export const MAX_LAYER_ITEMS = 3000;
/** Finer grids are omitted, since their lines would merge. */
const MAX_GRID_LINES = 64;
/** A line with more points than this gets a thin stroke, so that its segments stay distinguishable. */
const MAX_THICK_LINE_POINTS = 600;

/** A point of negligible weight is often the cause of a failure, so its shape and colour must stay readable. */
const MIN_POINT_RADIUS = 3;

const FRAME = { width: 420, marginTop: 26, marginRight: 18, marginBottom: 42, marginLeft: 52 };
const INNER_WIDTH = FRAME.width - FRAME.marginLeft - FRAME.marginRight;

function downsampleLayer(layer: Layer): Layer {
  if (!('data' in layer && layer.data.length > MAX_LAYER_ITEMS)) return layer;
  return { ...layer, data: downsampleItems<unknown>(layer.data, MAX_LAYER_ITEMS) } as Layer;
}

function createRuleMarks({ x, y, label }: Layer & { mark: 'rule' }): Plot.Markish {
  const line = { strokeDasharray: DASH_PATTERN };
  const text = { text: () => label, fill: 'currentColor', stroke: 'var(--page)', strokeWidth: 3 };
  return [
    x === undefined ? null : [Plot.ruleX([x], line), Plot.text([x], { ...text, x, frameAnchor: 'top-left', dx: 5 })],
    y === undefined ? null : [Plot.ruleY([y], line), Plot.text([y], { ...text, y, frameAnchor: 'right', dy: -9 })],
  ];
}

function createPointMarks(
  data: (Layer & { mark: 'points' })['data'],
  { getColour, getSymbol }: SeriesStyles,
): Plot.Markish {
  const maxWeight = data.reduce((max, { weight = 0 }) => Math.max(max, weight), 0);
  const defaultRadius = data.length > 150 ? 1.7 : 3.5;
  const maxRadius = data.length > 40 ? 5 : 9;
  const r = ({ weight }: { weight?: number }): number =>
    weight === undefined || maxWeight === 0
      ? defaultRadius
      : Math.max(MIN_POINT_RADIUS, maxRadius * Math.sqrt(weight / maxWeight));
  return Plot.dot(data, { x: 'x', y: 'y', r, fill: getColour, symbol: getSymbol, fillOpacity: 0.85 });
}

function createLayerMarks(layer: Layer, series: SeriesStyles, y: Plot.ScaleOptions): Plot.Markish {
  const { getColour, getIndex } = series;
  switch (layer.mark) {
    case 'bars': {
      // A log axis has no 0, so bars start at the domain minimum and are not stacked.
      const height = y.type === 'log' ? { y1: () => [...(y.domain ?? [])][0], y2: 'y' } : { y: 'y' };
      return Plot.barY(layer.data, { x: 'x', ...height, fill: getColour, fillOpacity: BAR_OPACITY, clip: true });
    }
    case 'points':
      return createPointMarks(layer.data, series);
    case 'line': {
      const strokeWidth = layer.data.length > MAX_THICK_LINE_POINTS ? 0.5 : 2;
      const stroke = { stroke: getColour, strokeWidth, strokeDasharray: layer.dashed ? DASH_PATTERN : undefined };
      return Plot.line(layer.data, { x: 'x', y: 'y', z: getIndex, ...stroke, clip: true });
    }
    case 'boxes': {
      const style = { fill: getColour, fillOpacity: BOX_OPACITY, stroke: getColour, strokeOpacity: 0.4 };
      return Plot.rect(layer.data, { x1: 'x1', x2: 'x2', y1: 'y1', y2: 'y2', ...style, clip: true });
    }
    case 'rule':
      return createRuleMarks(layer);
    case 'grid': {
      if (!(layer.side >= 1 / MAX_GRID_LINES)) return null;
      const lines = Array.from({ length: Math.ceil(1 / layer.side) + 1 }, (_, i) => Math.min(1, i * layer.side));
      const gridStyle = { stroke: 'var(--line)', clip: true };
      return [Plot.ruleX(lines, { ...gridStyle, y1: 0, y2: 1 }), Plot.ruleY(lines, { ...gridStyle, x1: 0, x2: 1 })];
    }
  }
}

const MARK_TYPES = ['bars', 'points', 'line', 'boxes', 'rule', 'grid'];

function validatePicture({ layers }: Picture): void {
  if (!Array.isArray(layers)) throw createValueError('layers', 'a list', layers);
  for (const layer of layers) {
    if (!MARK_TYPES.includes(layer?.mark))
      throw createValueError('a mark', `one of ${MARK_TYPES.join(', ')}`, layer?.mark);
    if (layer.mark === 'rule' || layer.mark === 'grid' || Array.isArray(layer.data)) continue;
    throw createValueError(`the data of ${layer.mark}`, 'a list', layer.data);
  }
}

function computeHeight({ square }: Picture, x: Plot.ScaleOptions, y: Plot.ScaleOptions): number {
  if (!square) return 290;
  const [xExtent, yExtent] = [x, y].map(({ domain = [] }) => [...domain]).map(([low, high]) => Math.abs(high - low));
  const ratio = Math.min(2, Math.max(0.2, yExtent / xExtent || 1));
  return Math.round(INNER_WIDTH * ratio) + FRAME.marginTop + FRAME.marginBottom;
}

function renderPictureContent(picture: Picture): Markup {
  validatePicture(picture);
  const layers = picture.layers.map(downsampleLayer);
  const series = new SeriesStyles(layers);
  const [x, y] = (['x', 'y'] as const).map((name) => createScale(name, zoomToData({ ...picture, layers })));
  const svg = renderPlot(String(picture.title ?? 'A picture'), {
    ...FRAME,
    height: computeHeight(picture, x, y),
    x,
    y,
    r: { type: 'identity' },
    marks: [Plot.frame({ stroke: 'var(--line)' }), layers.map((layer) => createLayerMarks(layer, series, y))],
  });
  const weights = layers.flatMap((layer) =>
    layer.mark === 'points' ? layer.data.flatMap(({ weight }) => weight ?? []) : [],
  );
  const sizeNote = new Set(weights).size > 1 && 'a larger mark weighs more';
  const isDownsampled = layers.some((layer, i) => layer !== picture.layers[i]);
  return html`${picture.title && html`<figcaption>${renderProse(picture.title)}</figcaption>`}${svg}${series.renderLegend(sizeNote)}${
    isDownsampled && html`<p class="legend">Thinned to at most ${formatNumber(MAX_LAYER_ITEMS)} items a layer.</p>`
  }`;
}

/** Renders a `<figure>` with the title, SVG and legend. An invalid picture gives an error message, and never throws. */
export function drawPicture(picture: Picture): Markup {
  try {
    return html`<figure class="picture">${renderPictureContent(picture)}</figure>`;
  } catch (error) {
    return renderDrawError(error);
  }
}

export function renderDrawError(error: unknown): Markup {
  return html`<p class="soft">The picture could not be drawn: ${getErrorMessage(error)}</p>`;
}
