import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  createLinkedProject,
  createTempDirectory,
  findUnusedPort,
  spawnProcess,
  writeFiles,
} from '../support/project.ts';
import {
  ALL_KINDS_SOURCE,
  ALL_KINDS_VERDICTS,
  createFaultyClaimsSource,
  createMonorepoFiles,
  MONOREPO_VERDICTS,
  SLOW_CLAIM_SOURCE,
} from '../support/serialization-fixtures.ts';

const PASSWORD = 'hunter2-s3cret';
const POLL_OPTIONS = { timeout: 60_000 };

async function startRedis(port) {
  port ??= await findUnusedPort();
  const flags = ['--bind', '127.0.0.1', '--port', `${port}`, '--requirepass', PASSWORD, '--save', ''];
  const server = spawnProcess('redis-server', flags, { cwd: createTempDirectory() });
  await expect.poll(() => server.output, POLL_OPTIONS).toContain('Ready to accept connections');
  return { server, port, url: `redis://:${PASSWORD}@127.0.0.1:${port}` };
}

function openRedisClient(url) {
  const connection = new Redis(url).on('error', () => {});
  onTestFinished(() => connection.disconnect());
  return connection;
}

async function startWorker(project, line, env) {
  const worker = project.runWhp(`worker ${line}`, env);
  await expect.poll(() => worker.output, POLL_OPTIONS).toContain('Serving');
  return worker;
}

function countLoggedTrials({ directory }) {
  const log = join(directory, 'trials.log');
  return existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').length : 0;
}

async function expectInputError(running, message) {
  const { code, output } = await running.ended;
  expect(output).toMatch(message);
  expect(output).not.toContain(PASSWORD);
  expect(code).toBe(2);
}

const CHECK_COMMAND = 'check claims.ts --seed 1 --fresh';

describe('a queue', () => {
  it("reports an error in a trial's timer, and keeps its worker", async () => {
    const { url } = await startRedis();
    const timer = "() => (setTimeout(() => { throw new Error('stray'); }, 300), true)";
    const project = createLinkedProject({ 'claims.ts': createFaultyClaimsSource({ timer }) });
    await startWorker(project, `claims.ts --queue ${url} --workers 1`);
    expect(await project.getResults(`${CHECK_COMMAND} --repeats 2 --queue ${url}`)).toMatchObject([
      { verdict: 'error', error: { message: expect.stringContaining('stray') } },
      { verdict: 'held' },
    ]);
  });

  it("resolves a trial's imports with the tsconfig of the importing file", async () => {
    const { url } = await startRedis();
    const project = createLinkedProject(createMonorepoFiles('commonjs'));
    await startWorker(project, `*/claims.ts --queue ${url} --workers 1`);
    const results = await project.getResults(`check */claims.ts --seed 1 --queue ${url}`);
    expect(results.map(({ id, verdict }) => `${id} ${verdict}`)).toEqual(MONOREPO_VERDICTS);
  });

  it('gives the local result from a worker in another directory, and never prints or writes the password', async () => {
    const { url } = await startRedis();
    const [clientProject, workerProject] = [0, 1].map(() => createLinkedProject({ 'claims.ts': ALL_KINDS_SOURCE }));
    const worker = await startWorker(workerProject, `claims.ts --queue ${url} --workers 2`);
    const local = await clientProject.getResults(CHECK_COMMAND);
    const { stdout, output } = await clientProject.runWhp(`${CHECK_COMMAND} --queue ${url} --json`).ended;
    expect(local.map(({ verdict }) => verdict)).toEqual(ALL_KINDS_VERDICTS);
    expect(JSON.parse(stdout.replaceAll(workerProject.directory, clientProject.directory)).results).toEqual(local);

    worker.child.kill('SIGTERM');
    expect((await worker.ended).code).toBe(0);
    const reports = readdirSync(join(clientProject.directory, 'reports'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
    expect([output, worker.output, ...reports].join()).not.toContain(PASSWORD);
  });

  it('serves the catalogue, with the password in the environment', async () => {
    const { url, port } = await startRedis();
    const project = createLinkedProject();
    await startWorker(project, `--queue ${url}/2 --workers 1`);
    const audit = 'audit feature-learning/lemma-11 --seed 1 --num-worlds 200 --faults';
    const remote = await project.getResults(`${audit} --queue redis://127.0.0.1:${port}/2`, {
      WHP_QUEUE_PASSWORD: PASSWORD,
    });
    expect(remote).toEqual(await project.getResults(audit));
  });

  it.each(['SIGKILL', 'SIGTERM'])('loses no trial and counts none twice after %s in mid-batch', async (signal) => {
    const { url } = await startRedis();
    const [clientProject, firstProject, secondProject] = [0, 1, 2].map(() =>
      createLinkedProject({ 'claims.ts': SLOW_CLAIM_SOURCE }),
    );
    // This worker stalls in its tenth trial, so that it is always killed during a batch.
    const firstWorker = await startWorker(firstProject, `claims.ts --queue ${url} --workers 1`, { STALL_AT: '10' });
    const remote = clientProject.getResults(`${CHECK_COMMAND} --queue ${url}`);
    await expect.poll(() => countLoggedTrials(firstProject), POLL_OPTIONS).toBe(10);
    firstWorker.child.kill(signal);
    await firstWorker.ended;
    await startWorker(secondProject, `claims.ts --queue ${url} --workers 2`);
    const [result] = await remote;
    expect([result]).toEqual(await clientProject.getResults(CHECK_COMMAND));
    expect(countLoggedTrials(firstProject) + countLoggedTrials(secondProject)).toBeGreaterThan(result.trials);
  });

  it('ends a trial that exits as an error, and the worker keeps running', async () => {
    const { url } = await startRedis();
    const project = createLinkedProject({ 'claims.ts': createFaultyClaimsSource({ exit: '() => process.exit(3)' }) });
    await startWorker(project, `claims.ts --queue ${url} --workers 1`);
    const remote = await project.getResults(`${CHECK_COMMAND} --queue ${url}`);
    expect(remote.map(({ verdict }) => verdict)).toEqual(['error', 'held']);
    expect(remote).toEqual(await project.getResults(CHECK_COMMAND));
  });

  it('is rejected by a worker whose claims differ, even only in a file that they import', async () => {
    const { url } = await startRedis();
    const claims = (id) => `import { always } from 'whp'; import { limit } from './limit.ts';
      export const claim = always({ id: '${id}', trial: (_, rng) => rng() < limit });`;
    const project = createLinkedProject({ 'claims.ts': claims('a'), 'limit.ts': 'export const limit = 1;' });
    await startWorker(project, `claims.ts --queue ${url} --workers 1`);
    writeFiles(project.directory, { 'limit.ts': 'export const limit = 0.5;' });
    await expectInputError(
      project.runWhp(`${CHECK_COMMAND} --queue ${url}`),
      /rejected a job: source hash mismatch for claim "a"/,
    );
    writeFiles(project.directory, { 'claims.ts': claims('b') });
    await expectInputError(
      project.runWhp(`${CHECK_COMMAND} --queue ${url}`),
      /rejected a job: claim "b" is not loaded/,
    );
  });

  it('is rejected by a worker whose linked workspace package differs', async () => {
    const { url } = await startRedis();
    const project = createLinkedProject({
      'claims.ts': `import { always } from 'whp'; import { limit } from 'limits';
        export const claim = always({ id: 'a', trial: (_, rng) => rng() < limit });`,
      'packages/limits/package.json': '{ "type": "module", "exports": "./index.js" }',
      'packages/limits/index.js': 'export const limit = 1;',
    });
    symlinkSync('../packages/limits', join(project.directory, 'node_modules/limits'));
    await startWorker(project, `claims.ts --queue ${url} --workers 1`);
    expect(await project.getResults(`${CHECK_COMMAND} --queue ${url}`)).toMatchObject([{ verdict: 'held' }]);
    writeFiles(project.directory, { 'packages/limits/index.js': 'export const limit = 0.5;' });
    await expectInputError(project.runWhp(`${CHECK_COMMAND} --queue ${url}`), /source hash mismatch for claim "a"/);
  });

  it('submits a job again after a restart of the server, and leaves events that expire', async () => {
    const { url, port, server } = await startRedis();
    const project = createLinkedProject({ 'claims.ts': SLOW_CLAIM_SOURCE });
    await startWorker(project, `claims.ts --queue ${url} --workers 1`);
    const remote = project.getResults(`${CHECK_COMMAND} --queue ${url}`);
    await expect.poll(() => countLoggedTrials(project), POLL_OPTIONS).toBeGreaterThan(100);
    server.child.kill('SIGKILL');
    await server.ended;
    await startRedis(port);
    expect(await remote).toEqual(await project.getResults(CHECK_COMMAND));
    expect(await openRedisClient(url).ttl('bull:whp-0:events')).toBeGreaterThan(0);
  });

  it('reports that the server denies CLIENT LIST', async () => {
    const { url } = await startRedis();
    await openRedisClient(url).acl('SETUSER', 'default', '-client|list');
    const { runWhp } = createLinkedProject({ 'claims.ts': SLOW_CLAIM_SOURCE });
    await expectInputError(runWhp(`${CHECK_COMMAND} --queue ${url}`), /denied CLIENT LIST.*\+client\|list/);
  });

  it('carries jobs without code, which a worker of another version rejects', async () => {
    const { url } = await startRedis();
    const project = createLinkedProject({ 'claims.ts': SLOW_CLAIM_SOURCE });
    await startWorker(project, `claims.ts --queue ${url} --workers 1`, { STALL_AT: '1' });
    project.runWhp(`${CHECK_COMMAND} --queue ${url}`);
    await expect.poll(() => countLoggedTrials(project), POLL_OPTIONS).toBe(1);
    const queue = new Queue('whp-0', { connection: openRedisClient(url) });
    const [{ data }] = await queue.getActive();
    expect(Object.keys(JSON.parse(data.task))).toEqual(['claim', 'worlds', 'parameterHash', 'jobs', 'limits']);
    expect(JSON.stringify(data)).not.toMatch(/rng|=>|claims\.ts/);

    const idle = await startWorker(project, `claims.ts --queue ${url} --workers 1`);
    await queue.add('trials', { ...data, version: 'whp 0.0.1' });
    await expect.poll(() => idle.output, POLL_OPTIONS).toMatch(/rejected a job: version mismatch.*whp 0\.0\.1/);
    await queue.close();
  });

  it('reports an error when the server is unreachable, or the password is wrong', async () => {
    const { runWhp } = createLinkedProject({ 'claims.ts': SLOW_CLAIM_SOURCE });
    const port = await findUnusedPort();
    const unreachable = `cannot reach the queue at redis://127.0.0.1:${port}: connect ECONNREFUSED`;
    await expectInputError(runWhp(`${CHECK_COMMAND} --queue redis://:${PASSWORD}@127.0.0.1:${port}`), unreachable);
    await expectInputError(runWhp(`worker claims.ts --queue redis://:${PASSWORD}@127.0.0.1:${port}`), unreachable);
    await expectInputError(runWhp(`${CHECK_COMMAND} --queu=redis://:${PASSWORD}@127.0.0.1:${port}`), 'unknown option');
    const real = await startRedis();
    await expectInputError(
      runWhp(`${CHECK_COMMAND} --queue redis://:${PASSWORD}x@127.0.0.1:${real.port}`),
      'WRONGPASS',
    );
  });

  it('reports an error when it has no workers, though another database has', async () => {
    const { url } = await startRedis();
    const project = createLinkedProject({ 'claims.ts': SLOW_CLAIM_SOURCE });
    await startWorker(project, `claims.ts --queue ${url}/1 --workers 1`);
    await expectInputError(project.runWhp(`${CHECK_COMMAND} --queue ${url}`), /no workers.*whp worker/);
  });

  it('reports an error when the server goes away in mid-run, and its workers can still be stopped', async () => {
    const { url, server } = await startRedis();
    const project = createLinkedProject({ 'claims.ts': SLOW_CLAIM_SOURCE });
    const worker = await startWorker(project, `claims.ts --queue ${url} --workers 1`);
    const running = project.runWhp(`${CHECK_COMMAND} --queue ${url}`);
    await expect.poll(() => countLoggedTrials(project), POLL_OPTIONS).toBeGreaterThan(0);
    server.child.kill('SIGKILL');
    await expectInputError(running, 'lost the connection to the queue');
    worker.child.kill('SIGINT');
    const { code, output } = await worker.ended;
    expect(code).toBe(0);
    expect(output).not.toContain(PASSWORD);
  });
});
