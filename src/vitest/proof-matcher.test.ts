import { expect, test } from 'vitest';
import { cite, claimFrom, derivation, statement } from '../index.ts';
import './index.ts';

const createClaim = (id, bound, X) =>
  claimFrom(statement({ id, says: id, quantities: { X: ['s'] }, conclusions: [`X <= ${bound}`] }), {
    measure: () => ({ X }),
    options: { repeats: 10 },
  });
const createProof = (goal, lemma) => derivation({ proves: goal, steps: [cite(lemma)] });

test('each matcher passes on its own verdicts', async () => {
  const conditional = createProof(createClaim('goal', 2, 1), createClaim('lemma', 1, 1));
  const proved = derivation({ proves: statement({ id: 'goal', says: 'A fact.', conclusions: ['2 > 1'] }), steps: [] });
  await expect(proved).toBeProved();
  await expect(proved).toBeDerived();
  await expect(conditional).toBeDerived();
  await expect(expect(conditional).toBeProved()).rejects.toThrow(/conditional goal +\(EXPECTED proved/);
  await expect(createProof(createClaim('goal', 1, 1), createClaim('lemma', 2, 1))).toBeRejected();
});

test.each([
  [/✗ 2\. conclude X <= 1[\s\S]*fails at +X = /, createProof(createClaim('goal', 1, 1), createClaim('lemma', 2, 1))],
  [/unsupported[\s\S]*✗ refuted lemma/, createProof(createClaim('goal', 2, 1), createClaim('lemma', 0, 1))],
  [/"goal" is derived, and yet refuted/, createProof(createClaim('goal', 2, 3), createClaim('lemma', 1, 1))],
])('toBeProved fails with the tree: %s', async (message, proof) => {
  await expect(expect(proof).toBeProved()).rejects.toThrow(message);
});

test('negation is rejected, since it would pass on unknown', async () => {
  const proof = createProof(createClaim('goal', 1, 1), createClaim('lemma', 2, 1));
  await expect(expect(proof).not.toBeProved()).rejects.toThrow(/without a verdict/);
});
