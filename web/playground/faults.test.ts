import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { decodeSetup, encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { button, expectAccessible, runToEnd, side, unfold, visiting } from '../testing/app.ts';

const visit = visiting();
const linkTo = (names, changes) =>
  `#/playground/${encodeSetup({ ...DEFAULT_SETUP, devices: names.map((name) => ({ name, switches: {} })), ...changes })}`;
const setupOf = (page) => decodeSetup(page.url().split('/').at(-1));
const eventually = (read) => expect.poll(read, { timeout: 120_000 });
const group = (page, name) => page.getByRole('group', { name });
const runs = (page) => group(page, 'The faulted run beside the clean one');

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

/** What the page's own commands give on the command line. */
async function commandResults(page) {
  const commands = await page.getByRole('textbox', { name: 'The same on the command line' }).inputValue();
  return commands
    .replaceAll('leaklab', 'node dist/node/leaklab.js')
    .replace(' --out trace.npy', '')
    .split('\n')
    .map((line) => JSON.parse(execFileSync('sh', ['-c', `${line} --workers 1 --json`])));
}

/** The point over a cycle while all are in sight, some pixels above the foot of the screen. */
async function pointOver(screen, cycle, rise) {
  await screen.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await screen.boundingBox();
  const cycles = Number(await screen.getAttribute('aria-valuemax')) + 1;
  return [x + 46 + ((cycle + 0.5) / cycles) * (width - 58), y + height - rise];
}

it(
  'maps two devices as the command does, and leads from a mark to the debugger and back',
  { tags: 'long' },
  async () => {
    const page = await visit(linkTo(['pin/early-exit', 'pin/constant-time'], { analysis: 'sweep' }));
    await runToEnd(page);
    const results = await commandResults(page);
    for (const [index, { counts }] of results.entries()) {
      const words = Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`);
      await side(page, index + 1)
        .getByText(words.join(', '))
        .waitFor();
    }

    const map = side(page, 2);
    const tries = results[1].results;
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      map.getByRole('button', { name: 'as CSV' }).click(),
    ]);
    const { data } = Papa.parse(readFileSync(await download.path(), 'utf8'), { header: true });
    expect(data.map((row) => [row.Faults, row.Outcome])).toEqual(
      tries.map(({ faults, outcome }) => [faults[0], outcome]),
    );

    // A click in a lane takes the nearest mark of that lane, however near those of others are.
    const screen = map.getByRole('slider', { name: 'cursor' });
    const chosen = group(map, 'The chosen try');
    const missed = tries.find(({ outcome }) => outcome === 'missed');
    await page.mouse.click(...(await pointOver(screen, missed.cycle - 5, 166)));
    await eventually(() => chosen.innerText()).toContain('i < PIN_LENGTH');
    expect(await chosen.innerText()).toMatch(
      new RegExp(`Missed.*${missed.faults[0]}.*Output\\s+${missed.output}`, 's'),
    );
    await page.keyboard.press('ArrowLeft');
    await eventually(() => screen.getAttribute('aria-valuetext')).toContain(
      `skip@i:${missed.instruction - 1},`,
    );
    await map.getByLabel('Go through').selectOption('missed');
    await button(map, 'Next try').click();
    await expectAccessible(page);

    await button(map, 'Open it in the debugger').click();
    await eventually(() => runs(page).innerText()).toMatch(
      new RegExp(`Missed.*faulted\\s+${missed.output}`, 's'),
    );
    expect(setupOf(page)).toMatchObject({ devices: [{ name: 'pin/constant-time' }], faults: missed.faults });
    await page.goBack();
    await group(page, 'Fault map of Early-exit PIN check').waitFor();
  },
);

it(
  'finds the tries that open the lock, and repeats one that an imprecise glitcher landed',
  { tags: 'long' },
  async () => {
    const settings = { analysis: 'sweep', options: { kind: 'flip:r0:3' }, faultJitter: 3, traces: 400 };
    const page = await visit(linkTo(['pin/constant-time'], settings));
    await runToEnd(page);
    const [{ breaches, results }] = await commandResults(page);
    await page.getByText(`Tries that opened the lock: ${breaches}.`).waitFor();
    await page.getByLabel('Go through').selectOption('breach');
    await button(page, 'Next try').click();
    await button(page, 'Open it in the debugger').click();
    await runs(page).getByText('It opened the lock.').waitFor();
    const { faults, faultJitter } = setupOf(page);
    const instruction = Math.min(...results.filter(({ breach }) => breach).map((each) => each.instruction));
    expect([faults, faultJitter]).toEqual([[`flip:r0:3@i:${instruction}`], undefined]);
  },
);

it('aims by pointer and by keyboard, and compares the runs', { tags: 'long' }, async () => {
  const page = await visit(linkTo(['aes/plain'], { analysis: 'trace', window: '5000:5200' }));
  const screen = page.getByRole('slider', { name: 'cursor' });
  const faults = () => eventually(() => setupOf(page).faults);
  await page.mouse.click(...(await pointOver(screen, 50, 100)));
  await button(page, 'Strike here').click();
  await faults().toEqual(['skip@c:5050']);

  await runs(page).waitFor();
  await page.mouse.move(...(await pointOver(screen, 51, 222)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOver(screen, 150, 222)), { steps: 3 });
  await page.mouse.up();
  await faults().toEqual(['skip@c:5150']);

  await page.getByLabel('Fault', { exact: true }).selectOption('flip');
  await type(page, 'Place', 'r11');
  await type(page, 'Bit', '40');
  await screen.press('Home');
  await screen.press('Enter');
  expect(await page.getByRole('alert').textContent()).toContain('bit must be from 0 to 31');
  await type(page, 'Bit', '4');
  await screen.press('ArrowRight');
  await screen.press('Enter');
  await faults().toEqual(['skip@c:5150', 'flip:r11:4@c:5001']);

  const strike = runs(page).getByRole('listitem').filter({ hasText: 'flip:r11:4' });
  const [, before, after] = /0x(\w+) became 0x(\w+)/.exec(await strike.innerText());
  await strike.getByRole('button').click();
  await page.getByText('Struck by flip:r11:4').waitFor();
  expect(await page.locator('.scope-differences dl').textContent()).toBe(`r11${after}, not ${before}`);
  const [{ output }] = await commandResults(page);
  expect(
    await runs(page)
      .getByRole('row', { name: /^faulted/ })
      .textContent(),
  ).toContain(output ?? 'none');

  await button(page, 'Take off skip@c:5150').click();
  await faults().toEqual(['flip:r11:4@c:5001']);
});

it(
  'on a phone: aims by touch, refuses bad faults in words, and keeps good ones in the notebook',
  { tags: 'long' },
  async () => {
    const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, colorScheme: 'dark' };
    const page = await visit(linkTo(['pin/constant-time'], { analysis: 'trace' }), phone);
    const screen = page.getByRole('slider', { name: 'cursor' });
    await page.touchscreen.tap(...(await pointOver(screen, 30, 100)));
    await button(page, 'Strike here').tap();
    await runs(page).waitFor();
    expect(setupOf(page).faults).toEqual(['skip@c:30']);
    await expectAccessible(page);

    await unfold(page);
    for (const [list, words] of [
      ['skip@i:3 skip@i:9000', 'skip@i:9000 is outside the run'],
      ['zero:nowhere@i:3', 'cannot strike "nowhere"'],
      ['skip', 'must end in @i:N'],
    ]) {
      await type(page, 'Faults in every call', list);
      await page.getByRole('alert').filter({ hasText: words }).waitFor();
    }
    await type(page, 'Faults in every call', 'Skip @ i:3;  flip:flags:Z@c:40,');
    await type(page, 'Timing error (±)', '2');
    await type(page, 'Share that lands', '0');
    await page.getByText('2 of 2 faults did not land').waitFor();

    const link = page.url();
    await button(page, 'Pin this run').click();
    await type(page, 'Faults in every call', '');
    await type(page, 'Timing error (±)', '');
    await page.reload();
    await button(page, 'Open').click();
    await eventually(() => page.url()).toBe(link);
  },
);

it('takes any number in a switch’s range, and names the range for another', async () => {
  const page = await visit(linkTo(['x25519/checked'], { analysis: 'trace', window: '0:100' }));
  await unfold(page);
  await page.getByLabel('Check the point').selectOption({ label: 'a number…' });
  await type(page, 'That number, from 0 to 512', '513');
  expect(await page.getByRole('alert').textContent()).toContain('from 0 to 512, or ends, or random');
  await type(page, 'That number, from 0 to 512', '7');
  await page.getByRole('heading', { name: 'verified every 7 steps' }).waitFor();
  expect(setupOf(page).devices[0].switches).toEqual({ verifyEvery: '7' });
});
