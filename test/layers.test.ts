import { globSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/project.ts';

const LAYERS = [
  'common',
  'random',
  'generators',
  'stats',
  'methods',
  'formula',
  'claim',
  'kinds',
  'catalogue',
  'runner',
  'store',
  'engine',
  'proof',
  'report',
  'learners',
  'select',
  'assertions',
  'vitest',
  'cli',
  'index.ts',
];

/** Each relative import in `directory`, tests excepted, with paths relative to the project's root. */
function listImports(directory) {
  const files = globSync(`${directory}/**/*.ts`, { cwd: ROOT, exclude: ['**/*.test.ts'] });
  const imports = files.flatMap((file) => {
    const source = readFileSync(join(ROOT, file), 'utf8');
    const from = file.replaceAll('\\', '/');
    return [...source.matchAll(/(import type [^;]*?from |from |import\(?\s*)'(\.[^']+)'/g)].map(([, prefix, path]) => ({
      from,
      to: posix.join(posix.dirname(from), path),
      isTypeOnly: prefix.startsWith('import type'),
      isDynamic: prefix.startsWith('import('),
    }));
  });
  expect(imports.length).toBeGreaterThan(10);
  return imports;
}

const getLayerIndex = (path) => (path.startsWith('src/') ? LAYERS.indexOf(path.split('/')[1]) : -1);

/** The files of one import cycle, or undefined. */
function findCycle(imports) {
  const importsByFile = Map.groupBy(imports, ({ from }) => from);
  const visited = new Set();
  function visitFile(file, path) {
    if (path.includes(file)) return path.slice(path.indexOf(file));
    if (visited.has(file)) return undefined;
    visited.add(file);
    const cycles = (importsByFile.get(file) ?? []).map(({ to }) => visitFile(to, [...path, file]));
    return cycles.find(Boolean);
  }
  return [...importsByFile.keys()].map((file) => visitFile(file, [])).find(Boolean);
}

test('a directory of src imports only from earlier layers', () => {
  const isInvalid = ({ from, to }) => getLayerIndex(to) < 0 || getLayerIndex(to) > getLayerIndex(from);
  expect(listImports('src').filter(isInvalid)).toEqual([]);
});

test('no module is part of an import cycle at load time', () => {
  const imports = ['src', 'properties', 'oracles'].flatMap(listImports);
  const loadTimeImports = imports.filter(({ isTypeOnly, isDynamic }) => !isTypeOnly && !isDynamic);
  expect(findCycle(loadTimeImports)).toBeUndefined();
  expect(findCycle([...loadTimeImports, { from: 'src/common/errors.ts', to: 'src/index.ts' }])).toBeDefined();
});

test.each(['engine', 'runner', 'report'])('src/%s imports no kind of claim', (directory) => {
  expect(listImports(`src/${directory}`).filter(({ to }) => to.startsWith('src/kinds/'))).toEqual([]);
});

test('the learners import only common, random and formula', () => {
  const isAllowed = ({ to }) => /^src\/(learners|common|random|formula)\//.test(to);
  expect(listImports('src/learners').filter((edge) => !isAllowed(edge))).toEqual([]);
});

/** Data structures and linear algebra, which learn nothing. */
const SHARED_WITH_ORACLES = /^src\/learners\/(points|grid|linear-algebra\/.*|autoencoder\/(lift|relaxed-loss))\.ts$/;

test('an oracle never calls a learner', () => {
  const isLearner = ({ to, isTypeOnly }) => !isTypeOnly && /^(properties|src\/learners)\//.test(to);
  expect(listImports('oracles').filter((edge) => isLearner(edge) && !SHARED_WITH_ORACLES.test(edge.to))).toEqual([]);
});
