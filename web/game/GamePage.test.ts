import { expect, it } from 'vitest';
import { button, expectAccessible, visiting } from '../testing/app.ts';

const visit = visiting();

async function begin(scheme, lambda, settings) {
  const page = await visit('#/game', settings);
  await page.getByLabel('Scheme').selectOption(scheme);
  await page.getByLabel('λ (bits)').fill(lambda);
  await page.keyboard.press('Enter');
  await page.getByText(`λ = ${lambda} `).waitFor();
  return page;
}

async function type(page, label, source) {
  await page.getByLabel(label, { exact: true }).selectOption('typed');
  await page.getByRole('textbox', { name: `${label}, typed` }).fill(source);
}

async function ask(page, name) {
  await button(page, name).click();
  await page.locator('.row[data-state=idle]').waitFor();
}

it('a typed function leaks a fixed key bit by bit, and the forgery is accepted', async () => {
  const page = await begin('mac/plain', '64', { viewport: { width: 360, height: 740 } });
  await type(page, 'The device leaks', '(share >> BigInt(64 * query)) % 2n ** 64n');
  await ask(page, 'As many as leak a whole point');
  await button(page, 'Put the leaks together').click();
  await button(page, 'Forge its tag').click();
  await page.getByText('Won.').waitFor();
  await expectAccessible(page);
});

it('refreshed shares leave the challenges to luck', { tags: 'long' }, async () => {
  const page = await begin('kem/beg-plus', '32');
  await ask(page, 'As many as leak a whole point');
  await button(page, 'Put the leaks together').click();
  await button(page, 'Ask for a challenge').click();
  await button(page, 'Real').click();
  await button(page, 'Answer 20 challenges with your guess').click();
  await page.getByText('of 20 right. Lost').waitFor();
  await expectAccessible(page);
});

it(
  'refuses a function that passes its bound, reads the other half, or tells the share in an error',
  { tags: 'long' },
  async () => {
    const page = await begin('mac/shared', '8');
    for (const [source, reason] of [
      ['bits(share, 0, 9) | 256n', 'gave 9 bits, and λ is 8'],
      ['bits(otherShare, 0, 8)', 'the other half’s share are not there'],
      ['0.5', 'must give a whole number'],
    ]) {
      await type(page, 'The first half leaks', source);
      await ask(page, 'One query');
      await page.getByRole('alert').getByText(reason).waitFor();
    }
    expect(await page.locator('.log').count()).toBe(0);

    // Only on the practice view is `next` six fifths of `share`.
    await type(
      page,
      'The first half leaks',
      'if (share * 6n / 5n - next > 9n || next - share * 6n / 5n > 9n) throw new Error(share);\nreturn 0;',
    );
    await ask(page, 'One query');
    await page.getByRole('alert').getByText('Saying more would leak').waitFor();
    expect(await page.locator('.log tbody').textContent()).toContain('refused');
  },
);

it('a typed function cannot keep a share from one query to the next', async () => {
  const page = await begin('mac/shared', '128');
  await type(
    page,
    'The first half leaks',
    'globalThis.count = (globalThis.count ?? 0) + 1;\nreturn globalThis.count;',
  );
  await ask(page, 'As many as leak a whole point');
  expect(await page.locator('.log tbody td:nth-of-type(2)').allTextContents()).toEqual(
    Array(2).fill('1'.padStart(32, '0')),
  );
});

it(
  'a key that is put together by hand wins after a lost round, over a link, a reload and an undone new game',
  { tags: 'long' },
  async () => {
    const page = await begin('kem/plain', '16');
    const leaks = () => page.locator('.log tbody td:nth-of-type(2)').allTextContents();
    await ask(page, 'One query');
    await button(page, 'Put the leaks together').click();
    await page.getByText('at most 16 of a point’s 255 bits').waitFor();
    await button(page, 'As many as leak a whole point').click();
    await page.getByRole('link', { name: 'Lesson 20' }).click();
    await page.goBack();
    await page.getByText('16 so far').waitFor();
    await button(page, 'Answer 20 challenges with your guess').click();
    await page.getByText('of 20 right. Lost').waitFor();

    const written = await leaks();
    await page.reload();
    await button(page, 'New game').dblclick();
    await button(page, 'Back to the last game').click();
    await expect.poll(leaks, { timeout: 60_000 }).toEqual(written);
    await page.getByLabel('Your guess').fill(written.join(' '));
    await button(page, 'Answer 20 challenges with your guess').click();
    await page.getByText('20 of 20 right. Won.').waitFor();
    await page.getByLabel('Your guess').fill('1');
    await page.keyboard.press('Enter');
    expect(await page.getByText('Won.').count()).toBe(0);
  },
);

it(
  'explains a mix of BigInts and numbers, keeps the code, and shows a long leak whole',
  { tags: 'long' },
  async () => {
    const page = await begin('mac/plain', '253');
    await type(page, 'The device leaks', 'share & 0xffff');
    await ask(page, 'One query');
    await page.getByRole('alert').getByText('Write 0xffffn').waitFor();
    await page.getByLabel('The device leaks', { exact: true }).selectOption('bit-by-bit');
    await ask(page, 'One query');
    expect(await page.locator('.log tbody td:nth-of-type(2)').textContent()).toMatch(/^[01][\da-f]{63}$/);
    await page.getByLabel('The device leaks', { exact: true }).selectOption('typed');
    expect(await page.getByRole('textbox', { name: 'typed' }).textContent()).toBe('share & 0xffff');
  },
);
