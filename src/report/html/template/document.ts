import { createHash } from 'node:crypto';
import { SIGNATURE } from '../../output-directory.ts';
import { type Content, html, Markup } from './markup.ts';
import { BASE_STYLE } from './style.ts';

export interface Page {
  title: string;
  body: Content;
  /** Page-specific CSS and JavaScript. They are not escaped, so they must contain no user text. */
  style?: string;
  script?: string;
}

/** Renders a self-contained file. Its Content-Security-Policy blocks all requests, and all scripts except `script`. */
export function renderPage({ title, body, style = '', script = '' }: Page): string {
  const digest = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${digest}'`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="${SIGNATURE}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Markup(BASE_STYLE + style)}</style>
</head>
<body>
<main>${body}</main>
${script && html`<script type="module">${new Markup(script)}</script>`}
</body>
</html>
`.source;
}
