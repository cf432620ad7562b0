// CPA on a large trace file: its time and its peak memory, in Node and in Chromium.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '../common/format.ts';
import { launchChromium, serveApp } from '../web/testing/browser.ts';
import { tabMemory } from './browsers.ts';
import { inScratchFolder, metered, type Row } from './measure.ts';

/** Of the whole of plain AES, which makes just over 2 GiB. */
const TRACES = 216_000;
const WINDOW = '0:5000';

interface Measured {
  seconds: number;
  mebibytes: number;
}

function inNode(path: string): Measured {
  const { result, seconds, usage } = metered(['attack', 'cpa', path, '--workers', '2']);
  if (!(result as { confirmed: boolean }).confirmed) throw new Error('The key was not found.');
  return { seconds, mebibytes: usage.maxRSS / 1024 };
}

/** In a browser of its own. */
async function inChromium(path: string, address: string): Promise<Measured> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(0);
    await page.goto(`${address}#/own/traces`);
    await page.locator('input[type=file]').first().setInputFiles(path);
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    const start = performance.now();
    await page.locator('.transport[data-state=finished]').waitFor();
    const seconds = (performance.now() - start) / 1000;
    await page.getByText('Broken.', { exact: true }).waitFor({ timeout: 1000 });
    return { seconds, mebibytes: await tabMemory(await browser.newBrowserCDPSession(), 'VmHWM') };
  } finally {
    await browser.close();
  }
}

async function measure(traces: number, path: string, address: string): Promise<Row> {
  metered([...`capture aes/plain --seed 1 --window ${WINDOW} --traces ${traces} --out`.split(' '), path]);
  const node = inNode(path);
  const chromium = await inChromium(path, address);
  return {
    Traces: formatCount(traces),
    'File (MiB)': formatCount(Math.round(statSync(path).size / 2 ** 20)),
    'Node (s)': node.seconds.toFixed(1),
    'Node (MiB)': node.mebibytes.toFixed(0),
    'Chromium (s)': chromium.seconds.toFixed(1),
    'Chromium (MiB)': chromium.mebibytes.toFixed(0),
  };
}

export async function benchFiles(): Promise<Row[]> {
  const { address, stop } = await serveApp();
  return inScratchFolder(async (folder) => {
    const path = join(folder, 'set.npz');
    return [await measure(TRACES / 10, path, address), await measure(TRACES, path, address)];
  }).finally(stop);
}
