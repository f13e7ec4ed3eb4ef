import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { parseNumericCell } from './numbers.ts';
import { MAX_FILE_MB, readText } from './read-text.ts';
import { parseTable } from './table.ts';
import { writeTable } from './write-table.ts';

const CLEAN = 'x,y\n0.5,-1200.25\n1.75,3\n-2,0.125\n';
const VALUES = [0.5, -1200.25, 1.75, 3, -2, 0.125];
const parseCoordinates = (text, options) => [...parseTable(text, options).coordinates];

describe('parseTable', () => {
  it.each([
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['pipes', CLEAN.replaceAll(',', ' | ')],
    ['aligned columns', CLEAN.replaceAll(',', '   ')],
    ['semicolons', CLEAN.replaceAll(',', ';')],
    ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ',')],
    ['quoted decimal commas', 'x,y\n"0,5","-1200,25"\n"1,75",3\n-2,"0,125"'],
    ['thousands', 'x;y\n0,5;-1.200,25\n1,75;3\n-2;0,125'],
    ['mixed line ends and blank rows', '\nx,y\r\n0.5,-1200.25\r\n,\r\n1.75,3\r\r-2,0.125\n\n'],
    ['exponents, signs and spaces', 'x, y\n5e-1, −1200.25\n +1.75 ,3.\n-2,.125'],
    ['no header', CLEAN.slice(4)],
    ['trailing delimiters', CLEAN.replaceAll('\n', ',\n')],
  ])('reads %s as the clean file', (_, text) => {
    expect(parseCoordinates(text)).toEqual(VALUES);
  });

  it.each([
    ['a title', `Survey of 2024\nExported,2024\n\n${CLEAN}`, /row 1 and 1 more.*Survey/],
    ['a title and no header', `Survey\n${CLEAN.slice(4)}`, /row 1.*Survey/],
    ['a row of units', CLEAN.replace('\n', '\n(m),(kg)\n'), /row 2.*\(m\)/],
    ['numbered headings', CLEAN.replace('x,y', '0,1'), /row 1 for the header/],
    ['a repeated header', CLEAN.replace('-2', 'x,y\n-2'), /row 4, as the header again/],
    ['a comment', `${CLEAN}# end\n`, /row 5, as a comment/],
    ['a total', 'who,x,y\na,0.5,-1200.25\nb,1.75,3\nc,-2,0.125\nTotal,0.25,-1197\n', /row 5, as a summary/],
    [
      'ids, text, labels and constants',
      'site_id,x,note,y,label,year\n7,0.5,"a;\nb",-1200.25,1,2024\n9,1.75,,3,0,2024\n4,-2,c,0.125,1,2024',
      /"site_id" \(.* id\), "note" \(it holds text\), "label" \(.* label\), "year" \(it never changes\)/,
    ],
  ])('skips %s, with a note', (_, text, note) => {
    expect(parseCoordinates(text)).toEqual(VALUES);
    expect(parseTable(text).notes.join('\n')).toMatch(note);
  });

  it('distinguishes an unnamed row counter from an integer column', () => {
    const rows = Array.from({ length: 30 }, (_, i) => `${((7 * i) % 30) + 100},${i % 19}`);
    expect(parseTable(rows.join('\n')).columns).toEqual([{ index: 1, name: 'column 2' }]);
    const blocks = rows.map((_, i) => `${i + (i < 15 ? 1000 : 5000)},${i % 19}`);
    expect(parseTable(blocks.join('\n')).dimension).toBe(1);
  });

  it('leaves out a column of a few values, and names it, unless it is selected', () => {
    const text = `x,rating\n${Array.from({ length: 30 }, (_, i) => `${i + 0.5},${1 + (i % 5)}`).join('\n')}`;
    expect(parseTable(text)).toMatchObject({
      dimension: 1,
      notes: [expect.stringMatching(/"rating" \(.*few distinct/)],
    });
    expect(parseTable(text, { columns: ['x', 'rating'] }).dimension).toBe(2);
  });

  it.each([
    ['numbers', 'x,y\n3,0.5,-1200.25\n1,1.75,3\n2,-2,0.125'],
    ['text, after a title', 'Survey\n"x" "y"\n"a b" 0.5 -1200.25\n"c" 1.75 3\n"d" -2 0.125'],
  ])('takes the first field for a row name if the header is one field short: %s', (_, text) => {
    expect(parseCoordinates(text)).toEqual(VALUES);
    expect(parseCoordinates(text, { columns: ['x', 'y'] })).toEqual(VALUES);
    expect(parseTable(text).notes.join()).toMatch(/"row name" \(the header has no field/);
  });

  it.each([
    ['one short heading', 'y\n1,-1200.25\n2,3\n3,0.125'],
    ['a delimiter after each data row', 'x,y\n0.5,-1200.25,\n1.75,3,\n-2,0.125,'],
    ['a commented header', '# x y\n0.5 -1200.25\n1.75 3\n-2 0.125'],
  ])('matches headings to fields with %s', (_, text) => {
    expect(parseCoordinates(text, { columns: ['y'] })).toEqual([-1200.25, 3, 0.125]);
  });

  it('reads ARFF by its own header', () => {
    const header =
      "% 1 2\n@RELATION r\n@ATTRIBUTE 'x 1' REAL\n@attribute kind {0,1}\n@attribute note string\n@attribute y numeric\n@DATA\n";
    const text = `${header}0.5,0, 'a, \\'b\\'',-1200.25\n% 3,4\n1.75,1,?,3\n-2,0,c,0.125\n`;
    expect(parseTable(text).columns.map(({ name }) => name)).toEqual(['x 1', 'y']);
    expect(parseCoordinates(text)).toEqual(VALUES);
    expect(() => parseTable(`${text}?,0,d,1`)).toThrow(/row 12, column "x 1"/);
    expect(() => parseTable(`${header}{0 1.5, 3 2}`)).toThrow(/sparse ARFF/);
  });

  it('selects columns by heading or position, including those excluded by default', () => {
    expect(parseCoordinates('id,X,y\n1,0.5,n/a\n2,1.5,3', { columns: ['x', '1'] })).toEqual([0.5, 1, 1.5, 2]);
  });

  it('drops incomplete rows only when asked, and counts them', () => {
    const table = parseTable(CLEAN.replace('1.75', 'NA,1\n1,\n1.75'), { dropIncomplete: true });
    expect([...table.coordinates]).toEqual(VALUES);
    expect(table.notes).toEqual([expect.stringMatching(/2 in all, the first being row 3/)]);
  });

  it('reads an ambiguous file once the mark is given', () => {
    expect(parseCoordinates('x\n0,5\n1\n1,25', { decimal: ',' })).toEqual([0.5, 1, 1.25]);
    expect(parseCoordinates('x;y\n1.234;5\n2.345;6', { decimal: ',' })).toEqual([1234, 5, 2345, 6]);
  });

  it.each([
    ['', /is empty/],
    ['x,y\n', /no cell contains a number/],
    [`${CLEAN}\n1,\n`, /row 6, column "y": the cell is empty/],
    [`${CLEAN}1\n`, /row 5 ends before column "y"/],
    [`${CLEAN}1,2,3\n`, /row 5 has 3 cells/],
    [`${CLEAN}1,0x10\n`, /row 5, column "y": "0x10" is not/],
    [`${CLEAN}1,1e999\n`, /"1e999" is not a finite number/],
    [`${CLEAN}1,"2\n3,4\n`, /row 5: a quote/],
    [`${CLEAN}1,"0,5"\n`, /row 5.*decimal mark is "\."/],
    [CLEAN.replace('x,y', 'NA,NA'), /row 1, column "column 1": "NA"/],
    [CLEAN.replace('x,y', '1.5,'), /row 1, column "column 2"/],
    ['x,y\n1.5,2 km\n2.5,3 km', /row 2, column "y": "2 km" has a unit/],
    ['x\n0,5\n1,25', /row 2: "0,5" may be one number or two/],
    ['x;y\n1.234;5\n2.345;6', /row 2: "1.234" may have decimals or thousands/],
    ['x,y\n0.5,1,2\n1.5,3,4', /row 1 has 2 headings for 3 fields/],
    ['id,name\n1,a\n2,b', /no column contains coordinates/],
    [`${CLEAN}${','.repeat(1_000_001)}`, /line 5 has more than/],
    [`${'1.5,'.repeat(2500)}1\n`, /limits are 2000 columns/],
  ])('rejects invalid input, with the row and the cause (%#)', (text, message) => {
    expect(() => parseTable(text)).toThrow(message);
  });

  it('reads any numbers back exactly, in any dialect', async () => {
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    const dialect = fc.constantFrom([',', '.'], ['\t', '.'], [';', '.'], [';', ','], ['\t', ','], [' ', '.']);
    const property = fc.property(fc.array(fc.tuple(number, number)), dialect, (generatedRows, [delimiter, decimal]) => {
      const rows = [[0.5, 0.25], [1.5, 2.5], ...generatedRows];
      const lines = rows.map((row) => row.map((value) => String(value).replace('.', decimal)).join(delimiter));
      expect(parseCoordinates(lines.join('\r\n'))).toEqual(rows.flat());
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('parses short decimals exactly as Number does', async () => {
    const cell = fc.stringMatching(/^-?\d{0,9}\.?\d{1,9}\.?$/);
    await fc.assert(
      fc.property(cell, (text) => Object.is(parseNumericCell(text, '.'), Number(text))),
      { seed: 1, numRuns: 3000 },
    );
  });

  it('gives a table or an input error for any text', async () => {
    const chunk = fc.constantFrom('1', '0.5', ',', ';', '\n', '\n', '"', 'x', ' ', '\t', '-', '#', 'NA', 'Total');
    const property = fc.property(fc.array(chunk, { maxLength: 30, size: 'max' }), (chunks) => {
      try {
        return parseTable(chunks.join('')).coordinates.every(Number.isFinite);
      } catch (error) {
        return error.name === 'InputError';
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe('writeTable', () => {
  function writeToString(text, options) {
    let output = '';
    writeTable(
      parseTable(text, options),
      { names: ['twice'], computeValues: ([x]) => [2 * x] },
      (chunk) => (output += chunk),
    );
    return output;
  }

  it('keeps every row and cell, and writes numbers plainly', () => {
    expect(writeToString('twice;x\n"a,b";-0,5\nc;\nd;1.000,5\n', { dropIncomplete: true })).toBe(
      'twice,x,learned_twice\n"a,b",-0.5,-1\nc,,\nd,1000.5,2001\n',
    );
  });

  it('escapes cells that a spreadsheet would evaluate as formulas', () => {
    expect(writeToString('=name,x\n=1+1,1.5\n"@a\nb",2.5\n-2+3,3.5\na;=1,4.5\n-7,5.5')).toBe(
      `"'=name",x,twice\n"'=1+1",1.5,3\n"'@a\nb",2.5,5\n"'-2+3",3.5,7\n"a;=1",4.5,9\n-7,5.5,11\n`,
    );
  });

  it('writes chunks that concatenate to the whole table', () => {
    const rows = Array.from({ length: 60_000 }, (_, i) => i + 0.5);
    expect(writeToString(`x\n${rows.join('\n')}`)).toBe(`x,twice\n${rows.map((x) => `${x},${2 * x}\n`).join('')}`);
  });
});

describe('readText', () => {
  const directory = mkdtempSync(join(tmpdir(), 'whp-table-'));
  const path = join(directory, 'data.csv');
  afterAll(() => rmSync(directory, { recursive: true }));

  it('drops a byte-order mark', () => {
    writeFileSync(path, `\uFEFF${CLEAN}`);
    expect(readText(path)).toBe(CLEAN);
  });

  it('rejects a missing file, a directory, UTF-16 and an oversized file', () => {
    expect(() => readText(join(directory, 'other.csv'))).toThrow(/no such file/);
    expect(() => readText(directory)).toThrow(/a directory/);
    writeFileSync(path, `\uFEFF${CLEAN}`, 'utf16le');
    expect(() => readText(path)).toThrow(/CSV UTF-8/);
    truncateSync(path, MAX_FILE_MB * 1e6 + 1);
    expect(() => readText(path)).toThrow(/251 MB, and the limit is 250 MB/);
  });
});
