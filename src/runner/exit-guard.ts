import { writeSync } from 'node:fs';

const activeGuards: { activity: string }[] = [];

function failProcess(code: number): void {
  process.exitCode = code || 1;
  writeSync(2, `error: the process exited with code ${code} during ${activeGuards.at(-1)?.activity}\n`);
}

/** Until the result is disposed, `process.exit(0)` in a user's code gives exit code 1, so that it cannot pass a gate. */
export function guardExit(activity: string): Disposable {
  const guard = { activity };
  if (activeGuards.push(guard) === 1) process.on('exit', failProcess);
  return {
    [Symbol.dispose](): void {
      activeGuards.splice(activeGuards.indexOf(guard), 1);
      if (activeGuards.length === 0) process.off('exit', failProcess);
    },
  };
}
