import { expect, it } from 'vitest';
import { button, runToEnd, side, visiting } from '../testing/app.ts';
import { setupOf } from '../testing/first-key.ts';

const visit = visiting();
const field = (page) => page.locator('fieldset[name=task]').getByRole('textbox');
const verdict = (page) => page.locator('[data-verdict]');

async function begin(address, settings) {
  const page = await visit(`#/lesson/${address}`, settings);
  await button(page, 'Check').waitFor();
  for (const first of await page.locator('fieldset[name=prediction] [value="0"]').all()) await first.check();
  return page;
}

it('Run uses the option that is chosen, and its result goes with that option', async () => {
  const page = await begin('a-pin-digit-by-digit/power');
  await page.getByLabel('Time each try').check();
  await runToEnd(page);
  expect(await side(page, 1).textContent()).toContain('the time says nothing');
  await page.getByLabel('Compare the power').check();
  expect(await page.locator('.bench .verdict').count()).toBe(0);
});

it('Run uses the code in the editor, and no click loses that code', { tags: 'long' }, async () => {
  const page = await begin('dpa-and-cpa/model');
  await field(page).fill('bit(input ^ guess, 0)');
  await runToEnd(page);
  expect(await side(page, 1).locator('.verdict').textContent()).toMatch(/^Not broken/);

  await button(page, 'Hint').click();
  await button(page, 'Hint').dblclick();
  expect(await field(page).textContent()).toBe('bit(input ^ guess, 0)');
  await button(page, 'Show me').dblclick();
  await field(page).getByText('sbox').waitFor();
  await button(page, 'Put my own answer back').click();
  expect(await field(page).textContent()).toBe('bit(input ^ guess, 0)');
});

it('a verdict goes with its answer, and the answer that passed is kept', async () => {
  const page = await begin('reading-a-trace/rounds');
  await field(page).fill('10');
  await button(page, 'Check').click();
  await page.getByRole('link', { name: 'Continue' }).waitFor();
  await field(page).fill('9');
  expect(await verdict(page).count()).toBe(0);
  await button(page, 'Hint').click();
  await page.getByText('Hint 1.').waitFor();

  await page.reload();
  expect(await field(page).inputValue()).toBe('9');
  await button(page, 'Put back the answer that passed').click();
  expect(await field(page).inputValue()).toBe('10');
});

it(
  'a Check goes on while a primer is read, but not once its answer has changed',
  { tags: 'long' },
  async () => {
    const page = await begin('dpa-and-cpa/all-bits');
    await page.getByLabel('Sort by each of the eight bits').check();
    await button(page, 'Check').click();
    await page.getByLabel('Sort by bit 7 instead').check();
    await runToEnd(page);
    expect(await page.locator('[data-verdict], [data-passed=true]').count()).toBe(0);

    await page.getByLabel('Sort by each of the eight bits').check();
    await button(page, 'Check').click();
    await page.getByRole('link', { name: 'Why did my attack fail?' }).click();
    await page.goBack();
    await page.locator('[data-verdict=true]').waitFor();
    await page.getByRole('link', { name: 'Continue' }).waitFor();
  },
);

it('takes spaces as they are typed, and a negative number', { tags: 'long' }, async () => {
  const page = await begin('flipping-key-bits/weight');
  await field(page).pressSequentially('0 and 1');
  await field(page).press('Enter');
  await page.locator('[data-verdict=true]').waitFor();

  await page.goto(page.url().replace(/#.*/, '#/lesson/invalid-curves/other-curve'));
  await page.getByLabel('An error').check();
  for (const [typed, words] of [
    ['13.6', 'Give a whole number'],
    ['0', 'You want −2'],
    ['-14', 'Yes.'],
  ]) {
    await field(page).fill(typed);
    await field(page).press('Enter');
    await verdict(page).getByText(words).waitFor();
  }
});

it('on a phone, a fault that is taken from the map comes into sight', { tags: 'long' }, async () => {
  const page = await begin('a-first-glitch/map', { viewport: { width: 390, height: 700 } });
  await runToEnd(page);
  await page.getByLabel('Go through').selectOption('missed');
  await button(page, 'Next try').click();
  await button(page, 'Use this fault').click();
  expect(await field(page).inputValue()).toMatch(/^skip@/);
  expect(Math.abs((await field(page).boundingBox()).y - 350)).toBeLessThan(350);
});

it('the number that a step asks for is above the fold', { tags: 'long' }, async () => {
  const page = await begin('invalid-curves/remainders', { viewport: { width: 1366, height: 768 } });
  await runToEnd(page);
  const { y, height } = await page.locator('.bench .verdict').boundingBox();
  expect((await page.evaluate(() => scrollY)) + y + height).toBeLessThan(768);
});

/** No seed is known on which this step's solution fails, so the workers are given a noise that defeats it. */
function drownTraces() {
  const { postMessage } = Worker.prototype;
  function drowned(value) {
    if (Array.isArray(value)) return value.map(drowned);
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, key === 'noise' ? 1000 : drowned(inner)]),
    );
  }
  Worker.prototype.postMessage = function (message, ...rest) {
    postMessage.call(this, drowned(message), ...rest);
  };
}

it(
  'a right answer that fails is offered a new key, which that step alone keeps',
  { tags: 'long' },
  async () => {
    const page = await begin('a-pin-digit-by-digit/power');
    const first = (await setupOf(page)).seed;
    await page.evaluate(drownTraces);
    await page.getByLabel('Compare the power').check();
    await button(page, 'Check').click();
    await button(page, 'Try again with a new key').click();
    await expect.poll(async () => (await setupOf(page)).seed).not.toBe(first);
    const second = (await setupOf(page)).seed;
    expect(await verdict(page).count()).toBe(0);

    await page.getByRole('link', { name: /^Step 1:/ }).click();
    await page.getByRole('textbox').waitFor();
    expect((await setupOf(page)).seed).toBe(first);
    await page.reload();
    await page.getByRole('link', { name: /^Step 6:/ }).click();
    await page.getByLabel('Compare the power').waitFor();
    expect((await setupOf(page)).seed).toBe(second);
    await button(page, 'Check').click();
    await page.locator('[data-verdict=true]').waitFor();
  },
);

it('takes no 5.000 for a whole number', async () => {
  const page = await begin('a-pin-digit-by-digit/noisy');
  await field(page).fill('5.000');
  await field(page).press('Enter');
  await verdict(page).getByText('Give a whole number').waitFor();
});

it('takes a number with its unit', async () => {
  const page = await begin('curve448-arithmetic/schoolbook');
  await field(page).fill('196 products');
  await field(page).press('Enter');
  await page.locator('[data-verdict=true]').waitFor();
});
