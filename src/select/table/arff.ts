import { InputError } from '../../common/errors.ts';
import type { TableSource } from './data-rows.ts';
import { quoteCell } from './rows.ts';

const ATTRIBUTE = /^@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))\s*(\S.*)$/i;
const NUMERIC_TYPE = /^(?:numeric|real|integer)\b/i;

/** A quoted value, with either kind of quote and with backslash escapes. */
const QUOTED_VALUE = /(?<=^|,)[ \t]*(['"])((?:(?!\1)[^\\\n]|\\.)*)\1[ \t]*/gm;

/** Reads Weka's ARFF by its own header. Returns undefined for any other format. */
export function parseArffSource(text: string): TableSource | undefined {
  const firstDeclaration = /^[ \t]*[^%\s].*/m.exec(text)?.[0] ?? '';
  if (!/^\s*@relation\b/i.test(firstDeclaration)) return undefined;
  const dataMarker = /^[ \t]*@data\b.*$/im.exec(text);
  if (!dataMarker) throw new InputError('it is ARFF, but has no @data line');
  const headerLines = text.slice(0, dataMarker.index).split('\n');
  const attributes = headerLines
    .map((line) => line.trim())
    .filter((line) => /^@attribute\b/i.test(line))
    .map(parseAttribute);
  if (attributes.length === 0) throw new InputError('it is ARFF, but has no @attribute line');
  const data = text.slice(dataMarker.index + dataMarker[0].length).replace(/^[ \t]*%.*/gm, '');
  if (/^[ \t]*\{/m.test(data)) throw new InputError('it is sparse ARFF, which is not supported. Save it as CSV');
  const csv = data.replace(
    QUOTED_VALUE,
    (_, __, value) => `"${value.replace(/\\(['"\\%])/g, '$1').replaceAll('"', '""')}"`,
  );
  const names = attributes.map(({ name }) => name);
  return {
    // Blank lines replace the header, so that row numbers stay line numbers.
    text: '\n'.repeat(headerLines.length - 1) + csv,
    delimiter: [',', '\t', ' '].find((delimiter) => csv.includes(delimiter)) ?? ',',
    decimal: '.',
    names,
    header: { number: headerLines.length, cells: names },
    firstRow: headerLines.length + 1,
    titles: [],
    nonNumericColumns: attributes.flatMap(({ isNumeric }, index) => (isNumeric ? [] : [index])),
  };
}

function parseAttribute(line: string): { name: string; isNumeric: boolean } {
  const match = ATTRIBUTE.exec(line);
  if (!match || /^relational\b/i.test(match[4]))
    throw new InputError(`the ARFF attribute ${quoteCell(line)} is not supported. Save the file as CSV`);
  return { name: match[1] ?? match[2] ?? match[3], isNumeric: NUMERIC_TYPE.test(match[4]) };
}
