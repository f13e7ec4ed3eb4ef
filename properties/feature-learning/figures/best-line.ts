import type { Layer } from '../../../src/index.ts';
import type { AffineFit } from '../../../src/learners/cluster/index.ts';

/** The renderer clips the line to the plot area. A constant classifier gives an empty layer. */
export function drawBestLine({ weights: [a, b], bias }: AffineFit): Layer {
  const norm = Math.hypot(a, b);
  const ends = norm === 0 ? [] : [-2, 2];
  const data = ends.map((offset) => ({
    x: ((-bias / norm) * a - offset * b) / norm,
    y: ((-bias / norm) * b + offset * a) / norm,
    series: 'best line',
  }));
  return { mark: 'line', data, dashed: true };
}
