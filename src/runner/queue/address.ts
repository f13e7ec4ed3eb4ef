import { isIP } from 'node:net';
import { InputError } from '../../common/errors.ts';

/** A command line shows in process lists and in the logs of npm and CI, so the password may come from here. */
const PASSWORD_VARIABLE = 'WHP_QUEUE_PASSWORD';

/** Redacts the credentials and the query of every Redis URL in `text`. An ambiguous match is redacted too. */
export function redactSecrets(text: string): string {
  return text.replace(/(\brediss?:\/*)[^\n]*@/gi, '$1***@').replace(/(\brediss?:[^\s?]*\?)[^\s']*/gi, '$1***');
}

export interface Address {
  /** Safe to print. */
  displayUrl: string;
  db: number;
  options: { host: string; port: number; username?: string; password?: string; tls?: object };
}

const DEFAULT_PORT = 6379;

/** The error never quotes `text`, because any part of a malformed URL may be the password. */
export function parseAddress(text: string): Address {
  const invalidUrlError = new InputError(
    '--queue must look like redis://[[user]:password@]host[:port][/database] or rediss://…, ' +
      'with any special characters of the password percent-encoded',
  );
  try {
    const { protocol, hostname, host, port, pathname, username, password, search, hash } = new URL(text);
    if (!/^rediss?:$/.test(protocol) || !hostname || !/^(\/\d*)?$/.test(pathname) || search || hash)
      throw invalidUrlError;
    const bareHost = hostname.replace(/^\[|\]$/g, '');
    // ioredis sends no SNI by itself, and SNI may not be an IP address.
    const tls = isIP(bareHost) ? {} : { servername: bareHost };
    return {
      displayUrl: `${protocol}//${host}${pathname}`,
      db: Number(pathname.slice(1)),
      options: {
        host: bareHost,
        port: Number(port || DEFAULT_PORT),
        username: decodeURIComponent(username) || undefined,
        password: decodeURIComponent(password) || process.env[PASSWORD_VARIABLE],
        tls: protocol === 'rediss:' ? tls : undefined,
      },
    };
  } catch {
    throw invalidUrlError;
  }
}
