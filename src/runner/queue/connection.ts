import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import { getErrorMessage, InputError } from '../../common/errors.ts';
import { parseAddress } from './address.ts';

const PEER_DEPENDENCIES = ['bullmq', 'ioredis'];
const CONNECT_TIMEOUT_MS = 5000;
const RETRY_DELAY_MS = 500;
const CLOSE_TIMEOUT_MS = 1000;

export interface Connection {
  bullmq: typeof import('bullmq');
  redis: Redis;
  /** BullMQ counts workers across all databases of a server, so the name includes the database number. */
  queueName: string;
  /** The server's address, without credentials. */
  displayUrl: string;
  /** Closes BullMQ's `resources` with a timeout, since they wait indefinitely for an unreachable server. */
  close(resources: { close(): Promise<void> }[]): Promise<void>;
}

function isMissing(name: string): boolean {
  try {
    return !import.meta.resolve(name);
  } catch {
    return true;
  }
}

export async function openConnection(url: string): Promise<Connection> {
  const { displayUrl, db, options } = parseAddress(url);
  const missing = PEER_DEPENDENCIES.filter(isMissing);
  if (missing.length > 0) {
    throw new InputError(`a queue needs ${missing.join(' and ')}; run: npm install ${missing.join(' ')}`);
  }
  const [bullmq, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]);

  const clients: Redis[] = [];
  let isClosed = false;
  // BullMQ may reconnect a disconnected client, and its retries would keep the process alive.
  const retryStrategy = (): number | null => (isClosed ? null : RETRY_DELAY_MS);
  function createClient(overrides?: object): Redis {
    const client = new Redis({ ...options, db, maxRetriesPerRequest: null, retryStrategy, ...overrides });
    // Without a listener, ioredis prints the error with the failed command, which may be AUTH with the password.
    client.on('error', () => {});
    client.duplicate = createClient as Redis['duplicate'];
    clients.push(client);
    return client;
  }

  const redis = createClient();
  try {
    await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
  } catch (error) {
    redis.disconnect();
    const { name, code } = error as NodeJS.ErrnoException;
    const reason =
      name === 'AbortError' ? `no response in ${CONNECT_TIMEOUT_MS / 1000} s` : getErrorMessage(error) || code;
    throw new InputError(`cannot reach the queue at ${displayUrl}: ${reason}`);
  }

  async function closeConnection(resources: { close(): Promise<void> }[]): Promise<void> {
    const closing = Promise.allSettled(resources.map((resource) => resource.close()));
    await Promise.race([closing, setTimeout(CLOSE_TIMEOUT_MS, undefined, { ref: false })]);
    isClosed = true;
    for (const client of clients) client.disconnect();
  }
  return { bullmq, redis, queueName: `whp-${db}`, displayUrl, close: closeConnection };
}
