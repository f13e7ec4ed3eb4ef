import type { Layer } from '../../../claim/picture.ts';
import { type Content, html, renderProse } from '../template/markup.ts';
import { SERIES_COLOUR_COUNT } from '../template/style.ts';

/** Each symbol's name in Plot, and its outline in a legend. */
const SYMBOLS = [
  ['circle', 'M-4,0a4,4 0 1 0 8,0a4,4 0 1 0 -8,0'],
  ['triangle', 'M0,-5L5,4H-5Z'],
  ['square', 'M-4,-4H4V4H-4Z'],
  ['diamond', 'M0,-6L4,0L0,6L-4,0Z'],
  ['cross', 'M-5,-2H-2V-5H2V-2H5V2H2V5H-2V2H-5Z'],
] as const;

/** Colours and shapes repeat, so further legend entries would be ambiguous. */
const MAX_LEGEND_ENTRIES = 12;

export const BOX_OPACITY = 0.25;
/** Light enough for a rule to show in front of a bar. */
export const BAR_OPACITY = 0.6;
export const DASH_PATTERN = '5 4';

type Item = { series?: string };

/** The series of one picture, in order of appearance, each with its colour and shape. */
export class SeriesStyles {
  private readonly seriesByName = new Map<string | undefined, { index: number; layers: Set<Layer> }>();

  constructor(layers: readonly Layer[]) {
    for (const layer of layers) {
      for (const { series } of 'data' in layer ? layer.data : []) {
        const createStyle = () => ({ index: this.seriesByName.size, layers: new Set<Layer>() });
        this.seriesByName.getOrInsertComputed(series, createStyle).layers.add(layer);
      }
    }
  }

  readonly getIndex = ({ series }: Item): number => this.seriesByName.get(series)?.index ?? 0;
  readonly getColour = (item: Item): string => `var(--series-${this.getIndex(item) % SERIES_COLOUR_COUNT})`;
  readonly getSymbol = (item: Item): string => SYMBOLS[this.getIndex(item) % SYMBOLS.length][0];

  private renderSwatch(item: Item, layer: Layer): Content {
    const colour = this.getColour(item);
    if (layer.mark === 'points') {
      return html`<path d="${SYMBOLS[this.getIndex(item) % SYMBOLS.length][1]}" fill="${colour}"/>`;
    }
    if (layer.mark === 'line') {
      return html`<path d="M-11,0H11" stroke="${colour}" stroke-width="2" stroke-dasharray="${layer.dashed ? DASH_PATTERN : 'none'}"/>`;
    }
    return html`<path d="M-9,-6H9V6H-9Z" fill="${colour}" fill-opacity="${layer.mark === 'boxes' ? BOX_OPACITY : BAR_OPACITY}"/>`;
  }

  renderLegend(note: string | false): Content {
    // Items without a series need an entry only to tell their colour from another.
    const namedSeries = [...this.seriesByName].filter(([series]) => series !== undefined || this.seriesByName.size > 1);
    const legendEntries = namedSeries.slice(0, MAX_LEGEND_ENTRIES).map(([series, { layers }]) => {
      const swatches = [...layers].map((layer) => this.renderSwatch({ series }, layer));
      return html`<span><svg width="22" height="14" viewBox="-11 -7 22 14" aria-hidden="true">${swatches}</svg>${renderProse(series ?? 'other')}</span>`;
    });
    const overflowNote =
      namedSeries.length > MAX_LEGEND_ENTRIES && html`<span>and ${namedSeries.length - MAX_LEGEND_ENTRIES} more</span>`;
    return (
      (legendEntries.length > 0 || note) &&
      html`<p class="legend">${legendEntries}${overflowNote}${note && html`<span>${note}</span>`}</p>`
    );
  }
}
