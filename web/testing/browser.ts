// Chromium, and servers for it to visit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { build, preview } from 'vite';
import { PAGE_POLICY } from '../sandbox/policy.ts';

export const QUIET = [
  ...['quic', 'background-networking', 'component-update', 'sync', 'gpu'].map(
    (feature) => `--disable-${feature}`,
  ),
  '--no-first-run',
];

export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.LEAKLAB_CHROMIUM,
    args: QUIET,
  });
}

/** Starts a command that serves the app, and waits for the address that it prints. */
export async function serveApp(
  command = [process.execPath, 'dist/node/leaklab.js'],
  options = {},
): Promise<{ address: string; stop: () => Promise<void> }> {
  const [program = '', ...args] = command;
  const server = spawn(program, [...args, '--port', '0'], {
    ...options,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stop = async (): Promise<void> => {
    process.kill(-(server.pid ?? NaN));
    await once(server, 'exit');
  };
  for await (const text of server.stdout.setEncoding('utf8').iterator({ destroyOnReturn: false })) {
    const address = /http:\S+/.exec(String(text))?.[0];
    if (address) return { address, stop };
  }
  throw new Error('The server ended without printing its address.');
}

/** Builds and serves one page, under the app's policy. The usual one has only the lab, and none of the app. */
export async function serveLabPage(
  input = 'web/testing/lab.html',
): Promise<{ address: string; close: () => Promise<void> }> {
  const outDir = mkdtempSync(join(tmpdir(), 'leaklab-'));
  const config = { configFile: false, logLevel: 'warn', worker: { format: 'es' } } as const;
  await build({
    ...config,
    build: { outDir, emptyOutDir: true, chunkSizeWarningLimit: Infinity, rolldownOptions: { input } },
  });
  const headers = { 'Content-Security-Policy': PAGE_POLICY };
  const server = await preview({
    ...config,
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  return {
    address: `${server.resolvedUrls?.local[0]}${input}`,
    async close() {
      await server.close();
      rmSync(outDir, { recursive: true });
    },
  };
}

export async function openLabPage(
  browser: Browser,
  input?: string,
): Promise<{ page: Page; close: () => Promise<void> }> {
  const [server, page] = await Promise.all([serveLabPage(input), browser.newPage()]);
  await page.goto(server.address);
  return { page, close: () => page.close().then(server.close) };
}
