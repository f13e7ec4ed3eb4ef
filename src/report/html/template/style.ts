/** The number of `--series-N` colours in `BASE_STYLE`. */
export const SERIES_COLOUR_COUNT = 8;

/** CSS shared by all pages: light and dark colours, text, tables, definition lists and pictures. */
export const BASE_STYLE = `
:root {
  color-scheme: light dark;
  --page: #fcfcfa; --panel: #f3f3ee; --ink: #1d2126; --soft: #5a626c; --line: #dcddd6; --link: #1a5fb4;
  --good: #146c43; --bad: #b3261e; --unsure: #855a00; --broken: #8a2f9e;
  --series-0: #2a6fc4; --series-1: #d9730d; --series-2: #1a8f6a;
  --series-3: #b0439b; --series-4: #8a7400; --series-5: #5f6b7a; --series-6: #c22f2f; --series-7: #6a3fd0;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #15181c; --panel: #1e2329; --ink: #e4e7ea; --soft: #a0a9b4; --line: #343b44; --link: #8ab8f5;
    --good: #6fd3a0; --bad: #ff9188; --unsure: #e8c05e; --broken: #dda0ee;
    --series-0: #6ea8f0; --series-1: #f2a354; --series-2: #52c9a2;
    --series-3: #e28ad0; --series-4: #d4c455; --series-5: #a3afbd; --series-6: #f57f7f; --series-7: #ae94f7;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere; -webkit-text-size-adjust: 100%;
  font: 16px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}
main { max-width: 62rem; margin: 0 auto; padding: clamp(1.2rem, 3vw, 2rem) 1rem 4rem; }
h1, h2, h3, h4 { line-height: 1.25; }
h1 { font-size: clamp(1.5rem, 5vw, 2.1rem); margin: 0 0 .6rem; letter-spacing: -.01em; }
h2 { font-size: 1.4rem; margin: 3rem 0 .8rem; padding-top: 1rem; border-top: 2px solid var(--ink); }
h3 { font-size: 1.12rem; margin: 2rem 0 .5rem; }
p, li { max-width: 48rem; }
p { margin: .6rem 0; }
a { color: var(--link); text-underline-offset: .15em; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
code, pre { font: .84rem/1.45 ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace; }
pre { margin: 0; padding: .5rem .7rem; border-radius: 6px; background: var(--panel); white-space: pre-wrap; }
table { border-collapse: collapse; width: 100%; }
th, td { padding: .4rem .8rem .4rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
thead th { color: var(--soft); font-size: .82rem; }
sub { line-height: 0; }
.sign { font-size: 0; }
.lead { font-size: 1.15rem; }
.soft { color: var(--soft); font-size: .9rem; }
.scroll { overflow-x: auto; }
.facts { display: grid; grid-template-columns: 8.5rem minmax(0, 1fr); gap: .4rem 1rem; margin: .8rem 0; }
.facts dt { color: var(--soft); font-size: .9rem; padding-top: .08rem; }
.facts dd { margin: 0; }
.pictures { display: flex; flex-wrap: wrap; gap: 1.2rem 2.5rem; margin: 1rem 0; }
figure { margin: 0; max-width: 100%; }
.picture { width: 26.25rem; }
figcaption { font-size: .9rem; font-weight: 600; margin-bottom: .2rem; }
.plot { display: block; max-width: 100%; height: auto; font-family: inherit; --plot-background: var(--page); }
.legend { display: flex; flex-wrap: wrap; gap: .1rem 1rem; margin: .3rem 0 0; color: var(--soft); font-size: .82rem; }
.legend svg { vertical-align: -2px; margin-right: .3rem; }
@media (max-width: 40rem) {
  .facts { grid-template-columns: minmax(0, 1fr); gap: 0; }
  .facts dt { margin-top: .6rem; }
}
`;
