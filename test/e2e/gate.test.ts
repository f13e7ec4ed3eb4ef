import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createLinkedProject, spawnProcess } from '../support/project.ts';
import { createFaultyClaimsSource } from '../support/serialization-fixtures.ts';

const IMPORTS = `import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { always, gen, onAverage, probably } from 'whp';
`;
const GOOD = "always({ id: 'good', trial: () => true })";
const BAD = "always({ id: 'bad', worlds: gen.int(0, 9), trial: (n) => n < 5 })";
const createProject = (source) => createLinkedProject({ 'claims.js': IMPORTS + source });
const POLL_OPTIONS = { timeout: 60_000 };

describe('the output', () => {
  test('has one line for each result, and then the details of the unexpected ones', async () => {
    const { runWhp, directory } = createProject(`export default [${BAD}, ${GOOD}];`);
    const { stdout } = await runWhp('check claims.js').ended;
    expect(stdout).toMatch(/^✗ refuted bad .*\n✓ held +good .*\n\n✗ refuted bad .*\n( {4}.*\n)+\n2 claims/);
    expect(readFileSync(join(directory, 'reports/latest/junit.xml'), 'utf8')).toMatch(
      /<failure [^>]*>bad: expected held, but the verdict is refuted\n/,
    );
  });

  test.each(['--verbose', '--only good'])('has the details of a claim that held under %s', async (flags) => {
    const { stdout } = await createProject(`export default ${GOOD};`).runWhp(`check claims.js --inline ${flags}`).ended;
    expect(stdout).toMatch(/^✓ held +good .*\n {4}claim /);
  });
});

describe('a run', () => {
  const SLOW = "probably({ id: 'slow', delta: 1e-6, trial: () => (writeFileSync('slow', ''), setTimeout(1, true)) })";

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
    ['SIGHUP', 129],
  ])('prints and writes the results behind a slow claim after a repeated %s', async (signal, expectedCode) => {
    const { directory, runWhp } = createProject(
      `process.on('${signal}', () => process.exit(0)); export default [${SLOW}, ${BAD}];`,
    );
    const running = runWhp('check claims.js --workers 2');
    await expect.poll(() => existsSync(join(directory, 'reports/counterexamples/bad')), POLL_OPTIONS).toBe(true);
    running.child.kill(signal);
    setTimeout(() => running.child.kill(signal), 20);
    expect(await running.ended).toMatchObject({ code: expectedCode, stdout: expect.stringContaining('refuted bad') });
    const report = JSON.parse(readFileSync(join(directory, 'reports/latest/report.json'), 'utf8'));
    expect(report).toMatchObject({ success: false, results: [{ verdict: 'inconclusive' }, { verdict: 'refuted' }] });
  });

  test('accounts for the claims that an interruption kept from starting', async () => {
    const { directory, runWhp } = createProject(`export default [${SLOW}, ${BAD}, ${GOOD}];`);
    const running = runWhp('check claims.js --workers 1');
    await expect.poll(() => existsSync(join(directory, 'slow')), POLL_OPTIONS).toBe(true);
    running.child.kill('SIGTERM');
    expect((await running.ended).stdout).toMatch(/2 claims never started\..*3 claims in .*: all inconclusive/s);
    const { results } = JSON.parse(readFileSync(join(directory, 'reports/latest/report.json'), 'utf8'));
    expect(results).toMatchObject([
      { id: 'slow' },
      { id: 'bad', verdict: 'inconclusive', stoppedBy: 'interrupt', trials: 0 },
      { id: 'good', verdict: 'inconclusive', stoppedBy: 'interrupt', trials: 0 },
    ]);
  });

  const LOOPING =
    "always({ id: 'loop', trial: async () => { await setTimeout(1); writeFileSync('looping', ''); for (;;); } })";

  test('is killed, with a message, once a loop after an await has timed out on the main thread', async () => {
    const running = createProject(`export default ${LOOPING};`).runWhp(
      'check claims.js --inline --trial-time-limit 1s',
    );
    expect((await running.ended).output).toContain('an async trial blocked the main thread for over 1000 ms');
    expect(running.child.signalCode).toBe('SIGKILL');
  });

  test('in the library ends on SIGTERM during a loop after an await', async () => {
    const { directory } = createProject(`import { check } from 'whp'; await check(${LOOPING});`);
    const running = spawnProcess(process.execPath, ['claims.js'], { cwd: directory });
    await expect.poll(() => existsSync(join(directory, 'looping')), POLL_OPTIONS).toBe(true);
    running.child.kill('SIGTERM');
    await running.ended;
    expect(running.child.signalCode).toBe('SIGTERM');
  });

  test('leaves no report of an earlier success if it is killed', async () => {
    const { directory, runWhp } = createProject(`export default [${GOOD}, ${SLOW}];`);
    expect((await runWhp('check claims.js --inline --only good').ended).code).toBe(0);
    const running = runWhp('check claims.js --inline');
    await expect.poll(() => existsSync(join(directory, 'slow')), POLL_OPTIONS).toBe(true);
    running.child.kill('SIGKILL');
    await running.ended;
    expect(readdirSync(join(directory, 'reports/latest'))).toEqual(['.gitignore']);
  });

  test('exits, with all of its output, though the module holds a timer', async () => {
    const { getResults } = createProject(
      `setInterval(() => {}, 1000); export default { ...${GOOD}, says: 'x'.repeat(1e6) };`,
    );
    expect((await getResults('check claims.js'))[0].says).toHaveLength(1e6);
  });

  test.each([
    ['a trial', "export default always({ id: 'x', trial: () => process.exit(0) });"],
    ['a generator', "export default always({ id: 'x', worlds: gen.int(0, 9).map(() => process.exit()), trial() {} });"],
    ['the module', 'process.exit(0);'],
  ])('fails if %s calls process.exit(0) on the main thread', async (_, source) => {
    expect(await createProject(source).runWhp('check claims.js --inline').ended).toMatchObject({
      code: 1,
      output: expect.stringContaining('the process exited with code 0 during'),
    });
  });

  test.each([
    ['process.exitCode = 0', BAD],
    ['process.exit(0)', BAD],
    ['process.exitCode = 0', "always({ id: 'x', trial: () => process.exit(0) })"],
  ])('fails though an exit listener runs %s, for %s', async (statement, claim) => {
    const { runWhp } = createProject(`process.on('exit', () => { ${statement}; }); export default ${claim};`);
    expect((await runWhp('check claims.js --inline').ended).code).toBe(1);
  });

  test.runIf(existsSync('/dev/full'))('writes its reports, and one message, if standard output is full', async () => {
    const { directory } = createProject(`export default ${GOOD};`);
    const command = 'node node_modules/whp/dist/src/cli/main.js check claims.js --inline >/dev/full';
    expect(await spawnProcess('sh', ['-c', command], { cwd: directory }).ended).toMatchObject({
      code: 2,
      output: expect.stringMatching(/^error: cannot write to standard output: ENOSPC.*\n$/),
    });
    expect(existsSync(join(directory, 'reports/latest/report.json'))).toBe(true);
  });
});

describe.each(['--inline', '--workers 1'])('an uncaught error under %s', (flags) => {
  const PRELUDE = `process.on('uncaughtException', () => {});
    process.on('unhandledRejection', () => {});
    const throwError = () => { throw new Error('uncaught failure'); };`;

  test('makes an error of the claim whose trial left it, and of no other', async () => {
    const actions = {
      promise: '() => (Promise.resolve().then(throwError), true)',
      timer: '() => (setTimeout(throwError, 300), true)',
      microtask: '() => (queueMicrotask(throwError), true)',
      'never-settles': '() => new Promise(() => setTimeout(throwError, 1))',
    };
    const { getResults } = createLinkedProject({ 'claims.js': PRELUDE + createFaultyClaimsSource(actions) });
    const results = await getResults(`check claims.js --seed 1 --repeats 2 --trial-time-limit 1h ${flags}`);
    expect(results.pop()).toMatchObject({ id: 'sound', verdict: 'held' });
    expect(results).toHaveLength(4);
    for (const { id, error } of results) {
      expect(error.message, id).toMatch(/uncaught error.*: uncaught failure$/);
      expect((error.world?.n ?? /n"?: ?(\d+)/.exec(error.message)[1]) % 7, id).toBe(3);
    }
  });

  test('fails the command if its check has ended', async () => {
    const { runWhp } = createProject(`${PRELUDE}
      const { promise, resolve } = Promise.withResolvers();
      export default [
        always({ id: 'early', trial: () => (promise.then(throwError), true) }),
        always({ id: 'later', trial: () => (resolve(), setTimeout(1e6, true)) }),
      ];`);
    const { code, output } = await runWhp(`check claims.js ${flags}`).ended;
    expect(output).toMatch(
      /^error: an uncaught error from a trial of "early".*: uncaught failure \(at .*claims\.js:\d+:\d+\)$/m,
    );
    expect(output).toContain('this report is incomplete');
    expect(output).not.toMatch(/^ +at /m);
    expect(code).toBe(1);
  });
});

describe('a module that draws its data at import', () => {
  const createSource = (draw) => `const level = ${draw};
    export default onAverage({ id: 'level', range: [0, 1], meanAtMost: level, meanAtLeast: level, trial: () => level });`;

  test('is the same on every thread, with Math.random', async () => {
    const { getResults } = createProject(createSource('0.1 + 0.8 * Math.random()'));
    const results = await getResults('check claims.js --seed 1');
    expect(results[0].verdict).toBe('held');
    expect(await getResults('check claims.js --seed 1 --inline')).toEqual(results);
  });

  test('is an error, with a source that cannot be seeded', async () => {
    const { getResults } = createProject(createSource('crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32'));
    expect(await getResults('check claims.js')).toMatchObject([
      { verdict: 'error', error: { message: expect.stringMatching(/differ between threads.*--inline/) } },
    ]);
  });
});
