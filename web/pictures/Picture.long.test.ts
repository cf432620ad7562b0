import { expect, it } from 'vitest';
import { button, expectAccessible, visiting } from '../testing/app.ts';

const visit = visiting();

it('a picture of traces takes the student’s answer, and the keyboard moves it', async () => {
  const page = await visit('#/lesson/real-traces/jitter');
  const figure = page.locator('.picture');
  const answer = page.locator('fieldset[name=task] input');
  await page.getByRole('radio').first().check();
  await answer.fill('30');
  await button(page, 'Check').click();
  await figure.getByText('up to 30 cycles late, as on your bench').waitFor();
  await answer.fill('23');
  await figure.getByText('up to 23 cycles late, as on your bench').waitFor();
  await answer.fill('100');
  await figure.getByText('The trigger is up to 50 cycles late.').waitFor();
  await figure.getByRole('slider', { name: 'Slide into line' }).press('End');
  await figure.getByText('The traces are in line.').waitFor();
  await expectAccessible(page);
});

it('a paper’s page loads its own picture, and no other', async () => {
  const page = await visit('#/papers/mac/idea', { viewport: { width: 390, height: 720 } });
  await button(page, 'Next call').click();
  await page.getByText('33 + 9 = 42, the key.').waitFor();
  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(loaded.join().match(/WalkingShares|GarbledGate|TwoPiles/g)).toEqual(['WalkingShares']);
  await expectAccessible(page);
});
