import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLinkedProject } from '../support/project.ts';

const claims = `
import * as fc from 'fast-check';
import { always, atMost, gen } from 'whp';
const worlds = fc.record({ a: gen.int(1, 3), b: gen.real(0, 2) });
export const product = always({ id: 'product', worlds, trial: ({ a, b }) => atMost(a * b, 3), options: { numWorlds: 300 } });
export const constant = always({ id: 'constant', trial: () => true });
`;

test('whp tighten proposes a repair, and writes no file', async () => {
  const { directory, runWhp } = createLinkedProject({ 'claims.ts': claims });
  const { code, stdout } = await runWhp('tighten claims.ts product --seed 1 --json').ended;
  const { refutedAt, heldAt, refuted } = JSON.parse(stdout);
  expect([code, heldAt, refutedAt > 1.97 && refutedAt < 2]).toEqual([0, 2, true]);
  expect(refuted.worst.world.a * refuted.worst.world.b).toBeGreaterThan(3 * refutedAt);
  expect(readdirSync(directory)).not.toContain('reports');
});

test('whp map prints the grid, and writes the heat map', async () => {
  const { directory, runWhp } = createLinkedProject({ 'claims.ts': claims });
  const { code, stdout } = await runWhp('map claims.ts product --x a --y b --rows 1 --seed 1').ended;
  expect([code, stdout]).toEqual([0, expect.stringMatching(/0–2 +0 +✗ 1 +✗ 1\n/)]);
  expect(readFileSync(join(directory, 'reports/latest/map.html'), 'utf8').match(/<td class="refuted"/g)).toHaveLength(
    2,
  );
});

test.each([
  ['tighten claims.ts', 2, 'give the id of one claim'],
  ['tighten claims.ts constant', 1, 'A factor applies only to trials that return atMost'],
  ['tighten claims.ts product --min 1 --max 3 --precision 0.9', 0, 'The factor 1 is refuted, and 3 held'],
  ['tighten claims.ts product --min 0.1 --max 1', 1, 'Only the two ends'],
  ['map claims.ts constant --x a --y b', 2, 'has no worlds to map'],
])('whp %s exits with %d', async (commandLine, code, message) => {
  const { runWhp } = createLinkedProject({ 'claims.ts': claims });
  expect(await runWhp(commandLine).ended).toMatchObject({ code, output: expect.stringContaining(message) });
});

test('repeated --where flags all apply, and the reports name the region and the claims that it skips', async () => {
  const { directory, runWhp } = createLinkedProject({ 'claims.ts': claims });
  expect((await runWhp('check claims.ts --where a==2 --where b<1.5 --seed 1 --inline').ended).code).toBe(0);
  const readReport = (name) => readFileSync(join(directory, 'reports/latest', name), 'utf8');
  expect(JSON.parse(readReport('report.json')).skipped).toEqual(['constant']);
  expect(readReport('index.html')).toContain('Every claim that was run held where (a==2) &amp;&amp; (b&lt;1.5).');
  expect(readReport('junit.xml')).toContain('not run for lack of a variable of --where');
});
