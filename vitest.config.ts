import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;
const LONG = '**/*.long.test.ts';
const SANITIZED = 'lab/testing/sanitized';

// The time-outs only end a test that is stuck. No test judges speed.
const quick = {
  tags: [
    { name: 'long', description: 'Left to `npm run test:full`.' },
    { name: 'core', description: 'Tests C on the host, and so runs under the sanitizers too.' },
  ],
  testTimeout: 5 * MINUTE,
  hookTimeout: 5 * MINUTE,
};

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        test: {
          ...quick,
          name: 'quick',
          include: ['**/*.test.ts'],
          exclude: [LONG, SANITIZED, 'node_modules'],
        },
      },
      { test: { name: 'long', include: [LONG], testTimeout: 20 * MINUTE, hookTimeout: 20 * MINUTE } },
      {
        test: {
          ...quick,
          name: 'sanitized',
          include: ['lab/systems/*.test.ts', 'lab/systems/*/*.test.ts', `${SANITIZED}/*.test.ts`],
          exclude: [LONG],
          setupFiles: `${SANITIZED}/setup.ts`,
        },
      },
    ],
  },
});
