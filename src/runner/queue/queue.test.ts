import { afterEach, describe, expect, it, vi } from 'vitest';
import { parseAddress, redactSecrets } from './address.ts';
import { decodeMessage, encodeMessage } from './protocol.ts';

afterEach(() => vi.unstubAllEnvs());

describe("a queue's address", () => {
  it('is parsed with its credentials, and displayed without them', () => {
    expect(parseAddress('rediss://me:p%40ss@[::1]:7000/3')).toEqual({
      displayUrl: 'rediss://[::1]:7000/3',
      db: 3,
      options: { host: '::1', port: 7000, username: 'me', password: 'p@ss', tls: {} },
    });
  });

  it('names its host for SNI under rediss://', () => {
    expect(parseAddress('rediss://queue.example').options.tls).toEqual({ servername: 'queue.example' });
    expect(parseAddress('redis://queue.example').options.tls).toBeUndefined();
  });

  it('takes a missing password from the environment', () => {
    vi.stubEnv('WHP_QUEUE_PASSWORD', 'hidden');
    expect(parseAddress('redis://localhost').options).toMatchObject({ port: 6379, password: 'hidden' });
  });

  it.each(['http://:secret@host', 'redis://:sec/ret@host', 'redis://host?password=secret', 'redis://:sec%@host', ''])(
    'is rejected, and not quoted, if it is %j',
    (text) => {
      expect(() => parseAddress(text)).toThrow('--queue must look like');
      expect(() => parseAddress(text)).not.toThrow('sec');
    },
  );

  it('has its secrets redacted in any message that quotes it', () => {
    expect(redactSecrets("unknown option '--queu=redis://me:a b@c@host:1'")).toBe(
      "unknown option '--queu=redis://***@host:1'",
    );
    expect(redactSecrets('redis://host?password=abc is no file')).toBe('redis://host?*** is no file');
  });
});

it('the encoding preserves NaN, ±Infinity and −0, and strings that resemble them', () => {
  const value = { numbers: [Infinity, -Infinity, NaN, -0, 5e-324], text: 'Infinity', probabilities: { $number: 1 } };
  expect(decodeMessage(encodeMessage(value))).toEqual(value);
});
