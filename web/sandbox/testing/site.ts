// Builds one test page and serves it under the policy that the published site has.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { bundling } from '../bundling.ts';
import { PAGE_POLICY } from '../policy.ts';

export async function servePage(input: string): Promise<{ address: string; stop: () => Promise<void> }> {
  const outDir = mkdtempSync(join(tmpdir(), 'leaklab-'));
  const config = { configFile: false, logLevel: 'error' } as const;
  const policy = { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: PAGE_POLICY } };
  await build({
    ...config,
    plugins: [bundling, { name: 'policy', transformIndexHtml: () => [policy] }],
    oxc: { jsx: { development: false } },
    build: { outDir, emptyOutDir: true, rolldownOptions: { input } },
  });
  const server = await preview({ ...config, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  return {
    address: `${server.resolvedUrls?.local[0]}${input}`,
    async stop() {
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}
