import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { always, check } from '../index.ts';

test('fc.pre, whose error has no message, gets one that names its replacements', async () => {
  const { verdict, error } = await check(always({ id: 'pre', trial: () => fc.pre(false) }));
  expect(verdict).toBe('error');
  expect(error.message).toMatch(/fc\.pre.*premiseFailed.*domain/);
});
