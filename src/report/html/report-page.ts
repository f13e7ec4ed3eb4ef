import { listGroupMembers, type TextSection } from '../../catalogue/families.ts';
import type { Figure } from '../../claim/picture.ts';
import { formatCount } from '../../common/format.ts';
import { createRng } from '../../random/rng.ts';
import type { ClaimReport, Report } from '../report.ts';
import { listTextSections } from '../text/summary.ts';
import { renderGlossary, renderTextRemarks } from './about.ts';
import { renderClaimCard } from './card.ts';
import { renderFailureRateChart } from './charts/failure-rates.ts';
import { drawPicture, renderDrawError } from './charts/picture.ts';
import { PageContext } from './context.ts';
import { renderHeader } from './header.ts';
import { loadReportScript } from './inline-script.ts';
import { renderOverview } from './overview.ts';
import { renderProofsSection } from './proofs.ts';
import { REPORT_STYLE } from './report-style.ts';
import { renderPage } from './template/document.ts';
import { type Content, html, type Markup, renderProse } from './template/markup.ts';
import { getAnchorId } from './template/status.ts';
import { renderToolbar } from './toolbar.ts';

function renderClaimCards(textSections: TextSection<ClaimReport>[], context: PageContext): Content {
  const lists = textSections.map(({ text, groups }) => {
    const groupElements = groups.map((group) => {
      const cards = listGroupMembers(group).map((member) => renderClaimCard(member, group, context));
      return html`<div class="group" data-group="${group.head.claim.id}">${cards}</div>`;
    });
    return html`<div data-section>${text && html`<h3>${text.title}</h3>`}${groupElements}</div>`;
  });
  return (
    lists.length > 0 && [!context.isShort && html`<p><button type="button" id="open-all">Open all</button></p>`, lists]
  );
}

function drawFigure({ id, title, caption, draw }: Figure, seed: number): Markup {
  let pictures: Content;
  try {
    pictures = draw(createRng(seed)).map(drawPicture);
  } catch (error) {
    pictures = renderDrawError(error);
  }
  return html`<div id="${getAnchorId('figure', id)}"><h3>${title}</h3><p>${renderProse(caption)}</p><div class="pictures">${pictures}</div></div>`;
}

function formatPageTitle({ command }: Report, textSections: TextSection<ClaimReport>[]): string {
  // A library of cited theorems is not an audited text.
  const texts = textSections.filter(
    ({ text, groups }) => text && groups.some(({ head }) => head.claim.entry?.role !== 'support'),
  );
  if (texts.length === 0) return command === 'audit' ? 'Audit' : `Checked ${command === 'check' ? 'claims' : 'proofs'}`;
  return `An audit of ${['one text', 'two texts', 'three texts'][texts.length - 1] ?? formatCount(texts.length, 'text')}`;
}

/** Renders index.html. */
export function renderHtmlReport(report: Report): string {
  const context = new PageContext(report);
  const textSections = listTextSections(report);
  const texts = textSections.flatMap(({ text }) => text ?? []);
  const getTextIndex = ({ id }: Figure): number => texts.findIndex((text) => id.startsWith(`${text.id}/`));
  // Figures take seconds to draw, so an interrupted run omits them to exit promptly.
  const figures = report.interrupted
    ? []
    : report.figures.toSorted(
        (a, b) => getTextIndex(a) - getTextIndex(b) || a.title.localeCompare(b.title, 'en', { numeric: true }),
      );
  const notes = texts.map(renderTextRemarks).filter(Boolean);
  const figureElements = figures.map((figure) => drawFigure(figure, report.seed));
  const allSections: [id: string, label: string, heading: string, Content][] = [
    ['verdicts', 'Verdicts', 'Verdicts', textSections.length > 0 && renderOverview(textSections)],
    ['evidence', 'Evidence', 'Evidence', renderClaimCards(textSections, context)],
    ['proofs', 'Proofs', 'Proofs', renderProofsSection(report.proofs, context)],
    ['rates', 'Rates', 'Failure rates', renderFailureRateChart(report.checked)],
    ['figures', 'Figures', 'Figures', figures.length > 0 && html`<div class="figures">${figureElements}</div>`],
    ['remarks', 'Slips', 'Slips and gaps', notes.length > 0 && notes],
    ['glossary', 'Key', 'How to read this', renderGlossary(report)],
  ];
  const sections = allSections.filter(([, , , content]) => content);
  const title = formatPageTitle(report, textSections);
  const toolbar = renderToolbar(
    textSections.flatMap(({ groups }) => groups),
    [['summary', 'Top'], ...sections.map(([id, label]): [string, string] => [id, label])],
  );
  const body = html`${toolbar}${renderHeader(title, report, textSections, context)}
${sections.map(([id, , heading, content]) => html`<section id="${id}"><h2>${heading}</h2>${content}</section>\n`)}`;
  return renderPage({ title: `${title} · whp`, body, style: REPORT_STYLE, script: loadReportScript() });
}
