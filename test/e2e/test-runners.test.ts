import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLinkedProject, ROOT, spawnProcess } from '../support/project.ts';

const UNAWAITED_MATCHERS = `
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { always, claimFrom, derivation, statement } from 'whp';
import 'whp/vitest';

const createClaim = (outcome, ms) => always({ id: 'x', options: { repeats: 2 }, trial: () => setTimeout(ms, outcome) });
const lemma = claimFrom(statement({ id: 'lemma', says: 'x', conclusions: ['1 <= 2'] }), { measure: () => ({}) });

test('failed: true claim', () => void expect(createClaim(true, 0)).toHold());
test('failed: false claim that ends first', () => (expect(createClaim(false, 0)).toHold(), setTimeout(200)));
test('failed: soft', () => void expect.soft(createClaim(false, 50)).toHold());
test('failed: proof', () => void expect(derivation({ proves: lemma, steps: [] })).toBeRejected());
test('passed: awaited', async () => await expect(createClaim(true, 0)).toHold());
test('passed: soft', async () => await expect.soft(createClaim(true, 0)).toHold());
test('passed: resolves', () => expect(Promise.resolve(createClaim(true, 0))).resolves.toHold());
for (const ms of [100, 1])
  test.concurrent('passed: concurrent', async () => {
    await setTimeout(1);
    await expect(createClaim(true, ms)).toHold();
  });
`;

test('a matcher that is not awaited fails its own test, and no other', async () => {
  const { directory } = createLinkedProject({ 'claims.test.js': UNAWAITED_MATCHERS });
  const args = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--reporter=json', '--outputFile=out.json'];
  await spawnProcess(process.execPath, args, { cwd: directory }).ended;
  const { assertionResults } = JSON.parse(readFileSync(join(directory, 'out.json'), 'utf8')).testResults[0];
  expect(assertionResults).toHaveLength(9);
  for (const { title, status, failureMessages } of assertionResults) {
    expect(title, failureMessages.join()).toMatch(`${status}:`);
    if (status === 'failed') expect(failureMessages.join(), title).toContain('was not awaited');
  }
});

test.each(['exit(0)', 'setTimeout(exit, 1) && new Promise(() => {})'])(
  'a trial that calls %s under check() fails the process',
  async (call) => {
    const { directory } = createLinkedProject({
      'main.js': `import { exit } from 'node:process'; import { always, check } from 'whp';
        await check(always({ id: 'exits', trial: () => ${call} }));`,
    });
    expect(await spawnProcess(process.execPath, ['main.js'], { cwd: directory }).ended).toMatchObject({
      code: 1,
      output: expect.stringContaining('during a trial of the claim "exits"'),
    });
  },
);
