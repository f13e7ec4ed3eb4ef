import { describe, expect, test } from 'vitest';
import { createLinkedProject } from '../support/project.ts';
import { createMonorepoFiles, MONOREPO_VERDICTS } from '../support/serialization-fixtures.ts';

const listVerdicts = (results) => results.map(({ id, verdict }) => `${id} ${verdict}`);

test('a glob pattern selects files, and each is loaded with its nearest tsconfig', async () => {
  const createPackage = (name, type) => ({
    [`${name}/package.json`]: JSON.stringify({ type }),
    [`${name}/tsconfig.json`]: '{ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }',
    [`${name}/lib/name.ts`]: `export const name: string = '${name}';`,
    [`${name}/test/x.claims.ts`]: `import { always } from 'whp'; import { name } from '@/name';
      export const claim = always({ id: name, trial: () => true });`,
  });
  const { getResults } = createLinkedProject({
    ...createPackage('a', 'module'),
    ...createPackage('b', 'commonjs'),
    ...createPackage('c', 'module'),
    ...createPackage('a/node_modules/d', 'module'),
  });
  const results = await getResults('check **/*.claims.ts');
  expect(listVerdicts(results)).toEqual(['a held', 'b held', 'c held']);
});

describe('an argument that may be an id or a file', () => {
  const createProject = () =>
    createLinkedProject({
      'paper/a.ts': "import { always } from 'whp'; export default always({ id: 'sort[3]', trial: () => true });",
      'paper/notes.md': '',
    });

  test.each(['paper/*.{ts,js}', 'paper/*', 'paper/a.t?', 'paper/a.@(ts|js)'])('is a pattern in %s', async (pattern) => {
    expect(await createProject().getResults(`list ${pattern} sort[3]`)).toMatchObject([{ id: 'sort[3]' }]);
  });

  test('is reported as a pattern if it names an extension and matches nothing', async () => {
    const { output } = await createProject().runWhp('list other/*.{ts,js}').ended;
    expect(output).toBe('error: no file matches the pattern other/*.{ts,js}\n');
  });
});

describe('each file keeps its own tsconfig', () => {
  test.each([
    ['module', '--inline'],
    ['module', '--workers 1'],
    ['commonjs', '--inline'],
    ['commonjs', '--workers 1'],
  ])('in a package of type %s, under %s', async (type, flags) => {
    const { getResults } = createLinkedProject(createMonorepoFiles(type));
    expect(listVerdicts(await getResults(`check */claims.ts --seed 1 ${flags}`))).toEqual(MONOREPO_VERDICTS);
  });

  test('and a helper without one uses an alias only if all claims files agree on it', async () => {
    const createSource = (name) => `import { always } from 'whp'; import { name } from '../helper';
      export default always({ id: '${name}', trial: () => name === 'a' });`;
    const { runWhp } = createLinkedProject({
      ...createMonorepoFiles('module'),
      'helper.ts': "export { name } from '@/name';",
      'a/helped.ts': createSource('a'),
      'b/helped.ts': createSource('b'),
    });
    expect((await runWhp('check a/helped.ts --inline').ended).code).toBe(0);
    expect(await runWhp('check */helped.ts --inline').ended).toMatchObject({
      code: 2,
      output: expect.stringMatching(/Cannot find package '@\/name' imported from .*helper\.ts/),
    });
  });

  test('or the command fails, if Node preloads TypeScript', async () => {
    const { runWhp } = createLinkedProject({ ...createMonorepoFiles('module'), 'preload.ts': '' });
    expect(await runWhp('check */claims.ts --inline', { NODE_OPTIONS: '--import ./preload.ts' }).ended).toMatchObject({
      code: 2,
      output: expect.stringContaining('a second tsconfig cannot be used'),
    });
  });
});
