import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom/worker';
import { escapeControlCharacters } from '../../text/terminal.ts';
import { Markup } from '../template/markup.ts';

const { document } = parseHTML('<html></html>') as unknown as { document: Document };

const GEOMETRY_ATTRIBUTES = new Set([
  'd',
  'transform',
  'x',
  'y',
  'x1',
  'x2',
  'y1',
  'y2',
  'cx',
  'cy',
  'r',
  'width',
  'height',
]);

/** Plot's own log axis leaves some of the given ticks without a label. */
function createLogAxis(axis: (options: Plot.AxisOptions) => Plot.Markish, scale: Plot.ScaleOptions = {}): Plot.Markish {
  const { type, ticks, tickFormat, label, labelAnchor, labelArrow } = scale;
  return type === 'log' ? axis({ ticks, text: tickFormat, label, labelAnchor, labelArrow }) : null;
}

/** Renders an SVG with Observable Plot. `description` becomes its `aria-label`. */
export function renderPlot(description: string, options: Plot.PlotOptions): Markup {
  const marks = [createLogAxis(Plot.axisX, options.x), createLogAxis(Plot.axisY, options.y), options.marks];
  const svg = Plot.plot({ ...options, marks, document, className: 'plot' });
  // The page styles all plots at once, with colours that follow its theme.
  svg.querySelector('style')?.remove();
  svg.setAttribute('font-size', '12');
  svg.setAttribute('role', 'img');
  svg.setAttribute('aria-label', description.replace(/[<>&]/g, ' '));
  for (const element of svg.querySelectorAll('*')) {
    for (const attribute of element.attributes) {
      // Hundredths of a pixel are enough, and halve the size of the file.
      if (GEOMETRY_ATTRIBUTES.has(attribute.name))
        attribute.value = attribute.value.replace(/(\.\d\d)\d+(?![\de])/g, '$1');
    }
  }
  return new Markup(escapeControlCharacters(svg.outerHTML));
}

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** Plot's own labels for a log axis would write 0.001 as "1m". */
export function formatTickLabel(value: number): string {
  if (value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e4)) return String(Number(value.toPrecision(6)));
  const [mantissa, exponent] = Number(value.toPrecision(6)).toExponential().split('e');
  const power = exponent.replace(/./g, (sign) => ({ '+': '', '-': '⁻' })[sign] ?? SUPERSCRIPTS[Number(sign)]);
  return `${mantissa === '1' ? '' : `${mantissa}·`}10${power}`;
}

/** At most `maxCount` round values in [`low`, `high`]. Both ends must be positive. */
export function computeLogTicks(low: number, high: number, maxCount = 6): number[] {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const listTicks = (mantissas: number[], step: number): number[] =>
    Array.from({ length: last - first + 1 }, (_, i) => first + i)
      .filter((exponent) => exponent % step === 0)
      .flatMap((exponent) => mantissas.map((mantissa) => Number(`${mantissa}e${exponent}`)))
      .filter((tick) => tick >= low && tick <= high);
  const candidates = [
    [1, 2, 3, 4, 5, 6, 7, 8, 9],
    [1, 2, 5],
    [1, 3],
  ].map((mantissas) => listTicks(mantissas, 1));
  return (
    candidates.find((ticks) => ticks.length <= maxCount) ?? listTicks([1], Math.ceil(Math.log10(high / low) / maxCount))
  );
}
