import { expect, it } from 'vitest';
import { button, expectAccessible, visiting } from '../testing/app.ts';

const visit = visiting();

it(
  'a part ends with a recap, which gives only hints until its device is broken',
  { tags: 'long' },
  async () => {
    const page = await visit('#/lesson/second-order-and-templates/end');
    await page.getByRole('link', { name: 'Recap of this part' }).click();
    const attack = page.getByRole('combobox', { name: 'Attack', exact: true });
    const why = page.getByRole('heading', { name: 'Why it broke' });
    await attack.selectOption('cpa');
    await button(page, 'Attack').click();
    await page.getByText('Not solved.').waitFor();
    await button(page, 'Hint').click();
    await page.getByText('Hint 1.').waitFor();
    expect(await why.count()).toBe(0);

    await attack.selectOption('cpa-second-order');
    await button(page, 'Attack').click();
    await why.waitFor();
    await expectAccessible(page);
    await page.getByRole('link', { name: 'Next part' }).click();
    await page.getByRole('heading', { name: 'A first glitch' }).waitFor();
    await page.getByRole('link', { name: 'Begin', exact: true }).waitFor();
    await page.reload();
    await page.goBack();
    await why.waitFor();
  },
);
