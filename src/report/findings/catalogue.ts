import type { AuditedClaim, AuditedText, Finding } from '../../catalogue/entry.ts';
import {
  type ClaimGroup,
  getClaimTitle,
  getSeverity,
  isRepair,
  listGroupMembers,
  type TextSection,
} from '../../catalogue/families.ts';
import { formatCount, formatNumber } from '../../common/format.ts';
import { formatAsSource } from '../../generators/world.ts';
import type { Proof } from '../../proof/check-proofs.ts';
import type { Counterexample, StoredFile } from '../../store/counterexample-store.ts';
import { formatFailingTrial } from '../text/format-evidence.ts';
import { capitalizeFirstLetter, terminateSentence } from '../text/prose.ts';
import { listDeclarations } from './clauses.ts';
import {
  createOrdinaryPredicate,
  findRankConflict,
  formatRangeMembership,
  getOrdinaryCondition,
  selectCounterexample,
} from './ordinary-range.ts';
import { listSymbols } from './symbols.ts';

/* The content of the findings, as plain text and data. findings.ts formats it as Markdown, and erratum.ts as LaTeX. */

export interface StoredEntry {
  claim: AuditedClaim;
  stored: StoredFile[];
}

/** The declared verdicts and findings, with the stored evidence. Nothing in it depends on a seed. */
export interface Catalogue {
  entries: StoredEntry[];
  texts: AuditedText[];
  proofs: Proof[];
  /** Whether a run has confirmed the declared verdict on the current formulas. */
  isConfirmed(subject: AuditedClaim | Proof): boolean;
  /** The path of findings.md. Links are relative to its directory. */
  path: string;
  /** The shell command that runs `subcommand` on an entry or a proof. A flag that is undefined is omitted. */
  formatCommand(subcommand: string, id: string, flags: Record<string, string | true | undefined>): string;
}

export const METHOD_NOTE =
  'A statement is refuted when fresh trials confirm a counterexample. One that held withstood a search within the limits that its entry states, which is evidence and not a proof. A finding is about the copy of the text that was read. A world is one distribution with its parameters, and a trial is one random experiment in it.';

export const RANGE_NOTE =
  'Ordinary parameters are those that meet each of these conditions whose variables they include';

export const SECTIONS: Record<Finding['bites'], [heading: string, lead: string]> = {
  ordinary: ['False at ordinary parameters', 'A reader who applies one of these as printed may be misled.'],
  corner: [
    'False only in corners',
    'These are known to fail only at unusual parameters, or for a finely tuned distribution.',
  ],
  'proof-gap': ['Gaps in proofs', 'An argument is incomplete here. That alone does not make its conclusion false.'],
  transcription: [
    'Likely slips',
    'These look like slips of the pen or of transcription, and the intent is usually plain.',
  ],
};

/** The engine calls every failure budget δ, but a statement's budget may be δ/3. */
export function formatMeasurement(summary: string): string {
  return terminateSentence(capitalizeFirstLetter(summary.replace('against δ =', 'where the statement allows')));
}

/** A file of release 0.1.0 has the counts and no summary. */
function describeStoredEvidence({ evidence }: Counterexample): string[] {
  if (!evidence) return ['It has not been confirmed yet: run the audit with --update.'];
  const { summary, failingTrial, count, trials, estimate } = evidence;
  const counts =
    count === undefined
      ? `measured ${formatNumber(estimate)} in ${formatCount(trials, 'trial')}`
      : `failed in ${formatNumber(count)} of ${formatCount(trials, 'trial')}`;
  return [
    formatMeasurement(summary ?? counts),
    ...(failingTrial?.relation ? [`${trials === 1 ? 'It' : 'One trial'} ${formatFailingTrial(failingTrial)}.`] : []),
  ];
}

function getWorldCode({ code, world }: Counterexample): string {
  return code ?? formatAsSource(world);
}

function describeCounterexample({ claim, stored }: StoredEntry, text?: AuditedText) {
  const isOrdinary = createOrdinaryPredicate(claim, text);
  const candidates = stored
    .map(({ path, content }) => ({ ...content, path }))
    .sort((a, b) => getWorldCode(a).length - getWorldCode(b).length);
  const confirmed = candidates.filter(({ evidence }) => evidence);
  const selected = selectCounterexample(confirmed.length > 0 ? confirmed : candidates, isOrdinary);
  if (!selected) return undefined;
  const { path, origin, note, world } = selected;
  const rankConflict = findRankConflict(claim, confirmed, isOrdinary);
  return {
    path,
    world,
    isConfirmed: confirmed.length > 0,
    rankConflict,
    code: getWorldCode(selected),
    source: origin === 'search' ? 'found by search' : 'constructed',
    description: [
      note,
      formatRangeMembership(isOrdinary(selected)),
      rankConflict && `The rank of this finding is in doubt: ${rankConflict}.`,
    ]
      .filter(Boolean)
      .join(' '),
    measurement: describeStoredEvidence(selected).join(' '),
  };
}

function describeFinding(
  member: StoredEntry,
  group: ClaimGroup<StoredEntry>,
  text: AuditedText | undefined,
  catalogue: Catalogue,
) {
  const { claim } = member;
  const repairs = (member === group.head ? group.variants.filter(isRepair) : []).map((repair) => repair.claim);
  const counterexample = describeCounterexample(member, text);
  const map = claim.entry?.map;
  const where = getSeverity(claim) === 'ordinary' ? getOrdinaryCondition(claim, text) : undefined;
  return {
    claim,
    title: getClaimTitle(claim),
    explanation: claim.entry?.finding?.text ?? '',
    repairs: repairs.map((repair) => describeRepair(repair, catalogue)),
    declarations: [
      ...new Set([undefined, ...repairs].flatMap((repair) => listDeclarations(claim.statement, repair?.statement))),
    ].join('; '),
    counterexample,
    symbols: listSymbols([claim, ...repairs], text, counterexample?.world),
    commands: [
      ['To reproduce it', catalogue.formatCommand('audit', claim.id, { where, verbose: true })],
      ...(map ? [['To map where it fails', catalogue.formatCommand('map', claim.id, { x: map.x, y: map.y })]] : []),
    ],
  };
}

export type FindingDetails = ReturnType<typeof describeFinding>;

/** The text's own false statements of one severity. Readings and partial repairs are the audit's, and are omitted. */
export function listFindings(
  { text, groups }: TextSection<StoredEntry>,
  bites: Finding['bites'],
  catalogue: Catalogue,
): FindingDetails[] {
  return groups.flatMap((group) =>
    listGroupMembers(group)
      .filter(({ claim }) => getSeverity(claim) === bites)
      .map((member) => describeFinding(member, group, text, catalogue)),
  );
}

export function getStatementHeading({ entry }: AuditedClaim): string {
  return entry?.role === 'printed' ? 'As printed' : 'As tested';
}

const CONDITIONAL_PROOF = 'A solver checks its derivation, which is conditional on what it cites and assumes.';

/** By the verdict that a proof declares. `derived` accepts `conditional`, so it promises no more. */
const PROOF_DESCRIPTIONS: Partial<Record<Proof['expected'], string>> = {
  proved: 'A solver checks its proof, which rests on no test.',
  conditional: CONDITIONAL_PROOF,
  derived: CONDITIONAL_PROOF,
};

function describeRepair(repair: AuditedClaim, { proofs, isConfirmed }: Catalogue) {
  const { id, entry } = repair;
  const proof = proofs.find((candidate) => candidate.id === id);
  const status = entry?.expected === 'held' ? 'It held under search.' : 'It is refuted too.';
  const sentences = [
    entry?.note,
    isConfirmed(repair) ? status : 'No run has confirmed it.',
    proof && isConfirmed(proof) && PROOF_DESCRIPTIONS[proof.expected],
  ];
  return {
    repair,
    description: sentences.filter(Boolean).join(' '),
    isConfirmed: isConfirmed(repair) && (!proof || isConfirmed(proof)),
  };
}
