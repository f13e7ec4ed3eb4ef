import type { AuditedClaim, AuditedText, Entry, Finding } from './entry.ts';

/** One statement of a text, with its repairs, readings and supporting steps. A user's claim is a group of one. */
export interface ClaimGroup<T> {
  head: T;
  variants: T[];
}

type GroupMember = { claim: AuditedClaim };

export const ROLE_LABELS: Record<Entry['role'], string> = {
  printed: 'as printed',
  repaired: 'repaired',
  'without-repair': 'one repair left out',
  reading: 'a reading',
  support: 'a supporting step',
};

export const SEVERITY_LABELS: Record<Severity, string> = {
  ordinary: 'At ordinary parameters',
  corner: 'Only in a corner',
  'proof-gap': 'A gap in the proof',
  transcription: 'Likely a slip',
  reading: 'Only a reading',
};

/** How a report ranks a false entry. A reading is the audit's own, so it ranks below every fault of the text. */
export type Severity = Finding['bites'] | 'reading';

/** Undefined for an entry without a finding, and for a partial repair, which the text does not contain. */
export function getSeverity({ entry }: AuditedClaim): Severity | undefined {
  if (!entry?.finding || entry.role === 'without-repair') return undefined;
  return entry.role === 'reading' ? 'reading' : entry.finding.bites;
}

export function getClaimTitle({ entry, id }: AuditedClaim): string {
  return entry?.title ?? id;
}

export function getTextId({ id }: AuditedClaim): string {
  return id.split('/')[0];
}

function getParentId(id: string): string {
  return id.slice(0, Math.max(0, id.lastIndexOf('/')));
}

/** Groups each entry under its nearest ancestor id. A reading that has its own repair is the head of a new group. */
export function groupClaims<T extends GroupMember>(members: readonly T[]): ClaimGroup<T>[] {
  const repairedIds = new Set(members.filter(isRepair).map(({ claim }) => getParentId(claim.id)));
  const entries = new Map(members.filter(({ claim }) => claim.entry).map((member) => [member.claim.id, member]));

  function findHead(member: T): T {
    const { id, entry } = member.claim;
    if (!entry || entry.role === 'printed' || repairedIds.has(id)) return member;
    for (let ancestorId = getParentId(id); ancestorId !== ''; ancestorId = getParentId(ancestorId)) {
      const ancestor = entries.get(ancestorId);
      if (ancestor) return findHead(ancestor);
    }
    return member;
  }

  const heads = members.filter((member) => findHead(member) === member);
  const groups = new Map(heads.map((head): [T, ClaimGroup<T>] => [head, { head, variants: [] }]));
  for (const member of members) if (!groups.has(member)) groups.get(findHead(member))?.variants.push(member);
  const roleOrder = Object.keys(ROLE_LABELS);
  const getRoleRank = ({ claim }: T): number => roleOrder.indexOf(claim.entry?.role ?? 'printed');
  for (const { variants } of groups.values()) variants.sort((a, b) => getRoleRank(a) - getRoleRank(b));
  return [...groups.values()];
}

export function listGroupMembers<T>({ head, variants }: ClaimGroup<T>): T[] {
  return [head, ...variants];
}

export function isRepair({ claim }: GroupMember): boolean {
  return claim.entry?.role === 'repaired';
}

/** Splits a group into the three columns of the verdict table. */
export function splitIntoColumns<T extends GroupMember>(
  group: ClaimGroup<T>,
): { printed?: T; repairs: T[]; others: T[] } {
  return {
    printed: isRepair(group.head) ? undefined : group.head,
    repairs: listGroupMembers(group).filter(isRepair),
    others: group.variants.filter((variant) => !isRepair(variant)),
  };
}

export interface TextSection<T> {
  /** Absent for the claims that belong to no audited text. */
  text?: AuditedText;
  groups: ClaimGroup<T>[];
}

/** Sort key: the order of `text.items`, then entries that cover no item, then supporting steps. */
function getSortIndex(text: AuditedText | undefined, { entry }: AuditedClaim): number {
  if (!text) return 0;
  if (entry?.role === 'support') return text.items.length + 1;
  const itemIndex = text.items.indexOf(entry?.covers?.[0] ?? '');
  return itemIndex < 0 ? text.items.length : itemIndex;
}

/** One section for each text that has claims, in descending order of group count. Claims without a text come last. */
export function groupByText<T extends GroupMember>(
  members: readonly T[],
  texts: readonly AuditedText[],
): TextSection<T>[] {
  const groups = groupClaims(members);
  const findText = ({ head }: ClaimGroup<T>): AuditedText | undefined =>
    texts.find(({ id }) => id === getTextId(head.claim));
  const createSection = (text?: AuditedText): TextSection<T> => ({
    text,
    groups: groups
      .filter((group) => findText(group) === text)
      .sort((a, b) => getSortIndex(text, a.head.claim) - getSortIndex(text, b.head.claim)),
  });
  const sections = texts.map(createSection).sort((a, b) => b.groups.length - a.groups.length);
  return [...sections, createSection(undefined)].filter((section) => section.groups.length > 0);
}
