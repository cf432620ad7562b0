import { expect, test } from 'vitest';
import { CHALLENGES } from '../../lessons/challenges/catalogue.ts';
import { DEFENCES } from '../../lessons/challenges/defences.ts';
import { answerOf } from '../../lessons/challenges/testing/answers.ts';
import { button, expectAccessible, keyShown, visiting } from '../testing/app.ts';
import { judgeCode } from './testing/desk.ts';

const visit = visiting();

async function attack(page, name, label) {
  await page.getByLabel('Attack', { exact: true }).selectOption(name);
  await button(page, label).click();
}

test('a challenge is failed, then solved on a new key, and remembered; the key is never revealed', async () => {
  const page = await visit('#/challenges', { viewport: { width: 390, height: 800 } });
  await page.getByRole('link', { name: 'The late trigger' }).click();
  await button(page, 'Attack').click();
  await page.getByRole('alert').getByText('Choose an attack first.').waitFor();

  await attack(page, 'cpa', 'Attack');
  await page.getByText('Not solved. You spent 400 traces, from a budget of 400 traces.').waitFor();
  expect(await page.getByText('Reveal the key').count()).toBe(0);
  expect(await page.getByLabel('Window').count()).toBe(0);

  const solved = page.getByRole('link', { name: 'Choose another challenge' });
  await attack(page, 'cpa-last-round', 'Attack');
  await solved.waitFor();
  await page.locator('.transport[data-state=finished]').waitFor();
  const first = await keyShown(page, 1);
  await expectAccessible(page);
  await button(page, 'Attack a new key').click();
  await page.getByText('Attempts: 3').waitFor();
  await solved.waitFor();
  expect(await keyShown(page, 1)).not.toBe(first);

  await solved.click();
  await page.reload();
  await page.getByText(`You have solved 1 of ${CHALLENGES.length + DEFENCES.length}.`).waitFor();
  expect(await page.locator('[data-solved=true] h3').allTextContents()).toEqual(['The late trigger']);
  await expectAccessible(page);
});

test('an attempt outlasts its page and goes with its plan, and its counts agree', async () => {
  const page = await visit('#/challenges/noisy-safe');
  await attack(page, 'pin-cpa', 'Attack');
  await page.getByRole('link', { name: 'All challenges' }).click();
  await page.goBack();
  const [, spent] = /You spent (\d+) traces.*Trying guesses/.exec(
    await page.getByText('You spent').textContent(),
  );
  expect(await page.locator('.transport-count').textContent()).toBe(`${spent} of 90 traces`);
  const [, needed] = /needs (\d+) traces/.exec(await page.getByRole('alert').textContent());
  expect(Number(spent) + Number(needed)).toBeGreaterThan(90);

  await page.getByLabel('Attack', { exact: true }).selectOption('timing');
  expect(await page.getByText('You spent').count()).toBe(0);
  await page.reload();
  await button(page, 'Attack').click();
  await page.getByText('81 of 90 traces').waitFor();
});

test('a defence is broken, mended and bettered; its draft and its best code outlast a reload', async () => {
  const page = await visit('#/challenges/key-in-hex');
  const desk = page.locator('.defence-desk');
  expect(await judgeCode(desk)).toMatch(/Constant-time check: leaks.*hex\.c:4/);
  await expectAccessible(page);
  expect(await judgeCode(desk, answerOf('key-in-hex', 'right'))).toMatch(
    /Solved in \d+ cycles: \d+ over par/,
  );
  const [, best] = /Solved in (\d+) cycles: \d+ under par/.exec(
    await judgeCode(desk, answerOf('key-in-hex', 'par')),
  );
  await expectAccessible(page);
  expect(await judgeCode(desk, 'void to_hex(char *key, char *text) { for (;;) {} }')).toContain(
    'It does not return',
  );

  await page.reload();
  await desk.getByText('for (;;) {}').waitFor();
  await button(page, 'Back to your best').click();
  expect(await judgeCode(desk)).toContain(`Solved in ${best} cycles`);
  await page.getByRole('link', { name: 'All challenges' }).click();
  await page.getByText(`✓ Solved in ${best}`).waitFor();
});
