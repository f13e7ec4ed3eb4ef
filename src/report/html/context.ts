import type { AuditedClaim, AuditedText } from '../../catalogue/entry.ts';
import { getTextId } from '../../catalogue/families.ts';
import type { ProofResult } from '../../proof/model/result.ts';
import type { ClaimReport, Report } from '../report.ts';
import { type Content, html, renderProse } from './template/markup.ts';
import { getAnchorId } from './template/status.ts';

/** Each picture costs milliseconds to draw and kilobytes to load. */
export const MAX_PICTURES = 200;
/** A browser lays out only the open cards. */
const MAX_OPEN_CARDS = 10;

/** An entry's title is typeset. A claim id is rendered verbatim. */
export function renderClaimTitle({ entry, id }: AuditedClaim): Content {
  return entry ? renderProse(entry.title) : id;
}

/** State shared by the sections of one page: results by id, and the counts of pictures and open cards. */
export class PageContext {
  readonly checked: ReadonlyMap<string, ClaimReport>;
  readonly proofs: ReadonlyMap<string, ProofResult>;
  readonly isShort: boolean;
  private readonly texts: readonly AuditedText[];
  private pictureCount = 0;
  private openCardCount = 0;

  constructor({ checked, proofs, texts }: Report) {
    this.texts = texts;
    this.checked = new Map(checked.map((claimReport) => [claimReport.claim.id, claimReport]));
    this.isShort = checked.length <= MAX_OPEN_CARDS;
    this.proofs = new Map(proofs.map((proof) => [proof.id, proof]));
  }

  /** A link to the card of the claim, or else of its proof. Returns the plain `id` if the page has neither. */
  renderClaimLink(id: string): Content {
    const claim = this.checked.get(id)?.claim;
    if (claim) return html`<a href="#${getAnchorId('claim', id)}">${renderClaimTitle(claim)}</a>`;
    return this.proofs.has(id) ? html`<a href="#${getAnchorId('proof', id)}">${id}</a>` : id;
  }

  findText(claim: AuditedClaim): AuditedText | undefined {
    return this.texts.find(({ id }) => id === getTextId(claim));
  }

  tryReservePicture(): boolean {
    return this.pictureCount++ < MAX_PICTURES;
  }

  /** Opens every card of a short report, and otherwise the first `MAX_OPEN_CARDS` with an unexpected verdict. */
  shouldOpenCard(isUnexpected: boolean): boolean {
    return (isUnexpected || this.isShort) && this.openCardCount++ < MAX_OPEN_CARDS;
  }
}
