import { expect, it } from 'vitest';
import { encodeSetup } from '../../../lab/core/link.ts';
import { DEFAULT_SETUP } from '../../../lab/core/setup.ts';
import { button, expectAccessible, runToEnd, visiting } from '../../testing/app.ts';

const visit = visiting();

it('shows a label that was tampered with spoiling its wires, on a phone', { tags: 'long' }, async () => {
  const setup = {
    ...DEFAULT_SETUP,
    devices: [{ name: 'otp/comparator', switches: {} }],
    analysis: 'garbling',
    options: { tamper: 'label' },
  };
  const page = await visit(`#/playground/${encodeSetup(setup)}`, { viewport: { width: 360, height: 740 } });
  await button(page, 'Step').click();
  await page.getByText('Step 1 of').waitFor();
  expect(await page.locator('.wires tbody tr').count()).toBe(8);
  expect(await page.locator('.wires .receiver .chip').count()).toBe(0);
  await runToEnd(page);
  expect(await page.locator('.narration').textContent()).toContain('the evaluation fails');
  expect(await page.locator('.node[data-state=spoilt]').first().textContent()).toBe('x0');
  expect(await page.locator('.wires tbody tr').last().textContent()).toMatch(/fails$/);
  await expectAccessible(page);
});
