import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { parseHTML } from 'linkedom';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { defineBound } from '../../src/cli/commands/bound.ts';
import { defineSelect } from '../../src/cli/commands/select.ts';

const directory = mkdtempSync(join(tmpdir(), 'whp-select-'));
afterAll(() => rmSync(directory, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

async function runWhp(...args) {
  let printed = '';
  vi.spyOn(console, 'log').mockImplementation((text) => (printed += text));
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const program = new Command().exitOverride();
  defineBound(program);
  defineSelect(program);
  await program.parseAsync(args, { from: 'user' });
  return printed;
}

function writeInput(name, text) {
  writeFileSync(join(directory, name), text);
  return join(directory, name);
}

const runBound = (line) => runWhp('bound', ...line.split(' ').filter(Boolean));
const runSelect = async (file, ...flags) =>
  JSON.parse(await runWhp('select', file, '--labels', '200', '--json', '--no-page', ...flags));
const RINGS = 'examples/rings.csv';
const RIVER = 'examples/river.csv';

describe('whp bound', () => {
  it('prints the value alone, and takes formulas as values', async () => {
    expect(await runBound('alpha k=41/20 m=2**2 delta=0.12')).toBe('0.4823424938');
  });

  it('is repaired unless --printed', async () => {
    const line = 'cluster-eps-a s=0.99 n=2 m_u=1e3 --json';
    expect(JSON.parse(await runBound(line)).value).toBeCloseTo(0.006866933284, 11);
    expect(JSON.parse(await runBound(`${line} --printed`)).value).toBeCloseTo(0.004801565438, 11);
  });

  it('solves for the size that is left out', async () => {
    const line = 'cluster-gap beta=0.2 s=0.1 n=2 k=2 m_u=1e4 --target';
    expect(JSON.parse(await runBound(`${line} 0 --json`))).toMatchObject({ value: 335, solvedFor: 'm_l' });
    expect(await runBound(`${line} 0.5`)).toMatch(/^No m_l reaches 0.5/);
  });

  it('lists the bounds, and names a mistake', async () => {
    expect(await runBound('')).toMatch(/manifold-risk.*\n +delta s n gamma j eps_B m_u m_l/);
    await expect(runBound('alpha k=1,5')).rejects.toThrow(/k must be a number.*'1,5'/);
    await expect(runBound('alpha k=1 k=2')).rejects.toThrow(/k is given twice/);
  });
});

describe('whp select', () => {
  it.each([RINGS, RIVER])('prints a command that gives the same bound for %s', async (file) => {
    const text = await runWhp('select', file, '--labels', '200', '--no-page');
    expect(text).toMatch(/You must vouch for.*The other learners/s);
    const recomputed = JSON.parse(await runBound(`${/npx whp bound (.*)/.exec(text)[1]} --json`));
    expect(recomputed.value).toBe((await runSelect(file)).riskAtMost);
  });

  it('gives a file from a spreadsheet the result of the clean one', async () => {
    const european = readFileSync(RINGS, 'utf8').replaceAll(',', ';').replaceAll('.', ',').replaceAll('\n', '\r\n');
    const clean = await runSelect(RINGS);
    expect(clean).toMatchObject({ learner: 'cluster', certified: true, gapAtLeast: expect.any(Number) });
    const messy = await runSelect(writeInput('messy.csv', `\uFEFFRinge;\r\n;\r\n${european}`));
    expect(messy).toEqual({ ...clean, notes: [expect.stringContaining('Ringe')] });
  });

  it('writes each row with the code of its own ring', async () => {
    const features = join(directory, 'features.csv');
    await runSelect(RINGS, '--features', features);
    const [header, ...rows] = readFileSync(features, 'utf8').trim().split('\n');
    expect(header).toBe('x,y,cluster,cluster_1,cluster_2');
    expect(rows).toHaveLength(9000);
    const ringCodes = rows
      .map((row) => row.split(',').map(Number))
      .filter(([, , cluster]) => cluster > 0)
      .map(([x, y, ...code]) => `${Math.hypot(x - 50, y - 50) > 30} ${code}`);
    expect(ringCodes.length).toBeGreaterThan(8990);
    expect([...new Set(ringCodes)].sort()).toEqual(['false 1,1,0', 'true 2,0,1']);
  });

  it("applies the features to another file's rows, matching columns by heading", async () => {
    const features = join(directory, 'applied.csv');
    await runSelect(
      RINGS,
      '--features',
      features,
      '--apply',
      writeInput('labeled.csv', 'label,y,x\na,50,92\nb,50,50\n'),
    );
    expect(readFileSync(features, 'utf8')).toBe(
      'label,y,x,cluster,cluster_1,cluster_2\na,50,92,2,0,1\nb,50,50,0,0,0\n',
    );
  });

  it("writes a page of two pictures, on which the file's text stays text", async () => {
    const heading = '<img src=x onerror=alert(1)>';
    const file = writeInput('hostile.csv', readFileSync(RIVER, 'utf8').replace('east_km', heading));
    await runWhp('select', file, '--labels', '500', '--out', join(directory, 'page'));
    const { document } = parseHTML(readFileSync(join(directory, 'page', 'index.html'), 'utf8'));
    expect(document.querySelector('h1').textContent).toMatch(/manifold features have a risk of at most 0\.\d+/);
    expect(document.querySelectorAll('figure > svg')).toHaveLength(2);
    expect(document.querySelectorAll('img, script')).toHaveLength(0);
    expect(document.querySelector('main').textContent).toContain(heading);
  });

  it('stops before it copies text in another encoding, and copies it once that is named', async () => {
    const rows = readFileSync(RIVER, 'utf8')
      .trim()
      .split('\n')
      .map((line, i) => `${i ? 'Zo\xeb \x80' : 'name'},${line}`);
    const file = writeInput('windows.csv', Buffer.from(rows.join('\n'), 'latin1'));
    const features = join(directory, 'decoded.csv');
    await expect(runSelect(file, '--features', features)).rejects.toThrow(/not valid utf-8.*--encoding/);
    await expect(runSelect(RIVER, '--features', features, '--apply', file)).rejects.toThrow(/--encoding/);
    await expect(runSelect(file, '--encoding', 'klingon')).rejects.toThrow(/--encoding must be/);
    expect(existsSync(features)).toBe(false);
    expect((await runSelect(file)).certified).toBe(true);
    await runSelect(file, '--features', features, '--encoding', 'windows-1252');
    expect(readFileSync(features, 'utf8')).toContain('\nZoë €,');
  });

  it('certifies the clusters of a 0/1 column only if it is named, and warns', async () => {
    const rows = Array.from({ length: 600 }, (_, i) => `${(i * 0.618034) % 1},${i % 2}`);
    const file = writeInput('flag.csv', `x,flag\n${rows.join('\n')}`);
    expect(await runSelect(file)).toMatchObject({ certified: false, columns: ['x'] });
    const text = await runWhp('select', file, '--labels', '200', '--no-page', '--columns', 'x,flag');
    expect(text).toMatch(/risk of at most.*Repeated values of "flag"/s);
  });

  it('claims nothing on the page of an uncertified structure, and gives each figure its assumption', async () => {
    await runWhp('select', RINGS, '--labels', '3', '--out', join(directory, 'uncertified'));
    const { document } = parseHTML(readFileSync(join(directory, 'uncertified', 'index.html'), 'utf8'));
    const listTexts = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);
    expect(listTexts('dt')).toEqual(['Found', 'Risk', 'Target']);
    const figures = listTexts('dd, li').filter((text) => /\d labels/.test(text));
    expect(figures).toEqual(Array(2).fill(expect.stringContaining('if each of the 2 clusters has one label')));
    const [, args] = /^npx whp bound ([\w=./ -]+)$/.exec(listTexts('pre')[0]);
    expect(JSON.parse(await runBound(`${args} --json`)).value).toBeGreaterThan(0.5);
  });

  it('rejects invalid flags and files before it writes anything', async () => {
    const data = writeInput('small.csv', 'x,y\n0.5,1\n2.5,\n');
    const features = join(directory, 'never.csv');
    await expect(runSelect(data, '--features', features)).rejects.toThrow(/small\.csv: row 3, column "y"/);
    expect(existsSync(features)).toBe(false);
    await expect(runSelect(data, '--features', data)).rejects.toThrow(/it is an input file/);
    await expect(runSelect(data, '--features', join(directory, 'no', 'f.csv'))).rejects.toThrow(
      /cannot write the features/,
    );
    await expect(runSelect(data, '--labels', '0')).rejects.toThrow(/--labels must be an integer/);
    await expect(runSelect(data, '--range', '0-1')).rejects.toThrow(/--range must be low:high/);
    await expect(runSelect(RINGS, '--columns', 'z')).rejects.toThrow(/no column "z" \(the columns: "x", "y"\)/);
  });
});
