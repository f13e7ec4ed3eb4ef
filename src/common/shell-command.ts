/** Quotes for a POSIX shell, so that a pasted command never runs a user's text. */
function quoteShellArgument(argument: string): string {
  return /^[\w@%+:,./-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;
}

export function formatCommand(
  args: readonly string[],
  flags: Record<string, number | boolean | string | undefined>,
): string {
  const flagArguments = Object.entries(flags).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (value === undefined || value === false) return [];
    return value === true ? [flag] : [flag, String(value)];
  });
  return ['npx', 'whp', ...args, ...flagArguments].map(quoteShellArgument).join(' ');
}
