import type { Summary } from '../../learners/selection/recommend.ts';
import { type DataSource, formatBoundCommand, formatHeadline, listKeyFacts, listSections } from './facts.ts';

const MAX_WIDTH = 100;
const MIN_WIDTH = 40;

export function formatSelectionText(
  summary: Summary,
  source: DataSource,
  footerLines: string[],
  terminalWidth = MAX_WIDTH,
): string {
  const width = Math.max(MIN_WIDTH, Math.min(MAX_WIDTH, terminalWidth));
  const blocks = [
    [wrapText('', formatHeadline(summary), width)],
    listKeyFacts(summary).map(([name, value]) => wrapText(`  ${name.padEnd(9)}`, value, width)),
    ...listSections(summary, source).map(({ heading, items }) => [
      `${heading}:`,
      ...items.map((item) => wrapText('  - ', item, width)),
    ]),
    [`The same bound: ${formatBoundCommand(summary)}`, ...footerLines],
  ];
  return blocks.map((lines) => lines.join('\n')).join('\n\n');
}

/** Wraps `text` to `width` with a hanging indent of `prefix`. Control characters from column names become spaces. */
function wrapText(prefix: string, text: string, width: number): string {
  const lines: string[] = [];
  for (const word of text.split(/[\p{Cc} ]+/u)) {
    const last = lines.length - 1;
    if (last >= 0 && prefix.length + lines[last].length + word.length < width) lines[last] += ` ${word}`;
    else lines.push(word);
  }
  return prefix + lines.join(`\n${' '.repeat(prefix.length)}`);
}
