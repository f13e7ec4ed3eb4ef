import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startBrowser } from '../support/browser.ts';
import { openReport } from '../support/open-report.ts';
import { ROOT } from '../support/project.ts';

const browser = await startBrowser();
afterAll(() => browser.close());

const AUDIT_TIMEOUT_MS = 600_000;
const PHONE = { viewport: { width: 360, height: 740 } };
const IDS = [
  ...['lemma-6', 'lemma-11', 'lemma-12', 'lemma-14', 'theorem-13'].map((id) => `feature-learning/${id}`),
  'autoencoders/hoelder',
];

const auditDirectory = mkdtempSync(join(tmpdir(), 'whp-page-'));
afterAll(() => rmSync(auditDirectory, { recursive: true }));
const command = [
  join(ROOT, 'dist/src/cli/main.js'),
  'audit',
  ...IDS,
  '--num-worlds',
  '200',
  '--seed',
  '1',
  '--out',
  auditDirectory,
];
beforeAll(() => promisify(execFile)(process.execPath, command), AUDIT_TIMEOUT_MS);

const openAudit = (options) => openReport(browser, auditDirectory, options);

/** The WCAG contrast of each verdict's text with the page. */
function measureMinContrast(page) {
  return page.evaluate(() => {
    const computeLuminance = (colour) => {
      const [r, g, b] = colour.match(/\d+/g).map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const background = computeLuminance(getComputedStyle(document.body).backgroundColor);
    const foregrounds = [...document.querySelectorAll('.badge')].map((badge) =>
      computeLuminance(getComputedStyle(badge).color),
    );
    return {
      background,
      contrast: Math.min(
        ...foregrounds.map((foreground) => Math.max(foreground / background, background / foreground)),
      ),
    };
  });
}

const getTitles = (page) => page.locator('.overview tbody tr:visible th > a').allInnerTexts();
const locateCard = (page, id, kind = 'claim') => page.locator(`[id="${kind}:feature-learning/${id}"]`);
const getTop = async (locator) => Math.round((await locator.boundingBox()).y);

test.each([{}, PHONE])(
  'the first screen links to each false statement, the ordinary ones first (%j)',
  async (options) => {
    const { page } = await openAudit(options);
    const links = page.locator('#false-statements a');
    expect(await links.allInnerTexts()).toEqual(['Theorem 13', 'Lemma 6', 'Lemma 14', 'Lemma 12']);
    const { y, height } = await page.locator('#false-statements').boundingBox();
    expect(y + height).toBeLessThan(page.viewportSize().height);
    expect(await page.locator('header').innerText()).not.toContain('✓');
    await links.last().click();
    const card = locateCard(page, 'lemma-12');
    await card.locator('.case').waitFor();
    expect(await card.locator('summary .severity').innerText()).toBe('Only in a corner');
    const toolbar = await page.locator('.toolbar').boundingBox();
    expect(toolbar.y).toBe(0);
    expect(await getTop(card)).toBeGreaterThanOrEqual(toolbar.height);
  },
);

test('the filters are first in the tab order, ignore accents and spacing, and are kept in the URL', async () => {
  const { page, problems } = await openAudit();
  await page.keyboard.press('Tab');
  await page.keyboard.type('holder');
  expect(await getTitles(page)).toEqual([expect.stringMatching(/^Hölder/)]);
  expect(await getTop(page.locator('.overview tbody tr:visible'))).toBeLessThan(page.viewportSize().height);
  await page.fill('#filter-text', ' LEMMA1 ');
  await page.selectOption('#filter-verdict', 'refuted');
  expect(await getTitles(page)).toEqual(['Lemma 12', 'Lemma 14']);
  await page.selectOption('#filter-severity', 'corner');
  expect(await getTitles(page)).toEqual(['Lemma 12']);

  const url = page.url();
  await page.goto('about:blank');
  await page.goto(url);
  expect([await getTitles(page), await page.inputValue('#filter-severity')]).toEqual([['Lemma 12'], 'corner']);
  expect(problems).toEqual([]);
});

test('Back restores the filter and the scroll position, after a link to a card that the filter hides', async () => {
  const { page } = await openAudit();
  await page.fill('#filter-text', 'theorem 1');
  const proof = locateCard(page, 'theorem-13', 'proof');
  await proof.locator('summary').click();
  const step = proof.locator('.steps li').first();
  expect(await step.locator('.badge').allInnerTexts()).toEqual(['△ unsupported', '✗ refuted']);

  const card = locateCard(page, 'lemma-14');
  for (const link of [
    page.locator('.tree .undermines .undermines a', { hasText: 'Lemma 14' }).first(),
    step.locator('a'),
  ]) {
    await link.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    const top = await getTop(link);
    await link.click();
    await card.locator('.picture .plot').waitFor();
    expect(await getTop(card)).toBeLessThan(100);
    await page.goBack();
    await expect.poll(() => card.isVisible()).toBe(false);
    expect([await getTop(link), await getTitles(page)]).toEqual([top, ['Theorem 13']]);
  }
  await page.goForward();
  await card.locator('.picture .plot').waitFor();
});

test('a repair shows its difference, and copies its command', async () => {
  const { page, problems } = await openAudit();
  await page.locator('[data-label="Repaired"] a').first().click();
  const repair = locateCard(page, 'theorem-13/repaired');
  await repair.locator('ins mfrac').first().waitFor();
  await repair.getByRole('button', { name: 'Copy' }).click();
  await repair.getByRole('button', { name: 'Copied' }).waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'npx whp audit feature-learning/theorem-13/repaired --seed 1 --num-worlds 200',
  );
  expect(await locateCard(page, 'theorem-13/figure-6', 'figure').locator('.plot').count()).toBe(2);
  expect(await page.locator('.katex-error').count()).toBe(0);
  expect(problems).toEqual([]);
});

test('each axis of each picture has a label, and each colour has a legend entry', async () => {
  const { page } = await openAudit();
  const pictures = await page.locator('.picture').evaluateAll((figures) =>
    figures.map((figure) => {
      const listColours = (selector) =>
        [...new Set(figure.querySelector(selector)?.innerHTML.match(/--series-\d/g))].sort();
      const listAxes = (part) =>
        ['x', 'y'].filter((axis) => figure.querySelector(`[aria-label="${axis}-axis ${part}"]`));
      return {
        colours: listColours('.plot'),
        legend: listColours('.legend'),
        axes: listAxes('tick'),
        labels: listAxes('label'),
      };
    }),
  );
  expect(pictures.length).toBeGreaterThan(5);
  for (const { colours, legend, axes, labels } of pictures) {
    expect([axes.length > 0, labels]).toEqual([true, axes]);
    if (colours.length > 1) expect(legend).toEqual(colours);
  }
});

test('on a phone, formulas wrap, and one that cannot wrap marks the edge that hides more', async () => {
  const { page } = await openAudit(PHONE);
  await page.getByRole('button', { name: 'Open all' }).click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const countOverflows = () =>
    page
      .locator('.katex')
      .evaluateAll((parts) => parts.filter((part) => part.scrollWidth > part.clientWidth + 1).length);
  expect(await countOverflows()).toBe(0);

  // With the glyphs hidden, only the mark can differ from a blank element.
  const part = page.locator('.statement dd > .formulas .katex:has(mfrac)').first();
  const isMarked = async (width) => {
    await part.evaluate((element, value) => {
      element.style.width = value;
      element.firstChild.style.visibility = 'hidden';
    }, width);
    return !(await part.screenshot()).equals(
      await part.screenshot({ style: '.katex { background: none !important; }' }),
    );
  };
  expect([await isMarked(''), await isMarked('40px')]).toEqual([false, true]);
});

test('both themes have enough contrast', async () => {
  const measureTheme = async (colorScheme) => measureMinContrast((await openAudit({ colorScheme })).page);
  const [light, dark] = [await measureTheme('light'), await measureTheme('dark')];
  expect(dark.background).toBeLessThan(light.background / 10);
  expect(Math.min(light.contrast, dark.contrast)).toBeGreaterThan(4.5);
});
