import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FRESH_BUGS, KNOWN_BUGS } from './learner-bugs.ts';

test.each([...KNOWN_BUGS, ...FRESH_BUGS])('the bug "%s" matches %s exactly once', (_, file, original) => {
  const source = readFileSync(join(import.meta.dirname, '../src/learners', file), 'utf8');
  expect(source.split(original).length - 1).toBe(1);
});
