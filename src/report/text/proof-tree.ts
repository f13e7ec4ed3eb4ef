import { styleText } from 'node:util';
import { formatNumber } from '../../common/format.ts';
import {
  type Leaf,
  matchesExpected,
  type ProofResult,
  type ProofVerdict,
  type StepResult,
} from '../../proof/model/result.ts';
import { formatFailingTrial } from './format-evidence.ts';
import { escapeControlCharacters, formatRows, VERDICT_SYMBOLS } from './terminal.ts';

const VERDICT_STYLES: Record<ProofVerdict, [mark: string, colour: 'green' | 'red' | 'yellow']> = {
  proved: ['✓', 'green'],
  conditional: ['✓', 'green'],
  tested: ['✓', 'green'],
  unsupported: ['✗', 'red'],
  rejected: ['✗', 'red'],
  unknown: ['?', 'yellow'],
};

const STEP_SYMBOLS: Record<StepResult['status'], string> = { valid: '✓', rejected: '✗', unknown: '?', unchecked: '·' };

const CONTRADICTION_MESSAGE =
  'derived, and yet refuted by Monte-Carlo. A leaf, an assumption, a reading or a declaration must be false.';

/** A proof's result in one line. */
export function formatProofLine(result: ProofResult, colour = false): string {
  const { verdict, id, reason, expected, contradicted } = result;
  const [symbol, verdictColour] = contradicted ? VERDICT_STYLES.rejected : VERDICT_STYLES[verdict];
  const label = `${symbol} ${verdict.padEnd(11)}`;
  const expectation = !matchesExpected(verdict, expected)
    ? `EXPECTED ${expected}`
    : verdictColour === 'red' && 'as expected';
  const annotation = escapeControlCharacters(
    `(${[contradicted ? 'YET REFUTED' : expectation, reason].filter(Boolean).join('; ')})`,
  );
  const [left, right] = colour
    ? [styleText(['bold', verdictColour], label), styleText('dim', annotation)]
    : [label, annotation];
  return `${left} ${escapeControlCharacters(id)}  ${right}`;
}

/** A subproof that several steps cite is printed once, under the first of them. */
function formatStepLines({ steps }: ProofResult, printedProofs: Set<ProofResult>): string[] {
  return steps.flatMap(({ rule, text, status, failure, proof }, i) => {
    const [connector, indent] = i === steps.length - 1 ? ['└─', '   '] : ['├─', '│  '];
    const isRepeated = proof && printedProofs.has(proof);
    const annotations = [failure && `spends ${failure}`, isRepeated && 'as above'].filter(Boolean).join('; ');
    const description = `${rule === 'line' ? '' : `${rule} `}${text}${annotations && `  [${annotations}]`}`;
    const line = `${connector} ${STEP_SYMBOLS[status]} ${i + 1}. ${description}`;
    if (!proof || isRepeated) return [line];
    printedProofs.add(proof);
    return [line, ...formatStepLines(proof, printedProofs).map((nestedLine) => indent + nestedLine)];
  });
}

function formatLeaf({ id, kind, verdict, detail, reach, source }: Leaf): string {
  if (!verdict)
    return kind === 'claim' || kind === 'fact' ? `· untested ${id}` : [id, source].filter(Boolean).join('\n  ');
  const label = kind === 'fact' && verdict === 'held' ? 'proved' : verdict;
  return [`${VERDICT_SYMBOLS[verdict]} ${label.padEnd(7)} ${id}`, detail, reach].filter(Boolean).join('\n  ');
}

/** Formats the tree of steps, the counterexample or counter-model if any, and the leaves that the proof depends on. */
export function formatProofTree(result: ProofResult, { colour = false, rerun = '' } = {}): string {
  const { says, kind, leaves, counterModel = {}, counterexample, contradicted, testedFor = [], notes = [] } = result;
  const formatLeaves = (leafKind: Leaf['kind']): string =>
    leaves
      .filter((leaf) => leaf.kind === leafKind && kind === 'derivation')
      .map(formatLeaf)
      .join('\n');
  const values = Object.entries(counterModel).map(([term, value]) => `${term} = ${formatNumber(value, 6)}`);
  const rows = formatRows(
    [
      ['claim', says],
      ['steps', formatStepLines(result, new Set()).join('\n')],
      ['fails at', values.join(', ')],
      ['smallest', counterexample?.code],
      ['there', counterexample?.failingTrial && formatFailingTrial(counterexample.failingTrial)],
      ['theorems', formatLeaves('theorem')],
      ['facts', formatLeaves('fact')],
      ['leaves', formatLeaves('claim')],
      ['tested', testedFor.length > 0 && `only where ${testedFor.join(', ')}`],
      ['assumed', formatLeaves('assumption')],
      ['readings', formatLeaves('reading')],
      ['note', notes.join('\n')],
      ['ERROR', contradicted && `"${result.id}" is ${CONTRADICTION_MESSAGE}`],
      ['again', rerun],
    ],
    colour,
  );
  return [formatProofLine(result, colour), ...rows].join('\n');
}
