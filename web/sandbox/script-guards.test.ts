// What holds an attack script that came in a link, in the built app. All that it aims at is served here, on the loopback.
import puppeteer from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { toHex } from '../../common/hex.ts';
import { encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { experimentsOf } from '../../lab/running/setups.ts';
import { trueKey } from '../../lab/victim/draws.ts';
import { PATIENCE_MS } from '../testing/app.ts';
import { QUIET, serveApp } from '../testing/browser.ts';
import { listening, USING_STORAGE, WAYS } from './testing/escapes.ts';

const SETUP = {
  ...DEFAULT_SETUP,
  devices: [{ name: 'aes/plain', switches: {} }],
  analysis: 'script',
  model: 'distance',
  traces: 20,
  seed: 987_654_321,
};
const LAUNCH = {
  Chromium: { executablePath: process.env.LEAKLAB_CHROMIUM, args: [...QUIET, '--no-sandbox'] },
  Firefox: { browser: 'firefox', executablePath: process.env.LEAKLAB_FIREFOX },
};

const { requests, address, callingHome } = listening();
let app;
beforeAll(async () => {
  app = await serveApp();
});
afterAll(() => app.stop());

function testIn(name) {
  let browser, tab;
  beforeAll(async () => {
    browser = await puppeteer.launch({ ...LAUNCH[name], protocolTimeout: 2 * PATIENCE_MS });
  });
  afterEach(() => tab.close());
  afterAll(() => browser.close());

  const press = (label) => tab.locator(`.transport button::-p-text(${label})`).click();
  const textOf = async (selector) =>
    (await tab.waitForSelector(selector)).evaluate((node) => node.textContent);

  async function start(script) {
    tab = await browser.newPage();
    tab.setDefaultTimeout(PATIENCE_MS);
    await tab.evaluateOnNewDocument(() => delete Navigator.prototype.serviceWorker);
    await tab.goto(`${app.address}#/playground/${encodeSetup({ ...SETUP, script })}`);
    await press('Run');
  }

  async function run(script) {
    await start(script);
    await tab.waitForSelector('.transport[data-state=finished]');
  }

  /** The first part breaks out of the script's function, and so runs before any friendly guard is there. */
  const runUnguarded = (first, then) => run(`${then}\n};\n${first}\nconst unused = () => {`);

  it('reaches neither the network nor the storage', async () => {
    // An import is refused before the script starts. sandbox.test.ts tries one in the same frame.
    const ways = Object.keys(WAYS).filter((way) => way !== 'module');
    const own = `fetch('${app.address}', { mode: 'no-cors' }).then(() => 'reached', () => 'held')`;
    await runUnguarded(
      `const tried = Promise.all([${callingHome(ways)}, ${own}, ${USING_STORAGE}]);`,
      'console.log((await tried).join());',
    );
    expect(await textOf('.printed')).toBe(`${ways.length},held,${Array(5).fill('rejected')}`);
    expect(requests).toEqual([]);
    const databases = await tab.evaluate(async () => (await indexedDB.databases()).map((each) => each.name));
    expect(databases).not.toContain('planted');

    // The control: outside the sandbox, each of these ways does reach the server.
    await tab.goto(address());
    await tab.evaluate(
      (script) =>
        new Promise((done) => (new Worker(URL.createObjectURL(new Blob([script]))).onmessage = () => done())),
      `${callingHome(ways)}.then(postMessage)`,
    );
    expect(requests.splice(0)).toEqual(expect.arrayContaining(ways.map((way) => `/${way}`)));
  });

  it('is sent nothing that holds the key, the seed or the model', async () => {
    const key = toHex(trueKey(experimentsOf(SETUP)[0]));
    await runUnguarded(
      `const heard = [];
      addEventListener('message', ({ data, ports: [port] }) => {
        heard.push(data);
        port.addEventListener('message', (event) => heard.push(event.data));
      });`,
      `const [trace] = await bench.read();
      await bench.call(trace.input);
      await bench.glitch(trace.input, 'skip@i:9');
      await (await bench.prepare('align')).read();
      await bench.handIn(trace.input);
      const all = JSON.stringify([heard, bench, location.href, new Error().stack, Object.keys(self)], (_, value) =>
        ArrayBuffer.isView(value) ? hex(new Uint8Array(value.buffer)) : value);
      const sought = [hex(trace.output), '${key}', '${SETUP.seed}', 'distance', 'aes/plain', '#/playground'];
      console.log(sought.map((each) => all.includes(each)).join(), Object.keys(bench).sort().join());`,
    );
    expect(await textOf('.printed')).toBe(
      'true,false,false,false,false,false attack,batches,call,count,cycles,glitch,handIn,inputSize,outputSize,prepare,read,samples,scale',
    );
  });

  it('is stopped if it forges a message', async () => {
    await runUnguarded(
      `addEventListener('message', ({ ports: [port] }) => port.postMessage({ kind: 'end', confirmed: true, problem: 1 }));`,
      '',
    );
    expect(await textOf('.verdict')).toMatch(/^The script stopped.*something that it does not take/);
  });

  it('has the fast statistics, and is told the line of its mistake', async () => {
    await run('console.log(cpa(await bench.read(), distance).length);\n\nawait bench.call([1]);');
    expect(await textOf('.printed')).toBe('16');
    expect(await textOf('.verdict')).toMatch(/Line 3: The device takes 16 bytes/);
  });

  it('is ended by Cancel in an endless loop', { tags: 'long' }, async () => {
    await start('console.log("begun"); for (;;);');
    await tab.waitForSelector('.printed');
    await press('Cancel');
    await expect.poll(() => tab.$$eval('iframe', ({ length }) => length)).toBe(0);
    expect(await textOf('.cm-content')).toContain('for (;;);');
  });
}

describe('in Chromium', () => testIn('Chromium'));
describe('in Firefox', { tags: 'long' }, () => testIn('Firefox'));
