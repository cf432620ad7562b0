import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { encode } from 'uqr';
import { encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { button, expectAccessible, runToEnd, side, visiting } from '../testing/app.ts';

const visit = visiting();
const PROJECTOR = { viewport: { width: 1024, height: 768 } };
const typeSize = (page) =>
  page.evaluate(() => parseFloat(getComputedStyle(document.documentElement).fontSize));

it('a playlist is made from two lessons, and presented with a clicker', { tags: 'long' }, async () => {
  const page = await visit('#/teach/playlist', PROJECTOR);
  for (const item of ['dpa-and-cpa.model', 'reading-a-trace.one-round']) {
    await page.getByLabel('Lesson', { exact: true }).selectOption(item.split('.')[0]);
    await page.getByLabel('Add a step').selectOption(item);
  }
  await page.getByRole('link', { name: 'Present', exact: true }).click();
  await page.getByRole('heading', { name: 'Write the model' }).waitFor();
  expect([await typeSize(page), await page.locator('.key').count()]).toEqual([expect.closeTo(19.2, 1), 0]);

  await page.keyboard.press('PageDown');
  await page.locator('[data-verdict=true]').waitFor();
  for (const count of [16, 0]) {
    await page.keyboard.press('k');
    await expect.poll(() => page.locator('.key [data-right=true]').count()).toBe(count);
  }
  await expectAccessible(page);

  await page.keyboard.press('.');
  await page.locator('[data-cover=blank]').waitFor();
  for (const key of ['PageDown', 'PageDown']) await page.keyboard.press(key);
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(300);
  for (const key of ['ArrowRight', 'PageDown']) await page.keyboard.press(key);
  await page.getByText('2 of 2').waitFor();
  await page.locator('[data-verdict=true]').waitFor();
  await page.getByRole('link', { name: 'Leave' }).click();
  await page.getByText('Lesson 1: Inside a round').waitFor();
  expect(await typeSize(page)).toBe(16);
});

it('a playlist outlasts its own link and a reload, and every removal can be undone', async () => {
  const page = await visit('#/teach/playlist');
  const slides = page.getByRole('list', { name: 'Slides' }).getByRole('listitem');
  await page.getByLabel('Add a step').press('ArrowDown');
  expect(await slides.count()).toBe(0);
  await button(page, 'Add').click();
  await page.getByLabel('Or paste a link').fill(page.url().replace(/#.*/, '#/playground'));
  await page.keyboard.press('Enter');
  await slides.getByText('aes/plain beside aes/masked').waitFor();
  const made = await slides.allTextContents();

  await page.getByRole('link', { name: 'Playlists' }).click();
  await page.reload();
  for (let removed = 0; removed < 2; removed++) await button(slides.first(), 'Remove').click();
  await button(page, 'Undo').dblclick();
  expect([made.length, await slides.allTextContents()]).toEqual([2, made]);
});

it(
  'a projector shows both devices and all options, and keeps its slide over a reload',
  { tags: 'long' },
  async () => {
    const page = await visit(
      '#/present/v1/safe-errors.victim,masking-hiding-and-tvla.masking,saved.0',
      PROJECTOR,
    );
    await page.getByText('Strike each turn once').waitFor();
    await page.getByText('65,536').waitFor();
    for (const name of ['Answer', 'Next slide', 'Answer']) await button(page, name).click();
    await page.reload();
    await page.locator('[data-verdict=true]').waitFor();
    const { y, height } = await side(page, 2).getByText('Not broken.').boundingBox();
    expect(y + height).toBeLessThan((await page.getByRole('navigation', { name: 'Slides' }).boundingBox()).y);

    await side(page, 1).locator('.key button').nth(3).click();
    await page.keyboard.press('ArrowRight');
    await page.getByText('That run is not saved').waitFor();
    await page.keyboard.press('q');
    await page.getByText('no experiment to share').waitFor();
  },
);

it('the QR code is of the experiment’s link, and one that cannot fit says so', { tags: 'long' }, async () => {
  const [short, long] = [
    DEFAULT_SETUP,
    { ...DEFAULT_SETUP, prediction: `input ^ guess // ${'x'.repeat(3000)}` },
  ].map(encodeSetup);
  const page = await visit(`#/present/v1/link.${short},link.${long}`);
  await page.locator('.bench').waitFor();
  await page.keyboard.press('q');
  const { data } = encode(new URL(`#/playground/${short}`, page.url()).href, { border: 4 });
  const drawn = [...(await page.locator('.qr path').getAttribute('d')).matchAll(/M(\d+) (\d+)/g)];
  expect([drawn.every(([, x, y]) => data[y][x]), drawn.length]).toEqual([
    true,
    data.flat().filter(Boolean).length,
  ]);
  for (const key of ['Escape', 'PageDown', 'PageDown', 'q']) await page.keyboard.press(key);
  await page.getByText('over the 3 KB').waitFor();
});

it('a finished run is saved, and shown after a reload, labelled as saved', { tags: 'long' }, async () => {
  const page = await visit(
    `#/playground/${encodeSetup({ ...DEFAULT_SETUP, analysis: 'tvla', traces: 300 })}`,
  );
  await runToEnd(page);
  const verdicts = await page.locator('.verdict').allTextContents();
  await button(page, 'Save the finished run').click();
  await page.getByRole('link', { name: 'Saved. Show it' }).click();
  await page.reload();
  await page.getByText('It is not being measured now').waitFor();
  expect([await page.locator('.verdict').allTextContents(), page.workers().length]).toEqual([verdicts, 0]);
});

it('a saved run of version 1 is drawn', async () => {
  const page = await visit('#/teach/runs');
  await page.locator('input[type=file]').setInputFiles('lab/testing/saved-run-v1.json');
  await page.getByRole('link', { name: /Leakage test/ }).click();
  const { explanation } = JSON.parse(
    readFileSync('lab/testing/saved-run-v1.json', 'utf8'),
  ).sides[0].frames.at(-1);
  await page.getByText(explanation).waitFor();
  expect(await page.getByText('A saved run,').count()).toBe(1);
});

it('the device check passes here, and says what blocked storage means', { tags: 'long' }, async () => {
  const page = await visit('#/teach/check', { viewport: { width: 390, height: 844 } });
  await page.getByText('This device is ready.').waitFor();
  expect(await page.getByRole('cell', { name: /needs its server/ }).count()).toBe(1);
  expect(await page.getByRole('row', { name: /C compiler.*cannot be kept here/ }).count()).toBe(1);
  await expectAccessible(page);
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
  });
  await page.reload();
  await page.getByRole('cell', { name: /does not let LeakLab use its storage/ }).waitFor();
});
