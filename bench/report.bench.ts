import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Claim } from '../src/claim/claim.ts';
import { claimFrom, gen, statement } from '../src/index.ts';
import { writeReports } from '../src/report/write-reports.ts';
import { startBrowser } from '../test/support/browser.ts';
import { createReport } from '../test/support/report-fixtures.ts';
import { createTempDirectory, measureCpuTime, type Row } from './harness.ts';

const CLAIM_COUNT = 1000;

/** Each claim has distinct formulas. Every fourth claim is false and has a picture. */
function createClaim(i: number): Claim {
  const bound = `sqrt(log(${i + 1} / delta) / (${i % 4 === 0 ? 2000 : 2} * m))`;
  const tail = statement({
    id: `tail-${i}`,
    says: 'The share of heads is not far above one half.',
    parameters: ['m', 'delta'],
    quantities: { share: ['sample'] },
    premises: ['m >= 1', 'delta > 0'],
    where: { eps: bound },
    conclusions: ['share - 1 / 2 <= eps'],
    failure: 'delta',
  });
  return claimFrom(tail, {
    worlds: gen.int(50, 500).map((m) => ({ m, delta: 0.1 })),
    measure: ({ m }, rng) => ({ share: rng.binomial(m, 0.5) / m }),
    picture: (_, rng) => ({
      layers: [{ mark: 'points', data: Array.from({ length: 50 }, () => ({ x: rng(), y: rng() })) }],
    }),
  }) as Claim;
}

async function* measureInBrowser(file: string): AsyncIterable<Row> {
  const browser = await startBrowser();
  try {
    const page = await browser.newPage();
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    const getTaskDurationMs = async (): Promise<number> => {
      await page.evaluate('new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))');
      const { metrics } = await session.send('Performance.getMetrics');
      return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
    };
    const note = "CPU time of Chromium's main thread";
    await page.goto(pathToFileURL(file).href);
    const opened = await getTaskDurationMs();
    yield { task: 'Open that page', ours: opened, unit: 'ms', note };
    await page.selectOption('#filter-verdict', 'refuted');
    yield { task: 'Filter it by verdict', ours: (await getTaskDurationMs()) - opened, unit: 'ms', note };
  } finally {
    await browser.close();
  }
}

export default async function* (): AsyncIterable<Row> {
  using directory = createTempDirectory();
  const report = await createReport(Array.from({ length: CLAIM_COUNT }, (_, i) => createClaim(i)));
  const one = await measureCpuTime(() =>
    writeReports({ ...report, checked: report.checked.slice(0, 1) }, directory.path),
  );
  yield {
    task: 'Write the four reports of one claim',
    ours: one.ms,
    unit: 'ms',
    note: 'without loading the modules',
  };
  const all = await measureCpuTime(() => writeReports(report, directory.path));
  const note = 'each with its own formulas; a quarter refuted, with pictures';
  yield { task: 'Write the four reports of 1,000 claims', ours: all.ms, unit: 'ms', note };
  yield { task: 'The page of 1,000 claims', ours: statSync(join(directory.path, 'index.html')).size / 1e6, unit: 'MB' };
  yield* measureInBrowser(join(directory.path, 'index.html'));
}
