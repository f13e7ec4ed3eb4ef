import { formatNumber } from '../../common/format.ts';
import type { Leaf, ProofResult, StepResult } from '../../proof/model/result.ts';
import { capitalizeFirstLetter } from '../text/prose.ts';
import { listUnexpectedProofVerdicts } from '../text/summary.ts';
import { createCitedNode, isFailing, renderNodeBadges, renderProofGraph } from './charts/proof-graph.ts';
import { type PageContext, renderClaimTitle } from './context.ts';
import { renderCounterexample } from './evidence.ts';
import { type Content, html, type Markup, renderDefinitionList, renderLines, renderProse } from './template/markup.ts';
import { getAnchorId, renderBadge } from './template/status.ts';

/** A step of a calculation has a claim of its own, which is not a citation. */
function renderStep(step: StepResult, proof: ProofResult, context: PageContext): Markup {
  const { rule, text, status, failure } = step;
  const cost = failure && html` <span class="soft">spends <code>${failure}</code></span>`;
  const node = rule === 'line' ? undefined : createCitedNode(step, proof, context);
  const citation =
    node && html`<div class="citation">${context.renderClaimLink(node.id)} ${renderNodeBadges(node, context)}</div>`;
  // A valid inference from a false statement establishes nothing, so it must not look like a pass.
  const badge = renderBadge(status === 'valid' && node && isFailing(node) ? 'unsupported' : status);
  return html`<li>${badge} ${rule !== 'line' && html`<b>${rule}</b> `}<code>${text}</code>${cost}${citation}</li>`;
}

function renderLeaves(leaves: Leaf[], kinds: Leaf['kind'][], context: PageContext): Content {
  const items = leaves
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ id, kind, says, verdict, source, reach, detail }) => {
      const remark = source ?? reach ?? (context.checked.has(id) ? undefined : detail);
      return html`<li>${verdict && [renderBadge(verdict), ' ']}${kind === 'claim' ? context.renderClaimLink(id) : renderProse(says)} ${remark && html`<span class="soft">${remark}</span>`}</li>`;
    });
  return items.length > 0 && html`<ul>${items}</ul>`;
}

function renderProofCard(proof: ProofResult, context: PageContext): Markup {
  const { id, kind, verdict, says, reason, steps, counterModel, testedFor = [], notes = [] } = proof;
  const claim = context.checked.get(id)?.claim;
  const unexpectedVerdicts = listUnexpectedProofVerdicts(proof);
  const leaves = kind === 'derivation' ? proof.leaves : [];
  const values = Object.entries(counterModel ?? {}).map(([name, value]) => `${name} = ${formatNumber(value)}`);
  return html`
<details class="card" id="${getAnchorId('proof', id)}"${unexpectedVerdicts.length > 0 && html` open`}>
<summary>${renderBadge(verdict)}<span><b>${claim ? renderClaimTitle(claim) : id}</b> <span class="soft">${kind}${claim && html` · <code>${id}</code>`}</span></span></summary>
<p class="says">${renderProse(says)}</p>${unexpectedVerdicts.map((message) => html`<p class="callout tone-bad">${message}</p>`)}
${renderDefinitionList([
  ['Statement', claim && context.renderClaimLink(id)],
  ['Because', capitalizeFirstLetter(reason)],
  ['Steps', html`<ol class="steps">${steps.map((step) => renderStep(step, proof, context))}</ol>`],
  ['Does not follow at', values.length > 0 && html`<pre>${values.join(', ')}</pre>`],
  ['Counterexample', proof.counterexample && renderCounterexample(proof.counterexample)],
  ['Library theorems', renderLeaves(leaves, ['theorem'], context)],
  ['Decided by the solver', renderLeaves(leaves, ['fact'], context)],
  ['Tested leaves', renderLeaves(leaves, ['claim'], context)],
  ['Tested only for', renderLines(...testedFor.map((formula) => html`<code>${formula}</code>`))],
  ['Taken on trust', renderLeaves(leaves, ['assumption', 'reading'], context)],
  ['Notes', renderLines(...notes)],
])}</details>`;
}

export function renderProofsSection(proofs: readonly ProofResult[], context: PageContext): Content {
  if (proofs.length === 0) return false;
  return html`<p>Each statement is followed by those that its proof cites. A box shows what became of the proof, and then of
the statement's own trials. A thick dashed line is a citation of something that fails, which undermines all that rests on it.</p>
${renderProofGraph(proofs, context)}
<h3>Step by step</h3>${proofs.map((proof) => renderProofCard(proof, context))}`;
}
