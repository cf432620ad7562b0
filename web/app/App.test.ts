import { describe, expect, it } from 'vitest';
import { button, expectAccessible, visiting } from '../testing/app.ts';

const visit = visiting();

/** Each with something that shows once it is ready. Other tests check the screens as they are used. */
const SCREENS = [
  ['#/', '[data-live]'],
  ['#/playground', '.experiment'],
  ['#/course', '.stop'],
  ['#/lesson/masking-hiding-and-tvla/start', '.picture'],
  ['#/lesson/dpa-and-cpa/distance', '.cm-editor'],
  ['#/reference', '.glossary'],
  ['#/reference/aes', 'article h2'],
  ['#/reference/correlation', '.katex'],
  ['#/reference/why-did-my-attack-fail', 'article table'],
  ['#/papers/curve448', '.beside [data-kind]'],
  ['#/papers/mac/attacks', '.cells'],
  ['#/own/firmware', '.welcome'],
  ['#/teach', 'article table'],
  ['#/nowhere', 'text=no such page'],
];

describe.each([
  ['light', 390, 844, []],
  ['dark', 1024, 768, ['long']],
])('in the %s theme at %i x %i', (colorScheme, width, height, tags) => {
  it.each(SCREENS)('%s fits, and has no serious fault that axe finds', { tags }, async (hash, ready) => {
    const page = await visit(hash, { colorScheme, viewport: { width, height } });
    await page.locator(ready).first().waitFor();
    await expectAccessible(page);
  });
});

it('has a menu that works from the keyboard, and closes when it is left', async () => {
  const page = await visit('#/reference', { viewport: { width: 390, height: 720 } });
  const play = button(page, 'Play');
  await play.press('Enter');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  expect(await play.getAttribute('aria-expanded')).toBe('false');

  await play.click();
  await button(page, 'Learn').click();
  expect(await page.locator('[aria-expanded=true]').allTextContents()).toEqual(['Learn']);
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await page.getByRole('heading', { name: 'The five papers' }).waitFor();
  expect(await page.locator('[aria-expanded=true]').count()).toBe(0);
});
