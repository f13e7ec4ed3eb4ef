import { formatNumber } from '../../common/format.ts';
import type { Recommendation } from '../../learners/selection/recommend.ts';
import { drawPicture } from '../../report/html/charts/picture.ts';
import { renderPage } from '../../report/html/template/document.ts';
import { type Content, html, renderDefinitionList } from '../../report/html/template/markup.ts';
import { createBoundPicture, createDataPicture, MAX_PLOTTED_POINTS } from './charts.ts';
import { type DataSource, formatBoundCommand, formatHeadline, listKeyFacts, listSections } from './facts.ts';

const STYLE = `
h2 { font-size: 1.15rem; margin-top: 2rem; border-top: 1px solid var(--line); }
ul { margin: 0; padding-left: 1.2rem; }
li { margin: .3rem 0; }
li code { white-space: nowrap; }
pre { user-select: all; }
`;

function renderInlineFlags(text: string): Content {
  return text
    .split(/(--[a-z][a-z-]{0,20}(?: \d+)?)/)
    .map((part, i) => (i % 2 === 1 ? html`<code>${part}</code>` : part));
}

export function renderSelectionPage(recommendation: Recommendation, source: DataSource): string {
  const { summary } = recommendation;
  const { file, columns } = source;
  const pictures = [createDataPicture(recommendation, columns), createBoundPicture(recommendation)];
  const plottedRowCount = formatNumber(Math.min(MAX_PLOTTED_POINTS, summary.rows.certifying));
  const projectionNote = columns.length > 2 && ` The picture shows the first 2 of the ${columns.length} columns.`;
  const body = html`
<p class="soft">whp select · ${file}</p>
<h1>${formatHeadline(summary)}</h1>
${renderDefinitionList(listKeyFacts(summary))}
<div class="pictures">${pictures.map(drawPicture)}</div>
<p class="soft">${plottedRowCount} random rows are drawn. The risk is the share of new points that get the wrong label.${projectionNote}</p>
${listSections(summary, source).map(({ heading, items }) => html`<h2>${heading}</h2><ul>${items.map((item) => html`<li>${renderInlineFlags(item)}</li>`)}</ul>`)}
<h2>The same bound</h2>
<pre>${formatBoundCommand(summary)}</pre>
<p class="soft">The method is Algorithm 1 of McNamara, Ong and Williamson, <i>A Modular Theory of Feature Learning</i>,
with the repaired bounds that <code>whp audit</code> tests.${summary.bound === 'holdout-risk' && " The holdout bound is whp's own, and is not in the paper."}</p>`;
  return renderPage({ title: `whp select: ${file}`, body, style: STYLE });
}
