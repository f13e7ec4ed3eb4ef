import { expect, it } from 'vitest';
import { createRng } from '../../../src/index.ts';
import { drawClusters } from './picture.ts';

const createAtoms = (...rows) => rows.map(([atom, mass, label]) => ({ atom, mass, label }));
const drawWorld = (world) => drawClusters({ m_u: 1e5, m_l: 1, delta: 0.05, ...world }, 'printed', createRng(1));
const getLayerData = ({ layers }, mark) => layers.filter((layer) => layer.mark === mark).flatMap(({ data }) => data);

it('shows the points, the grid, a cube that two clusters share, and a line between the labels', () => {
  const shapes = createAtoms([[0.01, 0.01], 0.4, 1], [[0.09, 0.09], 0.4, 0], [[0.55, 0.55], 0.2, 0]);
  const picture = drawWorld({ n: 2, s: 0.1, shapes });
  expect(picture.layers).toContainEqual({ mark: 'grid', side: 0.1 });
  expect(getLayerData(picture, 'points').map(({ series }) => series)).toEqual(['label 1', 'label 0', 'label 0']);
  expect(getLayerData(picture, 'boxes').map(({ x1, series }) => [x1, series])).toEqual([
    [0, 'cube that clusters share'],
    [0.5, 'cluster 3'],
  ]);
  const [from, to] = getLayerData(picture, 'line');
  const computeSide = ([x, y]) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  expect(computeSide([0, 0]) * computeSide([0.1, 0.1])).toBeLessThan(0);
  expect(picture.title).toMatch(/The best line errs on 0%/);
});

it('counts the cubes when most of them are too thin to draw', () => {
  const shapes = [{ corners: [Array(10).fill(0), Array(10).fill(1)], mass: 1, label: 0 }];
  const counts = getLayerData(drawWorld({ n: 10, s: 0.99, shapes }), 'bars').map(({ y }) => y);
  expect(counts).toEqual([expect.closeTo(1.106, 3), 1024, 1024]);
});

it('resamples until the test passes when its pass probability is low', () => {
  const shapes = createAtoms([[0.2], 0.6, 1], [[0.5], 6.5e-5, 0], [[0.8], 0.4, 0]);
  const clusters = getLayerData(drawWorld({ n: 1, s: 1 / 3, shapes }), 'boxes').map(({ series }) => series);
  expect(clusters).toEqual(['cluster 1', 'cluster 2']);
});

it('omits the line and says so in the title when a constant classifier is optimal', () => {
  const picture = drawWorld({ n: 2, s: 0.1, shapes: createAtoms([[0.1, 0.1], 1, 0], [[0.9, 0.9], 1, 0]) });
  expect(getLayerData(picture, 'line')).toEqual([]);
  expect(picture.title).toMatch(/No line beats a constant/);
});
