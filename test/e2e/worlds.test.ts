import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLinkedProject, writeFiles } from '../support/project.ts';

const IMPORTS = `import * as fc from 'fast-check';\nimport { always, gen, probably } from 'whp';\n`;

test('stateful, mutated and large worlds give the same results on threads as inline', async () => {
  const { getResults } = createLinkedProject({
    'claims.ts': `${IMPORTS}
      export const claims = [
        probably({ id: 'gen', worlds: fc.gen(), delta: 0.05, trial: (generate, rng) => rng() >= generate(fc.constantFrom, 0, 0, 0.3) }),
        always({ id: 'context', worlds: fc.context(), trial: async (context) => (context.log('entry'), context.size() === 1) }),
        always({ id: 'throw', worlds: fc.context(), trial: (context) => { context.log('entry'); throw new Error('fault'); } }),
        always({ id: 'set', worlds: fc.nat().map((n) => new Set([n])), trial: (set) => set.delete([...set][0]) }),
        always({ id: 'large', worlds: fc.array(gen.int(0, 999), { minLength: 300, maxLength: 300 }), trial: (items) => items[150] < 745 }),
      ];`,
  });
  const command = 'check claims.ts --seed 1 --fresh --num-worlds 200';
  const inline = await getResults(`${command} --inline`);
  expect(inline).toMatchObject([
    { verdict: 'refuted', smallest: { code: '[0.3]' } },
    { verdict: 'held' },
    { verdict: 'error', error: { code: '{"logs":["entry"]}' } },
    { verdict: 'error', error: { message: expect.stringMatching(/changed its world/) } },
    { verdict: 'refuted', smallest: { world: Array(300).fill(0).with(150, 745) } },
  ]);
  expect(await getResults(`${command} --workers 2`)).toEqual(inline);
});

test('--prune deletes a stored counterexample only once it passes', async () => {
  const createSource = (limit) =>
    `${IMPORTS}export const claim = always({ id: 'limit', worlds: gen.int(0, 999), trial: (n) => n < ${limit} });`;
  const { directory, getResults } = createLinkedProject({ 'claims.ts': createSource(745) });
  const command = 'check claims.ts --inline --num-worlds 200 --prune';
  const [{ smallest }] = await getResults(command);
  expect(await getResults(command)).toMatchObject([{ smallest: { file: smallest.file } }]);
  writeFiles(directory, { 'claims.ts': createSource(1000) });
  expect(await getResults(command)).toMatchObject([{ verdict: 'held', notes: [expect.stringMatching(/was deleted/)] }]);
  expect(existsSync(join(directory, smallest.file))).toBe(false);
});
