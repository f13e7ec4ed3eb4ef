import { formatCount } from '../common/format.ts';
import type { Leaf, ProofResult } from './model/result.ts';

/** The verdict of a derivation whose steps are all valid. */
export function computeVerdictFromLeaves(leaves: readonly Leaf[]): Pick<ProofResult, 'verdict' | 'reason'> {
  const refuted = leaves.filter(({ verdict }) => verdict === 'refuted');
  if (refuted.length > 0) {
    const ids = refuted.map(({ id }) => id).join(', ');
    return { verdict: 'unsupported', reason: `valid, but it depends on refuted statements: ${ids}` };
  }
  const undecided = leaves.filter(({ kind, verdict }) => (kind === 'claim' || kind === 'fact') && verdict !== 'held');
  if (undecided.length > 0) {
    const labels = undecided.map(({ id, verdict }) => `${id} (${verdict})`).join(', ');
    return { verdict: 'unknown', reason: `valid, but not every leaf held: ${labels}` };
  }
  const countLeaves = (kind: Leaf['kind']): number => leaves.filter((leaf) => leaf.kind === kind).length;
  const formatLeafCount = (kind: Leaf['kind'], noun: string = kind): string[] =>
    countLeaves(kind) > 0 ? [formatCount(countLeaves(kind), noun).replace('leafs', 'leaves')] : [];
  const conditions = [
    ...formatLeafCount('claim', 'tested leaf'),
    ...formatLeafCount('assumption'),
    ...formatLeafCount('reading'),
  ];
  if (conditions.length > 0) return { verdict: 'conditional', reason: `valid, given ${conditions.join(' and ')}` };
  const basis = ['the solver', ...formatLeafCount('theorem', 'library theorem')];
  return { verdict: 'proved', reason: `by ${basis.join(' and ')}` };
}
