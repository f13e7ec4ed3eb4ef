import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createLinkedProject } from '../support/project.ts';
import {
  ALL_KINDS_SOURCE,
  ALL_KINDS_VERDICTS,
  createFaultyClaimsSource,
  SLOW_CLAIM_SOURCE,
} from '../support/serialization-fixtures.ts';

const createCheckCommand = (file) => `check ${file} --seed 1 --fresh`;

describe('threads', () => {
  it('give the evidence of an inline run, for every kind of claim and world', async () => {
    const { getResults } = createLinkedProject({ 'claims.ts': ALL_KINDS_SOURCE });
    const inline = await getResults(`${createCheckCommand('claims.ts')} --inline`);
    expect(inline.map(({ verdict }) => verdict)).toEqual(ALL_KINDS_VERDICTS);
    expect(inline.find(({ error }) => error).error.stack).toMatch(/\n +at .*claims\.ts[^\n]*$/);
    expect(await getResults(`${createCheckCommand('claims.ts')} --workers 3`)).toEqual(inline);
  });

  it('give the same evidence by enumeration and by splitting', async () => {
    const source = `import { atMost, gen, probably } from 'whp';
      const spec = { worlds: gen.real(0, 1), options: { numWorlds: 100 }, delta: 1e-9 };
      export const a = probably({ ...spec, id: 'a', trial: (p, rng) => atMost(rng.binomial(40, p / 2), 38) });
      export const b = probably({ ...spec, id: 'b', delta: 1e-12, trial: (x) => atMost(-Math.log(Math.random()), 25 - x) });
      export const c = probably({ ...spec, id: 'c', trial: (p, rng) => atMost(rng.binomial(40, p), 38) });`;
    const { getResults } = createLinkedProject({ 'claims.ts': source });
    const inline = await getResults(`${createCheckCommand('claims.ts')} --inline`);
    expect(inline.map(({ verdict, worst }) => `${verdict} by ${worst.method}`)).toEqual([
      'held by enumeration',
      'refuted by splitting',
      'refuted by enumeration',
    ]);
    expect(await getResults(`${createCheckCommand('claims.ts')} --workers 3`)).toEqual(inline);
  });

  it("give the same evidence for the catalogue's entries and their planted faults", async () => {
    const { getResults } = createLinkedProject();
    const audit = 'audit feature-learning/lemma-10 --seed 1 --num-worlds 400 --faults --workers';
    expect(await getResults(`${audit} 2`)).toEqual(await getResults(`${audit} 1`));
  });

  it('share one long claim, and run each trial once', async () => {
    const { getResults, directory } = createLinkedProject({ 'long.ts': SLOW_CLAIM_SOURCE });
    // At this tolerance the check lasts long after the second thread has started.
    const command = `${createCheckCommand('long.ts')} --tolerance 0.05`;
    const [shared] = await getResults(`${command} --workers 2`);
    const log = readFileSync(join(directory, 'trials.log'), 'utf8').trim().split('\n');
    expect(new Set(log).size).toBe(2);
    expect(log).toHaveLength(shared.trials);
    expect(await getResults(`${command} --workers 1`)).toEqual([shared]);
  });

  it('end a trial that hangs or kills its thread as an error in its world, and finish the rest', async () => {
    const cases = {
      loop: ['() => { for (;;); }', 'did not return within 500 ms'],
      'loop-after-await': ['async () => { await 0; for (;;); }', 'did not return within 500 ms'],
      'endless-awaits': ['async () => { for (;;) await 0; }', 'did not return within 500 ms'],
      'never-settles': ['() => new Promise(() => {})', 'did not return within 500 ms'],
      exit: ['() => process.exit(3)', 'process.exit(3)'],
      'unhandled-rejection': ["() => { Promise.reject(new Error('unhandled')); return true; }", 'unhandled'],
    };
    const actions = Object.fromEntries(Object.entries(cases).map(([id, [action]]) => [id, action]));
    const { getResults } = createLinkedProject({ 'bad.mjs': createFaultyClaimsSource(actions) });
    const all = await getResults(`${createCheckCommand('bad.mjs')} --trial-time-limit 500ms --workers 2`);
    expect(all.pop()).toMatchObject({ id: 'sound', verdict: 'held' });
    expect(all).toHaveLength(Object.keys(cases).length);
    for (const { id, error } of all) {
      expect(error.message, id).toContain(cases[id][1]);
      expect(error.world.n % 7, id).toBe(3);
    }
  });

  it('survive a trial that runs out of memory', async () => {
    const allocateForever = '() => { for (let list = {}; ; ) list = { list }; }';
    const { getResults } = createLinkedProject({ 'bad.mjs': createFaultyClaimsSource({ allocateForever }) });
    const [first, second] = await getResults(createCheckCommand('bad.mjs'), {
      NODE_OPTIONS: '--max-old-space-size=100',
    });
    expect(first.error.message).toBe('a trial ran out of memory');
    expect(first.error.world.n % 7).toBe(3);
    expect(second.verdict).toBe('held');
  });

  it('do not attribute a crash to a claim when another claim leaked the timer', async () => {
    const actions = {
      leaker: '() => ((globalThis.leakedTimer ??= setInterval(() => globalThis.later && process.exit(9), 1)), true)',
      unrelated: '() => (globalThis.later ??= new Promise((resolve) => setTimeout(resolve, 20, true)))',
    };
    const all = await createLinkedProject({ 'bad.mjs': createFaultyClaimsSource(actions) }).getResults(
      `${createCheckCommand('bad.mjs')} --workers 1`,
    );
    expect(all[1]).toMatchObject({ id: 'unrelated', verdict: 'held' });
  });

  it('abandon a hanging trial at the time limit, without a verdict', async () => {
    const { getResults } = createLinkedProject({
      'bad.mjs': createFaultyClaimsSource({ hang: 'async () => { await 0; for (;;); }' }),
    });
    const [first, second] = await getResults(`${createCheckCommand('bad.mjs')} --time-limit 2s --workers 1`);
    expect(first).toMatchObject({ verdict: 'inconclusive', notes: [expect.stringContaining('still running')] });
    expect(second.verdict).toBe('held');
  });

  it('stop on Ctrl-C in the middle of a trial, and keep the results so far', async () => {
    const hang = "() => { appendFileSync('hanging', ''); for (;;); }";
    const { runWhp, directory } = createLinkedProject({
      'bad.mjs': createFaultyClaimsSource({ first: '() => true', hang }),
    });
    const running = runWhp(`${createCheckCommand('bad.mjs')} --workers 1 --trial-time-limit 1h --json`);
    await expect.poll(() => existsSync(join(directory, 'hanging')), { timeout: 60_000 }).toBe(true);
    running.child.kill('SIGINT');
    const { code, stdout } = await running.ended;
    expect(code).toBe(130);
    const [first, hanging, unstarted] = JSON.parse(stdout).results;
    expect([first.verdict, hanging.verdict]).toEqual(['held', 'inconclusive']);
    expect(unstarted).toMatchObject({ verdict: 'inconclusive', trials: 0 });
  });

  it("keep a trial's printing out of the JSON", async () => {
    const { runWhp } = createLinkedProject({
      'loud.mjs': createFaultyClaimsSource({ loud: "() => (console.log('noise'), true)" }),
    });
    const { stdout, output } = await runWhp(`${createCheckCommand('loud.mjs')} --json`).ended;
    expect(JSON.parse(stdout).results).toHaveLength(2);
    expect(output).toContain('noise');
  });

  it('point to --inline for a file that needs the main thread', async () => {
    const { runWhp } = createLinkedProject({
      'main.mjs': `${createFaultyClaimsSource({ a: '() => true' })} process.chdir('.');`,
    });
    expect(await runWhp(createCheckCommand('main.mjs')).ended).toMatchObject({
      code: 2,
      output: expect.stringContaining('--inline'),
    });
    expect(await runWhp(`${createCheckCommand('main.mjs')} --inline`).ended).toMatchObject({ code: 0 });
  });

  it.each(['0', '1.5', '1e9'])('reject --workers %s', async (count) => {
    const { code, output } = await createLinkedProject().runWhp(`audit --workers ${count}`).ended;
    expect(code).toBe(2);
    expect(output).toContain('--workers must be an integer from 1 to 1024');
  });
});
