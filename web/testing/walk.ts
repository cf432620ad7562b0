// A user who goes about the playground, a lesson and Your files at random. After each move, all that
// was typed must be there, and a result on the screen must be that of the settings beside it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect } from 'vitest';
import { workspace } from '../../cli/testing/command.ts';
import { encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { button, keyShown, settled } from './app.ts';

const KEYS = { 'a.npz': '8f1e2d3c4b5a69788796a5b4c3d2e1f0', 'b.npz': '00112233445566778899aabbccddeeff' };
const SETUP = { ...DEFAULT_SETUP, devices: [{ name: 'aes/plain', switches: {} }], noise: 1, traces: 200 };
const RIGHT = 'weight(sbox(input ^ guess))';
const WRONG = 'weight((input * guess) & 255)';

const poll = (read) => expect.poll(read, { timeout: 20_000 });
const isThere = async (locator) => (await locator.count()) > 0;
const give = (page, files) => page.locator('input[type=file]').first().setInputFiles(files);
const goTo = (page, hash) => page.evaluate((address) => (location.hash = address), hash);
const hasFinished = (page) => isThere(page.locator('.transport[data-state=finished]'));

async function type(field, text) {
  await field.fill(text);
  await field.press('Enter');
}

async function start(page) {
  if (await isThere(page.locator('.transport[data-state=idle]')))
    await page.locator('.transport-run').click({ force: true });
}

async function run(page) {
  if (!(await isThere(page.locator('.transport')))) return;
  await start(page);
  await settled(page, 'finished');
}

function playground(page, pick) {
  const editor = page.getByRole('textbox', { name: 'Your prediction' });
  const own = page.getByLabel('Your own prediction');
  const noise = page.getByLabel('Noise (leaked bits)');
  const resume = page.getByRole('link', { name: 'Back to your set-up' });
  const codes = new Set();
  const notes = [];
  let count = 0;
  const notesShown = () =>
    page.getByLabel('Note', { exact: true }).evaluateAll((all) => all.map((each) => each.value));

  async function choose(analysis) {
    await page.getByLabel('Attack or test').selectOption(analysis);
    await type(page.getByLabel('Traces', { exact: true }), String(SETUP.traces));
  }

  async function typeCode() {
    await choose('cpa');
    await own.check();
    const code = `${pick([RIGHT, WRONG])} // ${++count}`;
    codes.delete(await editor.innerText());
    await editor.fill(code);
    codes.add(code);
  }
  return {
    hash: '#/playground',
    ready: page.getByLabel('Attack or test').or(resume),
    /** The bare address is the gallery's. */
    async enter() {
      if (await isThere(resume)) await resume.click();
      await noise.waitFor();
    },
    moves: {
      typeCode,
      async typeCodeAndRun() {
        await typeCode();
        await editor.press('Control+Enter');
        await settled(page, 'finished');
      },
      run: () => run(page),
      setNoise: () => type(noise, pick(['0', '0.5', '1'])),
      chooseAttack: () => choose(pick(['snr', 'cpa-last-round'])),
      pasteLink: () =>
        goTo(
          page,
          `#/playground/${encodeSetup({ ...SETUP, prediction: `${pick([RIGHT, WRONG])} // ${++count}` })}`,
        ),
      async pinAndNote() {
        await button(page, 'Pin this run').dblclick();
        notes.unshift(`note ${++count}`);
        await page.getByLabel('Note', { exact: true }).first().fill(notes[0]);
      },
      async openEntry() {
        if (notes.length > 0) await button(page, 'Open').last().dblclick();
      },
      async deleteAndUndo() {
        if (notes.length === 0) return;
        await button(page, 'Delete').first().dblclick();
        await poll(notesShown).toEqual(notes.slice(1));
        await button(page, 'Undo the deletion').dblclick();
      },
    },
    async check() {
      await poll(notesShown).toEqual(notes);
      await poll(async () =>
        (await page.locator('.side-head').innerText()).includes(`noise ${await noise.inputValue()}`),
      ).toBe(true);
      if (!(await isThere(own)) || !(await own.isChecked())) return;
      const code = await editor.innerText();
      const earlier = await page
        .getByRole('list', { name: 'Earlier code' })
        .locator('code')
        .allTextContents();
      expect([code, ...earlier]).toEqual(expect.arrayContaining([...codes]));
      if (await hasFinished(page))
        expect(await page.locator('.verdict strong').textContent()).toBe(
          code.startsWith(RIGHT) ? 'Broken.' : 'Not broken.',
        );
    },
  };
}

function lesson(page, pick) {
  const hash = '#/lesson/reading-a-trace/rounds';
  const field = page.locator('fieldset[name=task] input');
  const backups = [];
  let answer = '';

  async function inData(act) {
    await goTo(page, '#/data');
    await act();
    await page.locator('[role=status] .notice').waitFor();
    await goTo(page, hash);
  }
  return {
    hash,
    ready: field,
    moves: {
      answer: () => field.fill((answer = pick(['7', '9', '10', '12']))),
      async check() {
        await page.getByRole('radio').first().check({ force: true });
        await button(page, 'Check').dblclick();
        await page.locator('[data-verdict]').waitFor();
      },
      backUp: () =>
        inData(async () => {
          const [file] = await Promise.all([
            page.waitForEvent('download'),
            button(page, 'Save to a file').click(),
          ]);
          backups.push(readFileSync(await file.path()));
        }),
      async addOlderBackup() {
        if (backups.length === 0) return;
        await inData(async () => {
          await button(page, 'Save to a file').waitFor();
          await give(page, { name: 'old.json', mimeType: 'application/json', buffer: pick(backups) });
        });
      },
    },
    async check() {
      await poll(() => field.inputValue()).toBe(answer);
      const verdicts = await page
        .locator('[data-verdict]')
        .evaluateAll((all) => all.map((each) => each.dataset.verdict));
      expect([[], [String(answer === '10')]]).toContainEqual(verdicts);
    },
  };
}

function traces(page, pick, cwd) {
  const crop = page.getByRole('group', { name: /^Step 1/ });
  const ends = new Map();
  let name;

  return {
    hash: '#/own/traces',
    ready: page.getByRole('heading', { name: /your (own )?traces/i }),
    onReload: () => (name = undefined),
    moves: {
      async open() {
        name = pick(Object.keys(KEYS));
        await give(page, join(cwd, name));
        await page.getByRole('heading', { name }).waitFor();
        await page.getByText('Reading…').waitFor({ state: 'detached' });
      },
      async openUnequalPair() {
        await give(page, [join(cwd, 'traces.npy'), join(cwd, 'inputs.npy')]);
        await page.getByRole('alert').waitFor();
        name = undefined;
      },
      async crop() {
        if (!name) return;
        if (!ends.has(name)) await page.getByLabel('Add a step').selectOption('crop');
        ends.set(name, pick(['1200', '1300', '1400']));
        await type(crop.getByRole('textbox').last(), ends.get(name));
      },
      start: () => start(page),
      run: () => run(page),
    },
    async check() {
      if (!name) return expect(await page.locator('.bench, #saving').count()).toBe(0);
      const end = async () =>
        (await isThere(crop)) ? crop.getByRole('textbox').last().inputValue() : undefined;
      await poll(end).toBe(ends.get(name));
      if (await hasFinished(page)) expect(await keyShown(page, 1)).toBe(KEYS[name]);
    },
  };
}

function firmware(page, pick) {
  const allowed = page.getByLabel('Findings to allow');
  const core = page.getByLabel('Core');
  let typed = '';
  let isOpen = false;

  async function open() {
    if (isOpen) return;
    await give(page, 'build/licence/m4.elf');
    await type(page.getByLabel('Function', { exact: true }), 'licence_draft');
    await allowed.waitFor();
    isOpen = true;
  }
  return {
    hash: '#/own/firmware',
    ready: page.getByRole('heading', { name: /your (own )?firmware/i }),
    moves: {
      open,
      async typeAndStayInTheField() {
        await open();
        await allowed.fill((typed = pick(['one.c:1', 'two.c:2\nthree.c:3'])));
      },
      async chooseCore() {
        await open();
        await core.selectOption(pick(['m3', 'm4']));
      },
    },
    async check() {
      if (!isOpen) return;
      await poll(() => allowed.inputValue()).toBe(typed);
      const name = `Cortex-${((await core.inputValue()) || 'm4').toUpperCase()}`;
      expect(await page.locator('.side-head').innerText()).toContain(name);
    },
  };
}

/** Sets up the files for the tests of one file, and gives the walk. */
export function walking(visit) {
  const { cwd, json, numpy } = workspace();
  beforeAll(() => {
    for (const [name, key] of Object.entries(KEYS))
      json(`capture aes/plain --key ${key} --traces 200 --out ${name}`);
    numpy(
      "f = np.load('a.npz'); np.save('traces.npy', f['traces']); np.save('inputs.npy', f['inputs'][:150])",
    );
  });

  return async function walk(seed, length) {
    const draws = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 8 * length });
    const pick = (choices) => choices[draws.pop() % choices.length];
    const page = await visit(`#/playground/${encodeSetup(SETUP)}`);
    const screens = [playground, lesson, traces, firmware].map((make) => make(page, pick, cwd));
    const anywhere = {
      navigate: () => goTo(page, pick(screens).hash),
      async back() {
        const before = await page.evaluate(
          () => navigation.entries()[navigation.currentEntry.index - 1]?.url,
        );
        if (before && !before.endsWith('#/data')) await page.goBack();
      },
      async reload() {
        await page.reload();
        for (const screen of screens) screen.onReload?.();
      },
    };

    const made = [];
    while (made.length <= length) {
      const screen = screens.find(({ hash }) => page.url().includes(hash));
      try {
        await screen.ready.waitFor();
        await screen.enter?.();
        await screen.check();
        const isStaying = pick([true, true, true, false, false]);
        const name = pick(isStaying ? Object.keys(screen.moves) : ['navigate', 'navigate', 'back', 'reload']);
        made.push(`${screen.hash} ${name}`);
        await (isStaying ? screen.moves : anywhere)[name]();
        await page.evaluate(() => new Promise(requestAnimationFrame));
      } catch (error) {
        throw new Error(`After these moves:\n${made.join('\n')}`, { cause: error });
      }
    }
    return made;
  };
}
