import { EXIT_BAD_INPUT } from './process-exit.ts';

/** The reader has closed the pipe, as `head` does, or the terminal has closed. */
const CLOSED_OUTPUT_CODES = ['EPIPE', 'EIO'];

/**
 * Lets a run continue after a failed write, so that it writes its reports. The returned function flushes the output,
 * and resolves to an exit code.
 */
export function handleOutputErrors(): () => Promise<number> {
  const { stdout, stderr } = process;
  // `--json` replaces `stdout.write` later.
  const writers = [stdout, stderr].map((stream) => stream.write.bind(stream));
  let writeError: Error | undefined;
  stderr.on('error', () => {});
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (!CLOSED_OUTPUT_CODES.includes(error.code ?? '')) writeError ??= error;
  });

  return async function flushOutput() {
    // A failed write emits its error on a later tick.
    await new Promise(setImmediate);
    if (writeError) console.error(`error: cannot write to standard output: ${writeError.message}`);
    await Promise.all(writers.map((write) => new Promise((resolve) => write('', resolve))));
    return writeError ? EXIT_BAD_INPUT : 0;
  };
}
