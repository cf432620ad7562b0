import { expect, it } from 'vitest';
import { constantTime } from '../../lessons/02-a-pin-digit-by-digit/writing.ts';
import { button, expectAccessible, visiting } from '../testing/app.ts';

const visit = visiting();
const LOCK = '#/lesson/a-pin-digit-by-digit/defence';
const editor = (page) => page.getByRole('textbox', { name: 'Your C' });
const verdict = (page) => page.locator('[data-verdict]');

/** The course reads progress after the lesson's last write. A new tab has nothing of the old one's but that. */
async function inNewTab(page) {
  const address = page.url();
  await page.goto(address.replace(/#.*/, '#/'));
  await page.locator('.stop').first().waitFor();
  const tab = await page.context().newPage();
  await page.close();
  await tab.goto(address);
  await editor(tab).waitFor();
  return tab;
}

async function checked(page, code) {
  await editor(page).fill(code);
  await editor(page).press('Control+Enter');
  await verdict(page).waitFor();
  return verdict(page).textContent();
}

it('no button and no closed tab loses a draft, and until Check nothing fetches the compiler', async () => {
  let page = await visit('licence.txt');
  const fetched = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  await page.goto(new URL(LOCK, new URL('.', page.url())).href);
  await editor(page).fill('int first;');
  await button(page, 'Start again').click();
  await editor(page).fill('int second;');
  for (const count of [1, 2, 3]) {
    await button(page, 'Hint').click();
    await page.getByText(`Hint ${count}.`).waitFor();
  }
  await button(page, 'Show me').click();
  await editor(page).getByText('differences').first().waitFor();
  await expectAccessible(page);

  page = await inNewTab(page);
  for (const draft of ['int second;', 'int first;', 'int second;']) {
    await button(page, 'Put my earlier code back').click();
    await expect.poll(() => editor(page).textContent()).toBe(draft);
  }
  expect(fetched.filter((url) => /clang|llvm|compiler/i.test(url))).toEqual([]);
});

it('marks the line that leaks, passes a mend, and keeps the code that passed', { tags: 'long' }, async () => {
  let page = await visit(LOCK);
  expect(await checked(page, constantTime.task.start)).toContain('lock.c, line 6');
  await page.locator('.c-editor').getByText('A branch here depends on').waitFor();
  await page.getByRole('region', { name: /^Yours/ }).waitFor();
  await expectAccessible(page);

  await editor(page).fill('int half_done');
  expect(await verdict(page).count()).toBe(0);
  expect(await checked(page, constantTime.solution)).toContain('Yes.');
  await editor(page).fill('int later;');

  page = await inNewTab(page);
  expect(await editor(page).textContent()).toBe('int later;');
  await button(page, 'Put back the code that passed').click();
  await editor(page).getByText('differences').first().waitFor();
  await page.getByRole('link', { name: 'Continue' }).waitFor();
});

it(
  'code that never ends, or cannot be compiled, ends in a message and is kept',
  { tags: 'long' },
  async () => {
    const page = await visit(LOCK);
    const doublings = Array.from({ length: 40 }, (_, level) => `#define A${level + 1} A${level} A${level}`);
    for (const [code, words] of [
      [['#define A0 1,', ...doublings, 'int bomb[] = {A40};'].join('\n'), 'does not compile'],
      ['int renamed(void) { return 0; }', 'pins_match'],
      ['int pins_match(void) { for (volatile int i = 0;;) i++; }', 'does not return'],
    ])
      expect(await checked(page, code)).toContain(words);
    expect(await editor(await inNewTab(page)).textContent()).toContain('for (volatile');
  },
);

it('shows what the optimiser made of a mask', { tags: 'long' }, async () => {
  const page = await visit('#/lesson/test-your-firmware/mend');
  await button(page, 'Check').click();
  expect(await page.locator('.instructions [data-blamed=true]').textContent()).toMatch(
    /b(hi|ls|lo|hs|cc|cs) /,
  );
});

it.each([
  ['defence', 'return 0', 'differences |='],
  ['stopwatch', 'Which digit is right?', 'while (known'],
])(
  'the slide of %s shows the start, and then the solution with its verdict',
  { tags: 'long' },
  async (id, start, solution) => {
    const page = await visit(`#/present/v1/a-pin-digit-by-digit.${id}`, {
      viewport: { width: 1024, height: 768 },
    });
    const code = page.locator('.slide-code');
    expect(await code.textContent()).toContain(start);
    await page.keyboard.press('PageDown');
    await page.locator('[data-verdict=true]').waitFor();
    expect(await code.textContent()).toContain(solution);
    await expectAccessible(page);
  },
);
