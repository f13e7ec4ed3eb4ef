/** Source code of claim files that exercise the serialization of tasks for threads and queues. */

const IMPORTS = `
import { appendFileSync } from 'node:fs';
import { threadId } from 'node:worker_threads';
import * as fc from 'fast-check';
import { always, atMost, compareDistributions, distributedAs, gen, onAverage, probably } from 'whp';
`;

/** Every kind of claim, with worlds and measurements that JSON cannot represent. */
export const ALL_KINDS_SOURCE = `${IMPORTS}
const options = { numWorlds: 100 };
export const claims = [
  probably({ id: 'rate', options, worlds: gen.real(0, 0.3), delta: 0.1, trial: (p, rng) => rng() >= p }),
  onAverage({ id: 'mean', range: [0, 1], meanAtMost: 0.5, trial: () => Math.random() }),
  distributedAs({ id: 'die', probabilities: { 0: 0.5, 1: 0.5 }, trial: async (_, rng) => rng.int(0, 1) }),
  always({ id: 'infinite', options, worlds: gen.int(0, 9), trial: (n) => atMost(1 / n, 5) }),
  always({
    id: 'exotic',
    options,
    worlds: fc.record({ big: fc.bigInt(), set: fc.array(gen.int(0, 9)).map((items) => new Set(items)) }),
    trial: ({ big, set }) => big < 5n || set.size < 2,
  }),
  always({ id: 'throws', options, worlds: gen.int(0, 99), trial: (n) => n % 10 !== 7 || JSON.parse('{') }),
  distributedAs({ id: 'cdf', cdf: (x) => x, trial: (_, rng) => rng() ** 1.2 }),
  compareDistributions({ id: 'pair', baseline: (_, rng) => [rng(), 1 / 0], candidate: (_, rng) => [rng() ** 1.2, 1 / 0] }),
];`;

export const ALL_KINDS_VERDICTS = ['refuted', 'held', 'held', 'refuted', 'refuted', 'error', 'refuted', 'refuted'];

/** One claim of about three seconds. Each trial adds its process and thread to trials.log. Trial STALL_AT hangs. */
export const SLOW_CLAIM_SOURCE = `${IMPORTS}
let calls = 0;
export const long = probably({ id: 'long', delta: 0.5, trial(_, rng) {
  appendFileSync('trials.log', process.pid + ':' + threadId + '\\n');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, String(++calls) === process.env.STALL_AT ? 1e9 : 2);
  return rng() >= 0.5;
} });`;

/** One claim per entry of `actions`, which calls its action in the worlds where n % 7 is 3, then a true claim. */
export function createFaultyClaimsSource(actions) {
  const claims = Object.entries(actions).map(([id, action]) => `createClaim('${id}', ${action})`);
  return `${IMPORTS}
const worlds = fc.record({ n: gen.int(1, 100) });
const createClaim = (id, action) => always({ id, worlds, trial: ({ n }) => (n % 7 === 3 ? action() : true) });
export const claims = [${claims.join(', ')}, createClaim('sound', () => true)];`;
}

/** Packages a and b, which differ in the target of one alias and in a compiler option. Trials import lazily. */
export function createMonorepoFiles(type) {
  const createPackage = (name, otherName) => ({
    [`${name}/tsconfig.json`]: JSON.stringify({
      compilerOptions: { paths: { '@/*': ['./src/*'] }, useDefineForClassFields: name === 'a' },
    }),
    [`${name}/src/name.ts`]: `export const name: string = '${name}';`,
    [`${name}/src/index.ts`]: "export { name } from '@/name';",
    [`${name}/src/fields.ts`]: "export const hasField = 'field' in new (class { field?: number })();",
    [`${name}/claims.ts`]: `import { createRequire } from 'node:module';
      import { always } from 'whp';
      const createClaim = (id, trial) => always({ id: '${name}/' + id, trial, options: { repeats: 3 } });
      export const claims = [
        createClaim('import', async () => (await import('@/name')).name === 'a'),
        createClaim('require', () => ${type === 'module' ? 'createRequire(import.meta.url)' : 'require'}('@/name').name === 'a'),
        createClaim('compile', async () => (await import('./src/fields')).hasField),
        createClaim('other', async () => (await import('../${otherName}/src/index')).name === 'b'),
      ];`,
  });
  return { 'package.json': JSON.stringify({ type }), ...createPackage('a', 'b'), ...createPackage('b', 'a') };
}

export const MONOREPO_VERDICTS = [
  ['a', 'held'],
  ['b', 'refuted'],
].flatMap(([name, verdict]) => ['import', 'require', 'compile', 'other'].map((id) => `${name}/${id} ${verdict}`));
