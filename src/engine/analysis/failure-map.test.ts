import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../../../test/support/project.ts';
import { always, gen, mapFailureRegion, premiseFailed, probably } from '../../index.ts';
import { renderFailureMap } from '../../report/html/charts/failure-map.ts';
import { formatCellLabel, formatFailureMap } from '../../report/text/failure-map.ts';
import { addCounterexample, FORMAT, VERSION } from '../../store/counterexample-store.ts';
import { AxisBinning } from './axis.ts';

const worlds = fc.record({ a: gen.int(1, 3), b: gen.int(1, 2), noise: gen.real(0, 1) });
const options = { x: 'a', y: 'b', seed: 1, numWorlds: 600 };
const listStatuses = ({ cells }) => cells.map(({ status }) => status);

test("each cell shows its worst world's failure rate over δ, in text and in HTML", async () => {
  const claim = probably({
    id: 'rates',
    worlds,
    delta: 0.1,
    trial: ({ a, b, noise }, rng) => (b === 2 && a === 1 ? premiseFailed : rng() >= 0.04 * a * a * b * noise),
  });
  const map = await mapFailureRegion(claim, { ...options, numWorlds: 4000 });
  expect(listStatuses(map)).toEqual(['unrefuted', 'refuted', 'refuted', 'vacuous', 'refuted', 'refuted']);
  for (const { column, row, worst, status } of map.cells) {
    const { a, b, noise } = worst.world;
    expect([a, b]).toEqual([map.x.bins[column].min, map.y.bins[row].min]);
    if (status !== 'refuted') continue;
    expect(noise).toBeGreaterThan(0.7);
    expect(0.04 * a * a * b * noise).toSatisfy((rate) => worst.interval[0] < rate && rate < worst.interval[1]);
  }
  expect(map.cells[5].ratio).toBe(map.cells[5].worst.estimate / 0.1);
  expect(formatFailureMap(map)).toMatch(/b \\ a +1 +2 +3\n +2 +∅ +✗ [\d.]+ +✗ [\d.]+\n +1 +0\.\d+ +✗/);
  expect(renderFailureMap(map).source.match(/<td class="refuted"/g)).toHaveLength(4);
});

test('the cells of a claim that is exactly tight share one false-alarm probability', async () => {
  const claim = probably({ id: 'tight', worlds, delta: 0.3, trial: (_, rng) => rng() >= 0.3 });
  let falseAlarmCount = 0;
  for (let seed = 0; seed < 12; seed++) {
    const map = await mapFailureRegion(claim, { ...options, y: 'noise', numWorlds: 150, falseAlarm: 0.2, seed });
    if (listStatuses(map).includes('refuted')) falseAlarmCount++;
  }
  expect(falseAlarmCount).toBeLessThanOrEqual(4);
});

test('a stored counterexample that search cannot find is copied into adjacent cells, within the domain', async () => {
  const store = createTempDirectory();
  const world = { a: 1, b: 1, noise: 0.123456789 };
  addCounterexample(store, 'worst', {
    format: FORMAT,
    version: VERSION,
    claim: 'needle',
    origin: 'constructed',
    world,
  });
  const domain = ({ a, b }) => a < 3 || b < 2;
  const claim = always({ id: 'needle', worlds, domain, trial: ({ a, b, noise }) => noise !== world.noise || a < b });
  const map = await mapFailureRegion(claim, { ...options, store });
  expect(listStatuses(map)).toEqual(['refuted', 'refuted', 'refuted', 'unrefuted', 'refuted']);
  expect(listStatuses(await mapFailureRegion(claim, { ...options, store, fresh: true }))).not.toContain('refuted');
});

test('an axis may be a formula, and where restricts the grid', async () => {
  const claim = always({ id: '<b>', worlds, trial: ({ a, b }) => a * b < 4 });
  const map = await mapFailureRegion(claim, { ...options, x: 'a * b', y: 'noise<2', where: 'b == 2' });
  expect(map.x.bins.map(({ min }) => min)).toEqual([2, 4, 6]);
  expect(listStatuses(map)).toEqual(['unrefuted', 'refuted', 'refuted']);
  expect(renderFailureMap(map).source).toContain('noise&lt;2');
});

test('every value lies in the bin that it is assigned to', async () => {
  const values = fc.array(fc.oneof(gen.real(-5, 5), gen.logInt(1, 1e9)), { minLength: 1, size: 'medium' });
  const integers = fc.array(gen.int(-20, 20), { minLength: 1, size: 'medium' });
  const property = fc.property(fc.oneof(values, integers), gen.int(1, 9), (sample, maxBinCount) => {
    const axis = new AxisBinning(sample, maxBinCount);
    const bins = axis.listBins();
    expect(bins.length).toBeLessThanOrEqual(maxBinCount);
    for (const value of sample)
      expect(bins[axis.addValue(value)]).toSatisfy(({ min, max }) => min <= value && value <= max);
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  [{ x: 'c' }, 'no variable "c" (its variables: a, b, noise'],
  [{ y: undefined }, 'y must be the name of a variable'],
  [{ rows: 0 }, 'rows must be an integer from 1 to 24'],
  [{ where: 'a > 9' }, 'no world of "broken" is in range'],
  [{}, /failed in the world .*: no data/],
])('%j is rejected', async (changes, message) => {
  const claim = always({ id: 'broken', worlds, trial: () => Promise.reject(new Error('no data')) });
  await expect(mapFailureRegion(claim, { ...options, ...changes })).rejects.toThrow(message);
});

test('the ratio of a refuted cell is not inflated by the early end of its test', async () => {
  const claim = probably({ id: 'tenfold', worlds, delta: 0.01, trial: (_, rng) => rng() >= 0.1 });
  const { cells } = await mapFailureRegion(claim, { ...options, y: 'noise' });
  expect(new Set(listStatuses({ cells }))).toEqual(new Set(['refuted']));
  // The standard error of each ratio is about 1.
  expect(cells.filter(({ ratio }) => Math.abs(ratio - 10) > 4)).toEqual([]);
});

test("a stored counterexample refutes its cell, even if its violation is too small for the cell's budget", async () => {
  const claim = probably({
    id: 'slight',
    worlds,
    domain: () => true,
    delta: 0.02,
    trial: ({ a, b, noise }, rng) => !(a === 2 && b === 1 && noise === 0.123456) || rng() >= 0.025,
  });
  const store = createTempDirectory();
  const world = { a: 2, b: 1, noise: 0.123456 };
  addCounterexample(store, 'constructed', {
    format: FORMAT,
    version: VERSION,
    claim: 'slight',
    origin: 'constructed',
    world,
  });
  const { cells } = await mapFailureRegion(claim, { ...options, numWorlds: 60, store });
  expect(cells.filter(({ status }) => status === 'refuted').map(({ worst }) => worst.world)).toEqual([world]);
});

test('a cell whose trials are too few to see a failure shows an upper bound, and not 0', async () => {
  const claim = probably({ id: 'rare', worlds, delta: 1e-8, trial: (_, rng) => rng() >= 1e-6 });
  const map = await mapFailureRegion(claim, options);
  // The true ratio is 100.
  expect(map.cells.map((cell) => Number(/^<(.*)/.exec(formatCellLabel(cell))?.[1]) > 100)).toEqual(Array(6).fill(true));
});
