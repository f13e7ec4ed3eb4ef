import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Row, Suite } from './harness.ts';

/* Usage: npm run bench [-- SUITE…]. Prints Markdown tables, and exits with 1 if any two sides disagree. */

// The suites run compiled, like the published package. Under tsx, hot loops are about 20% slower.
const SUFFIX = '.bench.js';

function formatValue(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 });
}

function formatRow({ task, ours, peer, unit, goal, agree, note }: Row): string {
  const ratio = peer === undefined ? undefined : peer / ours;
  const cells = [
    task,
    `${formatValue(ours)} ${unit}`,
    peer === undefined ? '' : `${formatValue(peer)} ${unit}`,
    ratio === undefined ? '' : formatValue(ratio),
    goal === undefined || ratio === undefined ? '' : `${formatValue(goal)}: ${ratio >= goal ? 'met' : 'MISSED'}`,
    agree === undefined ? '' : agree ? 'yes' : 'NO',
    note ?? '',
  ];
  return `| ${cells.join(' | ')} |`;
}

async function runSuite(name: string): Promise<void> {
  const suite: Suite = (await import(`./${name}${SUFFIX}`)).default;
  console.log(`\n### ${name}\n\n| Task | whp | Peer | Ratio | Goal | Same answer | Note |\n${'|---'.repeat(7)}|`);
  for await (const row of suite()) {
    console.log(formatRow(row));
    if (row.agree === false) process.exitCode = 1;
  }
  console.log(`\nPeak memory of the suite: ${formatValue(process.resourceUsage().maxRSS / 1024)} MB.`);
}

const suiteNames = readdirSync(new URL('.', import.meta.url)).flatMap((file) =>
  file.endsWith(SUFFIX) ? [file.slice(0, -SUFFIX.length)] : [],
);
const names = process.argv.length > 2 ? process.argv.slice(2) : suiteNames;
const unknown = names.find((name) => !suiteNames.includes(name));
if (unknown) throw new Error(`unknown suite "${unknown}" (known: ${suiteNames.join(', ')})`);

if (names.length === 1) await runSuite(names[0]);
else {
  // A process for each suite, so that its peak memory is its own.
  for (const name of names) {
    try {
      execFileSync(process.execPath, [fileURLToPath(import.meta.url), name], { stdio: 'inherit' });
    } catch {
      process.exitCode = 1;
    }
  }
}
