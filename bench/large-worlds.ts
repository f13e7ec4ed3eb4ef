import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Arbitrary } from 'fast-check';
import type { Claim } from 'whp';

/* Usage: node large-worlds.js ROOT SHAPE NUMBER_COUNT RUN_COUNT. Checks a claim with the build in ROOT, and prints its cost. */

const [root, shape] = process.argv.slice(2);
const [numberCount, runCount] = process.argv.slice(4).map(Number);
const entryPath = join(root, 'dist/src/index.js');
const { always, atMost, check, gen }: typeof import('whp') = await import(pathToFileURL(entryPath).href);
const fc: typeof import('fast-check') = createRequire(entryPath)('fast-check');

function createArray<T>(item: Arbitrary<T>, length: number): Arbitrary<T[]> {
  return fc.array(item, { minLength: length, maxLength: length });
}

function createClaim<T>(item: Arbitrary<T>, numbersPerItem: number, getNumber: (item: T) => number): Claim {
  const worlds = createArray(item, numberCount / numbersPerItem);
  return always({ id: 'large', worlds, trial: ([first]) => atMost(getNumber(first), 2) }) as Claim;
}

const real = gen.real(0, 1);
const claimFactories: Record<string, () => Claim> = {
  'gen.real': () => createClaim(real, 1, (x) => x),
  records: () => createClaim(fc.record({ x: real, y: gen.int(0, 1000) }), 2, ({ x }) => x),
  'nested arrays': () => createClaim(createArray(real, 10), 10, ([x]) => x),
  'fc.integer': () => createClaim(fc.integer({ min: 0, max: 1000 }), 1, (n) => n / 1000),
  'fc.double': () => createClaim(fc.double({ min: 0, max: 1, noNaN: true }), 1, (x) => x),
};
const claim = claimFactories[shape]();
const runs: { verdict: string; ms: number }[] = [];
while (runs.length < runCount) {
  const start = process.cpuUsage();
  const { verdict } = await check(claim, { seed: 1 });
  const { user, system } = process.cpuUsage(start);
  runs.push({ verdict, ms: (user + system) / 1000 });
}
console.log(JSON.stringify({ runs, megabytes: process.resourceUsage().maxRSS / 1024 }));
