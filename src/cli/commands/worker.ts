import type { Command } from 'commander';
import { parseNumber, QUEUE_URL_HELP } from '../flags.ts';
import { createInterruptSignal } from '../process-exit.ts';

async function runWorker(files: string[], flags: { queue: string; workers?: number }): Promise<void> {
  const [
    { serveQueue },
    { createCatalogueSource, loadSourceClaims, createUserSource },
    { resolveWorkerCount },
    { escapeControlCharacters },
  ] = await Promise.all([
    import('../../runner/queue/queue-worker.ts'),
    import('../suite/claim-source.ts'),
    import('../suite/create-pool.ts'),
    import('../../report/text/terminal.ts'),
  ]);
  const threadCount = resolveWorkerCount(flags.workers);
  const exported = await (files.length > 0
    ? loadSourceClaims(createUserSource(files))
    : loadSourceClaims(createCatalogueSource()));
  await serveQueue({
    url: flags.queue,
    exported,
    threadCount,
    signal: createInterruptSignal(),
    log: (line) => console.log(escapeControlCharacters(line)),
  });
}

export function defineWorker(program: Command): void {
  program
    .command('worker')
    .summary('serve trials from a queue')
    .description('Run trials for any whp check or whp audit that is given the same --queue and has the same claims.')
    .argument('[file...]', 'modules that export claims (default: the shipped catalogue)')
    .requiredOption('--queue <url>', `the Redis server, ${QUEUE_URL_HELP}`)
    .option('--workers <count>', 'threads to run trials on (default: one for each core)', parseNumber)
    .addHelpText('after', '\nExample:\n  whp worker claims.ts --queue redis://localhost:6379')
    .action(runWorker);
}
