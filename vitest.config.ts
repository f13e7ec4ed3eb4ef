import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const resolveSourcePath = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^whp$/, replacement: resolveSourcePath('index.ts') },
      { find: /^whp\/(vitest|learners)$/, replacement: resolveSourcePath('$1/index.ts') },
    ],
  },
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{src,properties,oracles,examples,scripts,test}/**/*.test.ts'],
          exclude: ['test/{gate,integration}/**'],
        },
      },
      // The gate uses every core itself, so it runs after the unit tests.
      {
        extends: true,
        test: {
          name: 'gate',
          include: ['test/gate/**/*.test.ts'],
          testTimeout: 1_200_000,
          sequence: { groupOrder: 1 },
        },
      },
      {
        extends: true,
        test: { name: 'integration', include: ['test/integration/**/*.test.ts'], testTimeout: 600_000 },
      },
    ],
  },
});
