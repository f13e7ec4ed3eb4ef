import type { Command } from 'commander';
import { InputError } from '../../common/errors.ts';
import { formatCommand } from '../../common/shell-command.ts';
import { addOptionFlags, extractOptions, type OptionFlags } from '../flags.ts';
import { createInterruptSignal } from '../process-exit.ts';

async function replayFile(path: string, modules: string[], flags: OptionFlags): Promise<void> {
  const [
    { readCounterexample },
    { replayCounterexample },
    sources,
    { TerminalOutput },
    { formatResult },
    { serializeResult },
  ] = await Promise.all([
    import('../../store/counterexample-store.ts'),
    import('../../engine/check.ts'),
    import('../suite/claim-source.ts'),
    import('../terminal-output.ts'),
    import('../../report/text/terminal.ts'),
    import('../../report/formats/json.ts'),
  ]);
  const output = new TerminalOutput(flags.json);
  const stored = readCounterexample(path);
  const { claim: id, source } = stored.content;
  const files = modules.length === 0 && source ? [source] : modules;
  const claims = await sources.loadSourceClaims(
    files.length > 0 ? sources.createUserSource(files) : sources.createCatalogueSource(),
  );
  const claim = claims.find(({ value }) => value.id === id)?.value;
  if (!claim) {
    const missing = `${path} belongs to the claim "${id}", which is not in ${files.join(', ') || 'the catalogue'}`;
    throw new InputError(
      `${missing}. Name the module that exports it: ${formatCommand(['replay', path, 'claims.ts'], {})}`,
    );
  }
  const options = extractOptions(flags);
  const result = await replayCounterexample(claim, stored, {
    ...options,
    signal: createInterruptSignal(),
    onProgress: (progress) => output.showProgress(id, progress),
  });
  const rerun = formatCommand(['replay', path, ...modules], { ...options, seed: result.seed });
  output.writeText(formatResult(result, { statement: claim.statement, rerun, colour: output.colour }));
  output.writeJson({ results: [serializeResult(result)] });
  if (result.verdict !== 'refuted') process.exitCode = 1;
}

export function defineReplay(program: Command): void {
  const command = program
    .command('replay')
    .summary('confirm a stored counterexample again')
    .description(
      'Confirm a stored counterexample on fresh trials, and show one that fails. Exits with 0 if it is confirmed.',
    )
    .argument('<file>', 'a JSON file from reports/counterexamples/')
    .argument('[module...]', 'where the claim is exported, if the file does not say');
  addOptionFlags(command).action(replayFile);
}
