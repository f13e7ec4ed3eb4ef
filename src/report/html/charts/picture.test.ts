import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { drawPicture, MAX_LAYER_ITEMS } from './picture.ts';
import { computeLogTicks, formatTickLabel } from './plot.ts';
import { zoomToData } from './scales.ts';

const renderPicture = (picture) => parseHTML(`<html><body>${drawPicture(picture).source}</body></html>`).document.body;
const queryMarks = (picture, name) => [
  ...renderPicture(picture).querySelectorAll(`[aria-label="${name}"] :is(rect, path, text)`),
];

test('bars have heights in proportion to their values', () => {
  const data = [0.2, 0.4, 0.1].map((y, x) => ({ x, y }));
  const heights = queryMarks({ layers: [{ mark: 'bars', data }] }, 'bar').map((bar) =>
    Number(bar.getAttribute('height')),
  );
  expect(heights.map((height) => height / heights[2])).toEqual([2, 4, 1]);
});

test('a square picture has one scale on both axes', () => {
  const data = [{ x1: 0, y1: 0, x2: 1, y2: 1 }];
  const picture = { square: true, x: { domain: [0, 2] }, y: { domain: [0, 1] }, layers: [{ mark: 'boxes', data }] };
  const [box] = queryMarks(picture, 'rect');
  expect(box.getAttribute('width')).toBe(box.getAttribute('height'));
});

test('series differ in shape as well as in colour', () => {
  const data = ['a', 'b'].map((series, x) => ({ x, y: 1, series }));
  const [a, b] = queryMarks({ layers: [{ mark: 'points', data }] }, 'dot');
  for (const name of ['d', 'fill']) expect(a.getAttribute(name)).not.toBe(b.getAttribute(name));
});

test('every tick of a log axis is labeled', () => {
  const data = [0.003, 0.009].map((y, x) => ({ x, y }));
  const labels = queryMarks({ y: { log: true }, layers: [{ mark: 'line', data }] }, 'y-axis tick label');
  expect(labels.map((label) => label.textContent)).toEqual(
    computeLogTicks(0.003 / 1.25, 0.009 * 1.25).map(formatTickLabel),
  );
  expect(computeLogTicks(1, 1e12).map(formatTickLabel)).toEqual(['1', '100', '10⁴', '10⁶', '10⁸', '10¹⁰', '10¹²']);
});

test('a grid is cropped to the cubes around its data, within the unit square', () => {
  const { x, y } = zoomToData({
    layers: [
      { mark: 'grid', side: 0.125 },
      { mark: 'points', data: [{ x: 0.01, y: 0.5 }] },
    ],
  });
  expect([x.domain, y.domain]).toEqual([
    [0, 0.5],
    [0.25, 0.75],
  ]);
});

test('a large layer is downsampled with a notice, and a very fine grid is accepted', () => {
  const data = Array.from({ length: 100 * MAX_LAYER_ITEMS }, (_, i) => ({ x: i, y: i }));
  const figure = renderPicture({
    layers: [
      { mark: 'line', data },
      { mark: 'grid', side: 1e-12 },
    ],
  });
  expect(figure.querySelector('[aria-label="line"] path').getAttribute('d').split('L')).toHaveLength(MAX_LAYER_ITEMS);
  expect(figure.textContent).toContain('Thinned to at most 3,000 items');
});

test.each([
  [{}, 'layers must be a list; got undefined'],
  [{ layers: [{ mark: 'pie' }] }, "a mark must be one of bars, points, line, boxes, rule, grid; got 'pie'"],
  [{ layers: [{ mark: 'line' }] }, 'the data of line must be a list'],
])('an invalid picture renders its error message: %j', (picture, reason) => {
  expect(renderPicture(picture).textContent).toContain(reason);
});
