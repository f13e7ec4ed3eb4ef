import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createTempDirectory, ROOT } from '../../../test/support/project.ts';
import { check } from '../../engine/check.ts';
import { serializeResult } from '../../report/formats/json.ts';
import { ThreadWorker } from '../../runner/threads/thread-worker.ts';
import { checkOnThread } from './thread-check.ts';

const SOURCE = `import { isMainThread } from 'node:worker_threads';
import { always, gen, probably } from ${JSON.stringify(join(ROOT, 'src/index.ts'))};
const worlds = gen.real(0, 1).map((p) => ({ p, getRate: () => p }));
export const refuted = probably({ id: 'refuted', worlds, delta: 0.5, trial: ({ p }, rng) => rng() > p });
export const crashes = always({ id: 'crashes', trial: () => isMainThread || process.exit(1) });`;

test('a whole check on a thread gives the local result, and runs again locally if the thread crashes', async () => {
  const file = join(createTempDirectory({ 'claims.mjs': SOURCE }), 'claims.mjs');
  const { refuted, crashes } = await import(file);
  const thread = new ThreadWorker([file]);
  onTestFinished(() => thread.close());
  const options = { seed: 1, numWorlds: 100 };
  const stages = new Set();
  const result = await checkOnThread(thread, refuted, {
    ...options,
    runner: { run: () => expect.unreachable('a trial ran on the main thread') },
    onProgress: ({ stage }) => stages.add(stage),
  });
  expect(result.verdict).toBe('refuted');
  expect(serializeResult(result)).toEqual(serializeResult(await check(refuted, options)));
  expect(stages).toContain('searching');
  expect(await checkOnThread(thread, crashes, options)).toMatchObject({ verdict: 'held' });
});
