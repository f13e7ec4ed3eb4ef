import { pathToFileURL } from 'node:url';
import { startBrowser } from '../test/support/browser.ts';

/* Usage: npm start && node scripts/readme-picture.ts [PAGE]. Takes a screenshot of the report's chart for the README. */

const browser = await startBrowser();
const page = await browser.newPage({ viewport: { width: 992, height: 600 }, deviceScaleFactor: 1.5 });
await page.goto(pathToFileURL(process.argv[2] ?? 'reports/latest/index.html').href);
await page.addStyleTag({ content: '.rates { margin: 0 -1rem; padding: 1rem; } .rates .soft { display: none; }' });
await page.locator('.rates').screenshot({ path: 'docs/report.png' });
await browser.close();
