import { FAILURE_MAP_STYLE } from './charts/failure-map.ts';

const TONES = ['good', 'bad', 'unsure', 'broken', 'soft'].map((tone) => `.tone-${tone} { --tone: var(--${tone}); }`);

const CONTROLS = `
html { scroll-padding-top: 3.6rem; }
main { padding-top: 0; }
.toolbar {
  position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .3rem 1.2rem; align-items: center;
  margin: 0 -1rem 1.2rem; padding: .45rem 1rem; border-bottom: 1px solid var(--line); background: var(--page); font-size: .9rem;
}
nav { display: flex; flex-wrap: wrap; gap: 0 .8rem; }
nav a { padding: .2rem 0; }
button, input, select {
  font: inherit; color: inherit; padding: .35rem .7rem;
  border: 1px solid var(--line); border-radius: 6px; background: var(--panel);
}
button { cursor: pointer; font-size: .85rem; white-space: nowrap; }
.filters { display: flex; flex: 1 1 20rem; gap: .4rem; min-width: 0; }
.filters > * { flex: 1 1 0; min-width: 0; max-width: 14rem; padding: .3rem .4rem; }
output { font-weight: 600; }
section:has(output:not(:empty)) .introduction { display: none; }
@media (max-width: 60rem) { html { scroll-padding-top: 5.2rem; } }
@media (max-width: 40rem) {
  .toolbar { gap: .1rem; margin-bottom: .6rem; padding-block: .35rem .1rem; font-size: .8rem; }
  .filters > * { padding-inline: .2rem; }
  .filters select { flex-grow: 1.25; }
  nav { flex: 1 1 100%; justify-content: space-between; gap: 0 .25rem; font-size: .74rem; }
}
@media (max-height: 25rem), print { .toolbar { position: static; } }
html:not(.scripted) :is(.filters, button) { display: none; }
.badge {
  display: inline-block; padding: 0 .5rem; border-radius: 1rem; white-space: nowrap;
  font-size: .82rem; font-weight: 600; line-height: 1.45rem;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 11%, var(--page));
}
.severity { border: 1px solid var(--tone); border-radius: 4px; background: none; font-size: .78rem; line-height: 1.2rem; }
@media (min-width: 40.01rem) { .facts.key { grid-template-columns: 11rem minmax(0, 1fr); } }
a:has(> .badge) { text-decoration: none; }
.callout {
  max-width: none; margin: .8rem 0; padding: .55rem .9rem; border-left: 4px solid var(--tone); border-radius: 0 6px 6px 0;
  background: color-mix(in srgb, var(--tone) 8%, var(--page));
}
.callout ul { margin: .3rem 0 0; }
.unexpected { color: var(--bad); font-size: .82rem; }
.figures { display: flex; flex-wrap: wrap; gap: 0 2.5rem; }
.figures > div { flex: 1 1 26rem; min-width: 0; }
.figures > div:has(.picture + .picture) { flex-basis: 100%; }
.remarks li { margin: .4rem 0; }
`;

const HEADER = `
#false-statements caption { padding-bottom: .2rem; text-align: left; font-size: 1.12rem; font-weight: 600; }
#false-statements td a { display: inline-block; }
#false-statements tbody th { width: 11.5rem; }
@media (max-width: 40rem) {
  #false-statements, #false-statements :is(caption, tbody, tr, th, td) { display: block; }
  #false-statements :is(thead, td:empty) { display: none; }
  #false-statements tr { padding: .35rem 0; border-bottom: 1px solid var(--line); font-size: .9rem; }
  #false-statements :is(th, td) { padding: 0; border: 0; }
  #false-statements td::before { content: attr(data-label); color: var(--soft); }
}
`;

const OVERVIEW = `
.rates .narrow { display: none; }
.overview { table-layout: fixed; }
.overview thead th:not(:first-child) { width: 8rem; }
.overview tbody :is(th, td) { padding-top: .6rem; padding-bottom: .6rem; }
.overview tbody th { padding-right: 1.5rem; }
.overview .soft { font-weight: 400; }
.overview td .badge { margin-bottom: .2rem; }
@media (max-width: 40rem) {
  .rates .wide, .overview thead, .overview td:empty { display: none; }
  .rates .narrow, .overview, .overview tbody { display: block; }
  .overview tr { display: flex; flex-wrap: wrap; gap: .2rem 1rem; padding: .7rem 0; border-bottom: 1px solid var(--line); }
  .overview tbody :is(th, td) { padding: 0; border: 0; }
  .overview th { flex-basis: 100%; }
  .overview td::before { content: attr(data-label); display: block; color: var(--soft); font-size: .75rem; }
}
`;

const CARDS = `
.group, section > .card { border-top: 1px solid var(--line); }
.card[open] { padding-bottom: 1rem; }
.variant { margin-left: 1.5rem; }
summary { display: flex; gap: .6rem; align-items: baseline; padding: .45rem 0; cursor: pointer; list-style: none; }
summary::-webkit-details-marker { display: none; }
summary::before { content: '▸'; color: var(--soft); }
[open] > summary::before { content: '▾'; }
summary:hover { background: var(--panel); }
summary code { font-size: .78rem; }
.variant:not([open]) summary b { font-weight: 400; }
.card > :not(summary) { margin-left: 1.1rem; }
.card .facts:empty { display: none; }
.card pre { max-height: 15rem; margin: .25rem 0; overflow-y: auto; }
.card :is(ul, ol) { margin: 0; padding-left: 1.2rem; }
.case { display: flex; flex-wrap: wrap; gap: .8rem 1.5rem; margin-bottom: .5rem; }
.case > div { flex: 1 1 20rem; min-width: 0; }
.case > div > div + div { margin-top: .35rem; }
.steps li { margin-bottom: .35rem; }
.citation { font-size: .9rem; }
.citation::before { content: '↳ '; color: var(--soft); }
.card .symbols { columns: 20rem; padding: 0; list-style: none; font-size: .9rem; }
.symbols li { break-inside: avoid; padding-left: 1rem; text-indent: -1rem; }
.symbols li > * { text-indent: 0; }
.says { font-size: 1.05rem; margin-top: .2rem; }
.command { display: flex; gap: .5rem; align-items: center; }
.command pre { flex: 1; }
@media (max-width: 40rem) {
  .variant { margin-left: .6rem; }
  .card > :not(summary) { margin-left: 0; }
  summary code { display: block; }
}
`;

/*
 * A part of a formula that is too wide scrolls. The two shadows are fixed to its edges, and the two covers scroll with
 * its content, so a shadow shows exactly where more of the formula is hidden. The shadows are inset, or rounding would expose them.
 */
const FORMULAS = `
.statement { padding: 0 .9rem; border: 1px solid var(--line); border-radius: 6px; }
.statement .facts { grid-template-columns: 7.55rem minmax(0, 1fr); align-items: baseline; }
math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", "DejaVu Math TeX Gyre", math; }
.formulas { display: flex; flex-wrap: wrap; gap: .1rem 2rem; align-items: baseline; }
.formula { display: inline-flex; flex-wrap: wrap; align-items: baseline; min-width: 0; max-width: 100%; }
.katex {
  --cover: var(--backdrop, var(--page)); max-width: 100%; padding: .2rem 1px; overflow: auto hidden;
  background:
    linear-gradient(var(--cover) 0 0) left / 1.2rem 100% no-repeat local,
    linear-gradient(var(--cover) 0 0) right / 1.2rem 100% no-repeat local,
    linear-gradient(to right, var(--link) 2px, color-mix(in srgb, var(--link) 40%, transparent) 2px, transparent) left 2px center / .9rem 70% no-repeat,
    linear-gradient(to left, var(--link) 2px, color-mix(in srgb, var(--link) 40%, transparent) 2px, transparent) right 2px center / .9rem 70% no-repeat;
}
del, ins { --backdrop: color-mix(in srgb, var(--tone) 10%, var(--page)); padding: .1rem .7rem; background: var(--backdrop); text-decoration: none; }
del { --tone: var(--bad); }
ins { --tone: var(--good); }
:is(del, ins) > b { color: var(--tone); font-size: .82rem; white-space: nowrap; }
.versions { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); }
.versions, .difference { margin: .2rem 0; border-radius: 6px; overflow: hidden; }
.difference > * { display: flex; gap: 0 .7rem; align-items: baseline; }
.difference b { flex: 0 0 2.9rem; }
.difference i { flex: none; min-width: 2.5rem; max-width: 5.5rem; color: var(--soft); font-size: .82rem; }
@media (max-width: 40rem) {
  .statement { padding: 0 .5rem; }
  .statement .facts, .versions { grid-template-columns: minmax(0, 1fr); }
  .difference > * { flex-wrap: wrap; }
  del, ins { padding-inline: .4rem; }
}
`;

/* Nested lists, laid out as a left-to-right tree, or top-to-bottom on narrow screens. */
const GRAPH = `
.tree, .tree ul { margin: 0; padding: 0; list-style: none; }
.tree { padding: .8rem 0; border-top: 1px solid var(--line); }
.tree li { --edge: 1px solid var(--soft); position: relative; display: flex; align-items: flex-start; max-width: none; }
.tree li.undermines { --edge: 3px dashed var(--bad); }
.tree li li { padding-left: 2rem; }
.tree li li::before, .tree li li::after { content: ''; position: absolute; left: 1rem; }
.tree li li::before { top: 1.1rem; width: 1rem; border-top: var(--edge); }
.tree li li:first-child::before { left: 0; width: 2rem; }
.tree li li:not(:last-child)::after { top: 1.1rem; height: 100%; border-left: 1px solid var(--soft); }
.tree li li:has(~ .undermines)::after { border-left: 3px dashed var(--bad); }
.node {
  flex: none; width: 13.2rem; margin-bottom: .35rem; padding: .25rem .5rem; font-size: .85rem; line-height: 1.3;
  border: 1px solid var(--tone); border-left-width: 4px; border-radius: 6px;
  background: color-mix(in srgb, var(--tone) 6%, var(--page));
}
.node summary { gap: .3rem; padding: 0; }
.node p { margin: .4rem 0; }
.node div a { color: inherit; text-decoration: none; }
.node .badge { padding: 0 .3rem 0 0; background: none; font-size: .78rem; line-height: 1.2rem; }
@media (max-width: 40rem) {
  .tree li { display: flow-root; }
  .node { width: auto; }
  .tree li li { padding-left: 1.6rem; }
  .tree li li::before, .tree li li:first-child::before { left: .6rem; width: 1rem; }
  .tree li li::after, .tree li li:not(:last-child)::after { left: .6rem; top: -.35rem; border-left: 1px solid var(--soft); }
  .tree li li:last-child::after { height: 1.45rem; }
  .tree li li:is(.undermines, :has(~ .undermines))::after { border-left: 3px dashed var(--bad); }
}
`;

export const REPORT_STYLE = [...TONES, CONTROLS, HEADER, OVERVIEW, CARDS, FORMULAS, GRAPH, FAILURE_MAP_STYLE].join(
  '\n',
);
