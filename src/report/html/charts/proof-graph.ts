import type { ProofResult, StepResult } from '../../../proof/model/result.ts';
import type { PageContext } from '../context.ts';
import { type Content, html, type Markup } from '../template/markup.ts';
import { getAnchorId, getStatusTone, renderBadge, type Status } from '../template/status.ts';

/** A statement in the graph, with its proof result and its Monte-Carlo verdict. */
interface GraphNode {
  id: string;
  proof?: ProofResult;
  testStatus?: Status;
}

/** What `step` cites. A refuted statement is shown as refuted even where the proof assumes it. */
export function createCitedNode(
  { cites: id, proof, rule }: StepResult,
  { leaves }: ProofResult,
  context: PageContext,
): GraphNode | undefined {
  if (id === undefined) return undefined;
  const leaf = proof ? undefined : leaves.find((candidate) => candidate.id === id);
  const verdict = leaf?.verdict ?? context.checked.get(id)?.result.verdict;
  if (verdict === 'refuted' || proof) return { id, proof, testStatus: verdict };
  if (rule === 'assume') return { id, testStatus: 'assumed' };
  if (leaf?.kind === 'theorem') return { id, testStatus: 'published' };
  const isProved = leaf?.kind === 'fact' && verdict === 'held';
  return { id, testStatus: isProved ? 'proved' : (verdict ?? 'unchecked') };
}

/** The verdict of the node's proof, linked to that proof if the page has it, and then the verdict of its trials. */
export function renderNodeBadges({ id, proof, testStatus }: GraphNode, context: PageContext): Markup {
  const badge = proof && renderBadge(proof.verdict);
  const proofLink = badge && context.proofs.has(id) ? html`<a href="#${getAnchorId('proof', id)}">${badge}</a>` : badge;
  return html`${proofLink} ${testStatus && renderBadge(testStatus)}`;
}

function listCitedNodes(proof: ProofResult, context: PageContext): GraphNode[] {
  const nodes = proof.steps.flatMap((step) => createCitedNode(step, proof, context) ?? []);
  const distinct = [...new Map(nodes.map((node) => [node.id, node])).values()];
  return distinct.sort((a, b) => Number(isFailing(b)) - Number(isFailing(a)));
}

export function isFailing({ proof, testStatus }: GraphNode): boolean {
  return testStatus === 'refuted' || proof?.verdict === 'unsupported' || proof?.verdict === 'rejected';
}

/** Supporting steps that held are merged into one node, so that the lemmas are easier to find. */
function renderChildren(nodes: GraphNode[], context: PageContext, expandedIds: Set<string>): Markup[] {
  const supportNodes = nodes.filter(
    ({ id, proof, testStatus }) =>
      !proof && testStatus === 'held' && context.checked.get(id)?.claim.entry?.role === 'support',
  );
  if (supportNodes.length < 2) return nodes.map((node) => renderSubtree(node, context, expandedIds));
  const links = supportNodes.map(({ id }) => html`<p>${context.renderClaimLink(id)}</p>`);
  const mergedNode = html`<li><details class="node tone-good"><summary><div>${supportNodes.length} supporting steps<br>${renderBadge('held')}</div></summary>${links}</details></li>`;
  return [
    ...nodes.filter((node) => !supportNodes.includes(node)).map((node) => renderSubtree(node, context, expandedIds)),
    mergedNode,
  ];
}

/** `expandedIds` has the proofs whose children this tree already shows. */
function renderSubtree(node: GraphNode, context: PageContext, expandedIds: Set<string>): Markup {
  const { id, proof, testStatus } = node;
  const shouldExpand = proof && !expandedIds.has(id);
  expandedIds.add(id);
  const children = shouldExpand ? renderChildren(listCitedNodes(proof, context), context, expandedIds) : [];
  const tone = getStatusTone(testStatus === 'refuted' ? testStatus : (proof?.verdict ?? testStatus ?? 'unchecked'));
  return html`<li${isFailing(node) && html` class="undermines"`}><div class="node tone-${tone}"><div>${context.renderClaimLink(id)}</div>${renderNodeBadges(node, context)}</div>${
    children.length > 0 && html`<ul>${children}</ul>`
  }</li>`;
}

/** One tree for each uncited derivation, first those that cite a failing node. Shared lemmas repeat in each tree. */
export function renderProofGraph(proofs: readonly ProofResult[], context: PageContext): Content {
  const derivations = proofs.filter(({ kind }) => kind === 'derivation');
  const cited = new Set(derivations.flatMap(({ steps }) => steps.flatMap(({ proof }) => proof?.id ?? [])));
  const citesFailure = (proof: ProofResult): number => Number(listCitedNodes(proof, context).some(isFailing));
  const roots = derivations
    .filter(({ id }) => !cited.has(id))
    .sort((a, b) => citesFailure(b) - citesFailure(a) || b.leaves.length - a.leaves.length);
  return roots.map((proof) => {
    const root = { id: proof.id, proof, testStatus: context.checked.get(proof.id)?.result.verdict ?? proof.monteCarlo };
    return html`<div class="scroll"><ul class="tree">${renderSubtree(root, context, new Set())}</ul></div>`;
  });
}
