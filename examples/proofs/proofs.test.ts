import 'whp/vitest';
import { expect, test } from 'vitest';
import { amend, derivation, prove } from 'whp';
import { gradientDescent } from './gradient-descent.ts';
import { johnsonLindenstrauss } from './johnson-lindenstrauss.ts';
import { riskMinimisation } from './risk-minimisation.ts';
import { timeUniform } from './time-uniform.ts';
import { twoSidedHoeffding } from './two-sided-hoeffding.ts';

const proofs = [twoSidedHoeffding, riskMinimisation, johnsonLindenstrauss, timeUniform, gradientDescent];
const options = { solverTimeLimit: 100_000 };

test.each(proofs)('$id is proved with no unneeded step', async (proof) => {
  await expect(proof).toBeProved(options);
  expect((await prove(proof, options)).notes).toBeUndefined();
});

/** Replaces `from` with `to` in the premises, the conclusions and the steps. */
function injectFault({ id, proves, steps }, from, to) {
  const replaceText = (value) => JSON.parse(JSON.stringify(value).replaceAll(from, to));
  return derivation({
    proves: amend(proves, { id, ...replaceText({ premises: proves.premises, conclusions: proves.conclusions }) }),
    steps: steps.map(({ source, ...fields }) => ({ ...replaceText(fields), ...(source && { source }) })),
  });
}

test.each([
  ['delta / 2', 'delta', /^step 4: the budgets sum to delta \+ delta/, twoSidedHoeffding],
  ['log(2 / delta)', 'log(1 / delta)', /^step 3: the conclusion/, twoSidedHoeffding],
  ['n >= 2 * log', 'n >= log', /^step 3: the conclusion/, riskMinimisation],
  ['"empirical(h)"', '"empirical(chosen)"', /^step 1: .* depends on the sample "examples"/, riskMinimisation],
  ['n ** 2 / delta', 'n / delta', /^step 3: the budgets sum to/, johnsonLindenstrauss],
  ['2 * t * (t + 1)', '2 * t', /^step 1: .* no multiple of a known convergent series/, timeUniform],
  ['2 * t * (t + 1)', 't * (t + 1)', /^step 4: the budgets sum to/, timeUniform],
  ['n * eta * G ** 2 / 2', 'n * eta * G ** 2 / 4', /^step 1: the induction step/, gradientDescent],
  ['n * eta', '(n - 1) * eta', /^step 1: the base case/, gradientDescent],
])('%s as %s is rejected: %s', async (from, to, reason, proof) => {
  const result = await prove(injectFault(proof, from, to), options);
  expect(result).toMatchObject({ verdict: 'rejected', reason: expect.stringMatching(reason) });
});
