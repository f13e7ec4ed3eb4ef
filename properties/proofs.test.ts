import { describe, expect, test } from 'vitest';
import { listCatalogueFiles } from '../src/catalogue/catalogue-files.ts';
import { createEvaluator } from '../src/formula/definitions.ts';
import { amend, claimFrom, derivation } from '../src/index.ts';
import { printedCluster } from '../src/learners/bounds/formulas.ts';
import { createProofChecker } from '../src/proof/check-proofs.ts';
import { isTheorem } from '../src/proof/library/theorems.ts';
import { type Citation, getStatement, isDerivation } from '../src/proof/model/derivation.ts';
import { isAsExpected } from '../src/proof/model/result.ts';
import { loadExports } from '../src/runner/module-loader.ts';
import { theorem3Proof } from './feature-learning/cluster/theorem-3.proof.ts';
import { RING } from './feature-learning/figures/figure-7.ts';
import { RIVER } from './feature-learning/figures/river.ts';

/* The audit tests the leaves. Here each has its expected verdict, so these tests are of the derivations alone. */
const checkProof = createProofChecker((claim) => ({ verdict: claim.entry?.expected ?? 'held' }), {
  solverTimeLimit: 60_000,
});

const files = listCatalogueFiles().filter((file) => file.endsWith('.proof.ts'));
const proofs = (await loadExports(files, isDerivation)).map(({ value }) => value);
/** Each mutant takes a search for a counter-model, so only the proofs of the main theorems are mutated. */
const mainTheorems = proofs.filter(({ id }) => /theorem-(1|2|3\/repaired|13\/repaired|2\.1|3\.4)$/.test(id));

function checkAlteredProof({ proves, steps, samples, where }, changes) {
  return checkProof(derivation({ proves, steps, samples, where, ...changes }));
}

const amendSource = (source, changes) =>
  amend(getStatement(source), { id: `${getStatement(source).id}/altered`, ...changes });

test.each(proofs)('$id is $expected', async (proof) => {
  const result = await checkProof(proof);
  expect(result).toSatisfy(isAsExpected);
  if (proof.expected !== 'rejected') expect(result.notes).toBeUndefined();
});

test("the derivations of the two texts' statements depend on at most 18 tested leaves", async () => {
  const ids = new Set();
  for (const proof of proofs.filter(({ id, expected }) => expected === 'derived' && !id.endsWith('/holdout'))) {
    for (const { id, kind } of (await checkProof(proof)).leaves) if (kind === 'claim') ids.add(id);
  }
  expect(ids.size).toSatisfy((count) => count > 0 && count <= 18);
});

test.each([
  ['feature-learning/theorem-3/repaired', { ...RING, gamma: RING.s * Math.sqrt(RING.n), eps_E: 0.4 }],
  ['feature-learning/theorem-13/repaired', RIVER],
])('each leaf of %s is tested at the parameters of Figure 7', async (id, parameters) => {
  const { testedFor = [] } = await checkProof(proofs.find((proof) => proof.id === id));
  expect(testedFor).not.toEqual([]);
  for (const sizes of [
    { m_u: 1e3, m_l: 1 },
    { m_u: 1e5, m_l: 1e5 },
  ]) {
    expect(testedFor.filter((formula) => createEvaluator(formula)({ ...parameters, ...sizes }) !== 1)).toEqual([]);
  }
});

describe.each(mainTheorems)('$id is rejected', (proof) => {
  const goal = getStatement(proof);

  test('without any one of its steps', async () => {
    for (const [i, step] of proof.steps.entries()) {
      if (step.rule === 'weaken') continue;
      const { verdict } = await checkAlteredProof(proof, { steps: proof.steps.toSpliced(i, 1) });
      expect(verdict, `without step ${i + 1}`).toBe('rejected');
    }
  });

  const probabilisticSteps = [...proof.steps.entries()].filter(
    ([, step]) => 'source' in step && getStatement(step.source).failure && !isTheorem(getStatement(step.source)),
  ) as [number, Citation][];

  test.each(probabilisticSteps)(
    'if the step at index %d has 1.5 times the failure probability, as when δ/3 becomes δ/2',
    async (i, step) => {
      const withLargerFailure = amendSource(step.source, { failure: `1.5 * (${getStatement(step.source).failure})` });
      const source = claimFrom(withLargerFailure, { measure: () => ({}) });
      const { reason } = await checkAlteredProof(proof, { steps: proof.steps.with(i, { ...step, source }) });
      expect(reason).toMatch(/the budgets sum to/);
    },
  );

  test('with any of its bounds tightened', async () => {
    for (const [i, conclusion] of goal.conclusions.entries()) {
      const conclusions = goal.conclusions.with(i, `${conclusion} ${conclusion.includes('<=') ? '-' : '+'} 0.001`);
      const { reason } = await checkAlteredProof(proof, { proves: amendSource(goal, { conclusions }) });
      expect(reason).toMatch(/the conclusion .* does not follow/);
    }
  });
});

test('m_u for m_l is the only fault in the steps of the printed Theorem 3', async () => {
  const { counterModel } = await checkProof(theorem3Proof);
  expect(counterModel?.m_u).not.toBe(counterModel?.m_l);
  const proves = amendSource(theorem3Proof, { where: printedCluster });
  expect((await checkAlteredProof(theorem3Proof, { proves })).verdict).toBe('unsupported');
});
