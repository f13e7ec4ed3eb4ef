import { SEVERITY_LABELS, type Severity } from '../../../catalogue/families.ts';
import type { Verdict } from '../../../claim/result.ts';
import type { ProofVerdict, StepResult } from '../../../proof/model/result.ts';
import { VERDICT_SYMBOLS } from '../../text/terminal.ts';
import { type Content, html, type Markup } from './markup.ts';

export type Status = Verdict | ProofVerdict | StepResult['status'] | 'assumed' | 'published';

/** The name of a colour in the style sheet. */
export type Tone = 'good' | 'bad' | 'unsure' | 'broken' | 'soft';

const STATUS_STYLES: Record<Status, [mark: string, tone: Tone]> = {
  held: [VERDICT_SYMBOLS.held, 'good'],
  refuted: [VERDICT_SYMBOLS.refuted, 'bad'],
  inconclusive: [VERDICT_SYMBOLS.inconclusive, 'unsure'],
  vacuous: [VERDICT_SYMBOLS.vacuous, 'unsure'],
  error: [VERDICT_SYMBOLS.error, 'broken'],
  proved: ['⊢', 'good'],
  conditional: ['⊢', 'good'],
  tested: [VERDICT_SYMBOLS.held, 'good'],
  valid: [VERDICT_SYMBOLS.held, 'good'],
  unsupported: ['△', 'unsure'],
  rejected: ['⊬', 'bad'],
  unknown: [VERDICT_SYMBOLS.inconclusive, 'unsure'],
  unchecked: ['·', 'soft'],
  published: ['§', 'good'],
  assumed: ['○', 'soft'],
};

export function getStatusTone(status: Status): Tone {
  return STATUS_STYLES[status][1];
}

export function getStatusSymbol(status: Status): string {
  return STATUS_STYLES[status][0];
}

/** Renders a symbol and a label, so that the status does not depend on colour alone. */
export function renderBadge(status: Status, count?: number): Markup {
  const label = count === undefined ? status : `${count} ${status}`;
  return html`<span class="badge tone-${getStatusTone(status)}"><span aria-hidden="true">${getStatusSymbol(status)}</span> ${label}</span>`;
}

const SEVERITY_TONES: Record<Severity, Tone> = {
  ordinary: 'bad',
  corner: 'unsure',
  'proof-gap': 'broken',
  transcription: 'soft',
  reading: 'soft',
};

export function renderSeverityBadge(severity: Severity | undefined): Content {
  return (
    severity && html`<span class="badge severity tone-${SEVERITY_TONES[severity]}">${SEVERITY_LABELS[severity]}</span>`
  );
}

/** An element id that is also a valid URL fragment. The encoding is injective for any `id`. */
export function getAnchorId(kind: 'claim' | 'proof' | 'figure', id: string): string {
  return `${kind}:${id.replace(/[^\w./-]/g, (unit) => `~${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}`;
}
