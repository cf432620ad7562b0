import { expect, it } from 'vitest';
import { encodeSetup } from '../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { button, keyShown, runToEnd, settled, side, visiting } from '../testing/app.ts';

const visit = visiting();
const mode = (page) => page.getByRole('switch', { name: '256 MiB mode' });
const playground = (name, settings) =>
  `#/playground/${encodeSetup({ ...DEFAULT_SETUP, devices: [{ name, switches: {} }], analysis: 'cpa', seed: 5, ...settings })}`;

/** As a tablet may: the workers end without a word, and then the page is shown again. */
async function sleepAndWake(page) {
  for (const worker of page.workers())
    await Promise.all([worker.waitForEvent('close'), worker.evaluate(() => void setTimeout(close))]);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
}

it('a run that loses its workers in a sleep ends as one that does not', async () => {
  const page = await visit(playground('aes/masked', { traces: 3000 }));
  const result = async () => [await keyShown(page, 1), await side(page, 1).locator('.verdict').textContent()];
  await runToEnd(page);
  const undisturbed = await result();
  await button(page, 'Reset').click();
  await button(page, 'Step').click();
  await settled(page, 'idle');
  await sleepAndWake(page);
  await runToEnd(page);
  expect(await result()).toEqual(undisturbed);
});

it('the scope’s debugger works after a sleep', async () => {
  const page = await visit('#/lesson/reading-a-trace/rounds');
  await page.locator('.scope[data-status=done]').waitFor();
  await page.evaluate(() => (location.hash = document.querySelector('a[href^="#/playground/"]').hash));
  await page.locator('.step').waitFor({ state: 'detached' });
  await page.locator('.scope[data-status=done]').waitFor();
  await sleepAndWake(page);
  await page.getByRole('slider', { name: /cursor/ }).press('End');
  await page
    .locator('.scope')
    .getByText(/^(pop|bx)/)
    .first()
    .waitFor();
});

it('a tablet starts in the 256 MiB mode, which names itself in a refusal and can be left for good', async () => {
  const wide = playground('aes/masked', { window: '0:9000', traces: 2 });
  expect(await mode(await visit('#/reference')).isChecked()).toBe(false);
  const page = await visit(wide, { hasTouch: true, isMobile: true });
  await page.getByRole('alert').getByText('its limit in the 256 MiB mode').waitFor();
  await mode(page).tap();
  await page.reload();
  await runToEnd(page);
  expect([await mode(page).isChecked(), await page.getByRole('alert').count()]).toEqual([false, 0]);
});
