import { recommend } from '../src/learners/selection/index.ts';
import { createRng, type Rng } from '../src/random/rng.ts';
import { parseTable } from '../src/select/table/table.ts';
import { writeTable } from '../src/select/table/write-table.ts';
import { measureCpuTime, type Row } from './harness.ts';

/* There is no peer. The rows show how the time scales from 10^5 to 10^6 rows; the expected factor is about 10. */

const SIZES = [100_000, 1_000_000];
const TWO_PI = 2 * Math.PI;

function drawRingPoint(rng: Rng): number[] {
  const [radius, angle] = [rng.pick([18, 42]) + rng.real(-2, 2), TWO_PI * rng()];
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
}

function drawSinePoint(rng: Rng): number[] {
  const t = rng();
  return [t, 0.4 * Math.sin(TWO_PI * t)].map((x) => x + rng.real(-0.01, 0.01));
}

const SHAPES = [
  { name: 'two rings', draw: drawRingPoint, learner: 'cluster' },
  { name: 'a river', draw: drawSinePoint, learner: 'manifold' },
  { name: 'a filled square', draw: (rng: Rng) => [rng(), rng()], learner: 'identity' },
  {
    name: 'a 6-dimensional bell',
    draw: (rng: Rng) => Array.from({ length: 6 }, () => rng.normal()),
    learner: 'identity',
  },
];

function drawPoints(draw: (rng: Rng) => number[], size: number): number[][] {
  const rng = createRng('select');
  return Array.from({ length: size }, () => draw(rng));
}

export default async function* select(): AsyncIterable<Row> {
  for (const size of SIZES) {
    const rows = size.toLocaleString('en-US');
    const lines = drawPoints(drawRingPoint, size).map(
      ([x, y], i) => `${i + 1},site ${i},${x.toFixed(5)},${y.toFixed(5)}`,
    );
    const text = `id,name,x,y\n${lines.join('\n')}\n`;
    const read = await measureCpuTime(() => parseTable(text));
    yield { task: `read ${rows} rows of 4 columns`, ours: read.ms, unit: 'ms' };
    const written = await measureCpuTime(() =>
      writeTable(read.result, { names: ['f'], computeValues: () => [1] }, () => {}),
    );
    yield { task: `write ${rows} rows with a feature`, ours: written.ms, unit: 'ms' };
  }
  for (const { name, draw, learner } of SHAPES) {
    for (const size of SIZES) {
      const points = drawPoints(draw, size);
      const { ms, result } = await measureCpuTime(() => recommend(points, { labels: 500 }).summary);
      const task = `select on ${size.toLocaleString('en-US')} rows of ${name}`;
      yield { task, ours: ms, unit: 'ms', agree: result.learner === learner, note: `picks ${result.learner}` };
    }
  }
}
