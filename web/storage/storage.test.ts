import { randomBytes } from 'node:crypto';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { servePage } from '../sandbox/testing/site.ts';
import { launchChromium } from '../testing/browser.ts';

// Users hold records like these. They must open, whole, in every release.
const ENTRY_V1 = {
  id: 'first',
  savedAt: 1_700_000_000_000,
  title: 'Plain <b>AES</b>',
  note: 'σ = 2\nsecond line',
  setup: {
    version: 1,
    devices: [{ name: 'aes/plain', switches: {} }],
    cpu: 'm0',
    key: null,
    input: null,
    model: 'weight',
    noise: 2,
    jitter: null,
    window: '0:90',
    traces: 50,
    seed: 7,
    analysis: 'cpa',
    options: { hypothesis: 'weight' },
    prediction: 'weight(input ^ guess)',
  },
  results: [
    {
      label: 'Plain',
      outcome: 'Broken',
      traces: 50,
      curve: { traces: [9, 50], values: [NaN, 1], name: 'Rank' },
    },
    { label: 'Masked', outcome: 'Held', traces: 50, curve: null },
  ],
};
const PROGRESS_V1 = {
  lesson: 'reading-a-trace',
  seed: 12,
  current: 'rounds',
  steps: {
    look: { prediction: 1, answer: { marks: [3, 4] }, hints: 1, attempts: 2, passed: true },
    rounds: { hints: 0, attempts: 1, passed: false },
  },
};

let browser, site, context, page;
beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), servePage('web/storage/testing/page.html')]);
});
afterAll(() => Promise.all([browser.close(), site.stop()]));
beforeEach(async () => {
  context = await browser.newContext();
  page = await openTab();
});
afterEach(() => context.close());

async function openTab() {
  const tab = await context.newPage();
  await tab.goto(site.address);
  return tab;
}

const callIn = (tab, ...call) => tab.evaluate(([name, ...args]) => window.storage[name](...args), call);
const call = (...args) => callIn(page, ...args);
const passed = { hints: 0, attempts: 1, passed: true };

describe('the notebook', () => {
  it('keeps what is saved, changed and deleted through a reload, newest first', async () => {
    const second = await call('newEntryId');
    const third = await call('newEntryId');
    const later = { ...ENTRY_V1, id: second, savedAt: ENTRY_V1.savedAt + 1 };
    for (const entry of [ENTRY_V1, later, { ...later, id: third }, { ...later, note: 'changed' }])
      await call('saveEntry', entry);
    await call('deleteEntry', third);
    await page.reload();
    expect(await call('listEntries')).toEqual([{ ...later, note: 'changed' }, ENTRY_V1]);
  });

  it('lists what it can read, and reports the rest', async () => {
    await call('raw', 1, 'put', 'notebook', { version: 1, value: ENTRY_V1 }, 'first');
    await call('raw', 1, 'put', 'notebook', { version: 1, value: { ...ENTRY_V1, setup: 7 } }, 'hurt');
    await call('raw', 1, 'put', 'notebook', { version: 3 }, 'newer');
    expect(await call('withReports', 'listEntries')).toEqual({
      values: [ENTRY_V1],
      reports: [expect.stringMatching(/damaged/), expect.stringMatching(/newer LeakLab/)],
    });
    expect(await call('raw', 1, 'count', 'notebook')).toBe(3);
  });
});

describe('progress', () => {
  it('survives a reload, until it is cleared', async () => {
    const other = { ...PROGRESS_V1, lesson: 'pin' };
    await call('saveProgress', PROGRESS_V1);
    await call('saveProgress', other);
    await page.reload();
    expect(await call('loadProgress', PROGRESS_V1.lesson)).toMatchObject(PROGRESS_V1);
    await call('clearProgress', PROGRESS_V1.lesson);
    expect(await call('loadProgress', PROGRESS_V1.lesson)).toBeUndefined();
    expect(await call('loadAllProgress')).toMatchObject([other]);
  });

  it('opens from version 1, even in a database that a newer release has upgraded', async () => {
    await call('raw', 5, 'put', 'progress', { version: 1, value: PROGRESS_V1 }, PROGRESS_V1.lesson);
    expect(await call('loadProgress', PROGRESS_V1.lesson)).toEqual(PROGRESS_V1);
  });

  it('keeps a passed step, and its answer, when a stale tab saves', async () => {
    await call('saveProgress', PROGRESS_V1);
    const steps = { look: { answer: 'wrong', hints: 3, attempts: 1, passed: false }, rounds: passed };
    expect(
      await callIn(await openTab(), 'saveProgress', { ...PROGRESS_V1, current: 'look', steps }),
    ).toMatchObject({
      ...PROGRESS_V1,
      current: 'look',
      steps: { look: { ...PROGRESS_V1.steps.look, hints: 3 }, rounds: passed },
    });
  });

  it('loses nothing when two tabs save at once', async () => {
    const tabs = [page, await openTab()];
    const steps = Array.from({ length: 20 }, (_, index) => `step-${index}`);
    await Promise.all(
      steps.map((step, index) =>
        callIn(tabs[index % 2], 'saveProgress', { ...PROGRESS_V1, steps: { [step]: passed } }),
      ),
    );
    const saved = await call('loadProgress', PROGRESS_V1.lesson);
    expect(saved.steps).toMatchObject(Object.fromEntries(steps.map((step) => [step, passed])));
  });

  it('from a newer release is reported, and neither replaced nor cleared', async () => {
    const { lesson } = PROGRESS_V1;
    const newer = { version: 3, value: 'something new' };
    await call('raw', 1, 'put', 'progress', newer, lesson);
    for (const action of [
      ['loadProgress', lesson],
      ['saveProgress', PROGRESS_V1],
      ['clearProgress', lesson],
    ])
      await expect(call(...action)).rejects.toThrow(/UserError: .*reading-a-trace.* newer LeakLab/);
    expect(await call('withReports', 'loadAllProgress')).toEqual({
      values: [],
      reports: [expect.stringMatching(/newer LeakLab/)],
    });
    expect(await call('raw', 1, 'get', 'progress', lesson)).toEqual(newer);
  });
});

describe('storage that fails', () => {
  it('is explained when it is blocked', async () => {
    await page.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException('Access is denied.', 'SecurityError');
      };
    });
    await page.reload();
    for (const action of [['listEntries'], ['saveEntry', ENTRY_V1], ['saveProgress', PROGRESS_V1]])
      await expect(call(...action)).rejects.toThrow(/UserError: .*does not let LeakLab use its storage/);
  });

  it('is explained when it is full, and keeps what it had', async () => {
    const session = await context.newCDPSession(page);
    const { origin } = new URL(site.address);
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 200_000 });
    await call('saveEntry', ENTRY_V1);
    const note = randomBytes(500_000).toString('base64');
    await expect(call('saveEntry', { ...ENTRY_V1, note })).rejects.toThrow(/UserError: .*storage is full/);
    expect(await call('listEntries')).toEqual([ENTRY_V1]);
  });
});
