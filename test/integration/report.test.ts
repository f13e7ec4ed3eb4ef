import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startBrowser } from '../support/browser.ts';
import { openReport } from '../support/open-report.ts';
import { createLinkedProject, ROOT } from '../support/project.ts';
import { MARKUP } from '../support/report-fixtures.ts';

const browser = await startBrowser();
afterAll(() => browser.close());

const CLAIMS = `import * as fc from 'fast-check';
import { always } from 'whp';
const text = ${JSON.stringify(MARKUP)};
export const claim = always({
  id: text,
  says: text,
  worlds: fc.constant({ text }),
  trial: () => false,
  picture: () => ({ title: text, x: { label: text }, layers: [{ mark: 'bars', data: [{ x: text, y: 1, series: text }] }] }),
});
export const throws = always({ id: 'throws', trial: () => { throw new Error(text + '\\u0001\\ud800'); } });`;

test("a user's text stays text in the page and in the XML", async () => {
  const { directory, runWhp } = createLinkedProject({ 'claims.js': CLAIMS });
  expect((await runWhp('check claims.js --out out').ended).code).toBe(1);

  const { page, problems } = await openReport(browser, join(directory, 'out'));
  expect(await page.locator('.overview tbody th > a').first().textContent()).toBe(MARKUP);
  for (const selector of ['.says', 'figcaption', '.picture [aria-label="x-axis label"]', '.picture .legend']) {
    expect(await page.locator(selector).first().textContent()).toBe(MARKUP);
  }
  expect(await page.locator('.rates title').first().textContent()).toContain(MARKUP);
  expect([await page.locator('img').count(), await page.locator('script').count()]).toEqual([0, 1]);
  expect(problems).toEqual([]);

  // The report's own page forbids the style of a parser's error message, so a blank page parses the XML.
  await page.goto('about:blank');
  const names = await page.evaluate(
    (xml) => {
      const parsed = new DOMParser().parseFromString(xml, 'text/xml');
      return [...parsed.querySelectorAll('testcase, parsererror')].map((element) => element.getAttribute('name'));
    },
    readFileSync(join(directory, 'out/junit.xml'), 'utf8'),
  );
  expect(names).toEqual([MARKUP, 'throws']);
});

test('the evidence can be read without JavaScript', async () => {
  const { directory, runWhp } = createLinkedProject({ 'claims.js': CLAIMS });
  await runWhp('check claims.js --out out').ended;
  const { page } = await openReport(browser, join(directory, 'out'), { javaScriptEnabled: false });
  expect(await page.locator('.picture .plot').isVisible()).toBe(true);
  expect(await page.locator('button:visible, input:visible').count()).toBe(0);
});

test('an unwritable directory stops the command before its first trial', async () => {
  const claims = `import { writeFileSync } from 'node:fs';
import { always } from 'whp';
export const claim = always({ id: 'leaves-a-trace', trial: () => writeFileSync('ran', '') ?? true });`;
  const { directory, runWhp } = createLinkedProject({ 'claims.js': claims, file: '' });
  const { code, output } = await runWhp('check claims.js --out file/below').ended;
  expect(code).toBe(2);
  expect(output).toMatch(/cannot write to .*"file\/below"/);
  expect(existsSync(join(directory, 'ran'))).toBe(false);
});

test('the page of `whp select` draws the data and the bound, and fits a phone', async () => {
  const rows = readFileSync(join(ROOT, 'examples/rings.csv'), 'utf8').replace(/^.*/, '<img src=x>,y');
  const { directory, runWhp } = createLinkedProject({ 'rings.csv': rows });
  const { code, output } = await runWhp('select rings.csv --labels 200').ended;
  expect(code, output).toBe(0);
  const { page, problems } = await openReport(browser, join(directory, 'reports/latest/select'), {
    viewport: { width: 360, height: 740 },
  });
  expect(await page.locator('.plot').count()).toBeGreaterThanOrEqual(2);
  expect(await page.locator('body').innerText()).toMatch(/cluster features.*<img src=x>/s);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  expect(problems).toEqual([]);
});
