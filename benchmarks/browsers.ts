// The browsers that the benchmarks run in.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import puppeteer, { type Browser, type Protocol } from 'puppeteer-core';
import { QUIET, serveLabPage } from '../web/testing/browser.ts';

const BROWSERS = ['Chromium', 'Firefox'] as const;

interface LabTab {
  /** Of all the browser's processes. */
  processIds: () => string[];
  /** Calls a function of timing.ts. */
  call: <Result>(name: string, ...args: unknown[]) => Promise<Result>;
  /** For the next call that reads a file. */
  choose: (path: string) => Promise<void>;
}

const LAUNCH = {
  Chromium: { executablePath: process.env.LEAKLAB_CHROMIUM, args: [...QUIET, '--no-sandbox'] },
  Firefox: { browser: 'firefox', executablePath: process.env.LEAKLAB_FIREFOX } as const,
};

/** A driver that watches the network has the tab keep every response, which would count as the app's memory. */
export const launch = (name: (typeof BROWSERS)[number]): Promise<Browser> =>
  puppeteer.launch({ ...LAUNCH[name], networkEnabled: false });

/** The lab without the app, in a page. One browser comes after the other, so that neither disturbs the other. */
export async function inEachBrowser(work: (tab: LabTab, name: string) => Promise<void>): Promise<void> {
  const server = await serveLabPage('benchmarks/timing.html');
  try {
    for (const name of BROWSERS) {
      const browser = await launch(name);
      try {
        const page = await browser.newPage();
        await page.goto(server.address);
        const tab: LabTab = {
          // Puppeteer starts a browser in a session of its own.
          processIds: () =>
            execFileSync('pgrep', ['--session', String(browser.process()?.pid)], { encoding: 'utf8' })
              .trim()
              .split('\n'),
          call: (called, ...args) =>
            page.evaluate(`timing.${called}(...${JSON.stringify(args)})`) as Promise<never>,
          choose: async (path) => (await page.$('input'))?.uploadFile(path),
        };
        console.error(await browser.version());
        await work(tab, name);
      } finally {
        await browser.close();
      }
    }
  } finally {
    await server.close();
  }
}

/** In MiB: the present or the peak resident size of the process of Chromium's one tab, which holds the workers too. */
export async function tabMemory(
  session: {
    send: (method: 'SystemInfo.getProcessInfo') => Promise<Protocol.SystemInfo.GetProcessInfoResponse>;
  },
  field: 'VmRSS' | 'VmHWM',
): Promise<number> {
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const sizes = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]);
  return Math.max(...sizes.map(Number)) / 1024;
}
