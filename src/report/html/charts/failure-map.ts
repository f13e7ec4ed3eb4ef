import type { FailureMap, MapCell } from '../../../engine/analysis/failure-map.ts';
import {
  describeCellValue,
  describeRefutedCells,
  formatCellLabel,
  getCellValue,
  listBinLabels,
  listSymbolDescriptions,
} from '../../text/failure-map.ts';
import { truncateText } from '../../text/summary.ts';
import { renderPage } from '../template/document.ts';
import { html, type Markup } from '../template/markup.ts';

const MAX_TOOLTIP_WORLD_LENGTH = 300;
/** The percentage of the colour in a cell's background. Above the maximum, text loses contrast. */
const SHADES = { unrefuted: { colour: 'series-0', min: 5, max: 30 }, refuted: { colour: 'bad', min: 28, max: 55 } };

/** A table and not an SVG, so that its text wraps on a phone and a screen reader can read it. */
export const FAILURE_MAP_STYLE = `
.failure-map { margin: 1rem 0; max-width: 44rem; }
.failure-map table { table-layout: fixed; border-collapse: separate; border-spacing: 2px; font-size: clamp(.66rem, 2.6vw, .82rem); }
.failure-map th, .failure-map td { padding: .35rem .1rem; border: 0; text-align: center; vertical-align: middle; overflow-wrap: normal; }
.failure-map th { color: var(--soft); font-size: inherit; font-weight: 400; }
.failure-map th.axis { color: var(--ink); font-weight: 600; }
.failure-map td.refuted { font-weight: 700; }
.failure-map .swatch { display: inline-block; width: .9em; height: .9em; margin-right: .3em; vertical-align: -1px; }
`;

function formatBackground(status: keyof typeof SHADES, level: number): string {
  const { colour, min, max } = SHADES[status];
  return `background: color-mix(in srgb, var(--${colour}) ${Math.round(min + (max - min) * Math.min(1, level))}%, transparent)`;
}

function formatCellStyle(cell: MapCell): string {
  const value = Math.abs(getCellValue(cell));
  if (cell.status === 'vacuous') return '';
  // The colour is strongest at 10δ in a refuted cell, and at δ in any other.
  const refutedLevel = cell.ratio === undefined ? value : Math.log10(Math.max(1, value));
  return formatBackground(cell.status, cell.status === 'refuted' ? refutedLevel : (cell.ratio ?? 0));
}

function renderCell(cell: MapCell | undefined): Markup {
  if (!cell) return html`<td>·</td>`;
  const tooltip = `${cell.worst.summary}\n${truncateText(cell.worst.code ?? '', MAX_TOOLTIP_WORLD_LENGTH)}`;
  return html`<td class="${cell.status}" style="${formatCellStyle(cell)}" title="${tooltip}">${formatCellLabel(cell)}</td>`;
}

/** Renders a heat map. The page must include `FAILURE_MAP_STYLE`. */
export function renderFailureMap(map: FailureMap): Markup {
  const { x, y, cells } = map;
  const columnLabels = listBinLabels(x);
  const rows = listBinLabels(y).map((label, row) => {
    const rowCells = columnLabels.map((_, column) => cells.find((cell) => cell.column === column && cell.row === row));
    return html`<tr><th scope="row">${label}</th>${rowCells.map(renderCell)}</tr>`;
  });
  const renderSwatch = (status: keyof typeof SHADES): Markup =>
    html`<span class="swatch" style="${formatBackground(status, 1)}"></span>`;
  return html`<figure class="failure-map"><figcaption>Where it fails: ${describeCellValue(map)}</figcaption>
<div class="scroll"><table><tr><th class="axis" rowspan="2">${y.variable}</th><th class="axis" colspan="${columnLabels.length}">${x.variable}</th></tr>
<tr>${columnLabels.map((label) => html`<th scope="col">${label}</th>`)}</tr>${rows.reverse()}</table></div>
<p class="legend"><span>${renderSwatch('refuted')}✗ refuted</span><span>${renderSwatch('unrefuted')}not refuted</span><span>stronger colour: higher rate</span>${listSymbolDescriptions(map).map((description) => html`<span>${description}</span>`)}</p>
<p class="soft">${describeRefutedCells(map)}</p></figure>`;
}

/** The page that `whp map` writes. */
export function renderFailureMapPage(map: FailureMap): string {
  return renderPage({
    title: `Map of ${map.id}`,
    style: FAILURE_MAP_STYLE,
    body: html`<h1>${map.id}</h1>${renderFailureMap(map)}<p class="soft">Seed ${map.seed}.</p>`,
  });
}
