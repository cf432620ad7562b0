import { expect, it } from 'vitest';
import { findLesson } from '../../lessons/course.ts';
import { button, visiting } from '../testing/app.ts';
import { playLesson } from '../testing/student.ts';

const visit = visiting();

// LessonPage.long.test.ts plays them all.
it('the first lesson can be played to its end by keyboard, over a reload', async () => {
  await playLesson(await visit(), findLesson('reading-a-trace'));
});

it('asks for the prediction, and for an answer of the right form, before it runs anything', async () => {
  const page = await visit('#/lesson/a-pin-digit-by-digit/early-exit');
  await button(page, 'Check').click();
  await page.getByText('Make your prediction first').waitFor();
  await page.getByRole('radio').first().check();
  await page.getByRole('textbox').fill('123');
  await button(page, 'Check').click();
  expect(await page.locator('[data-verdict]').textContent()).toContain('Give eight digits');
});

it('takes a fault from the fault map, and names what is wrong with a typed one', async () => {
  const page = await visit('#/lesson/a-first-glitch/map');
  await page.getByRole('radio').first().check();
  const field = page.locator('fieldset[name=task] input');
  const verdict = page.locator('[data-verdict]');
  for (const [typed, reason] of [
    ['', 'Aim a fault first'],
    ['skip 12', 'at most 1 fault'],
    ['skip@12', 'must end in @i:N'],
    ['zero:r0@c:12', 'cannot make zero:r0@c:12'],
    ['skip@c:9999', 'outside the run'],
  ]) {
    await field.fill(typed);
    await button(page, 'Check').click();
    await verdict.getByText(reason).waitFor();
  }
  await page.getByLabel('Go through').selectOption('missed');
  await button(page, 'Next try').click();
  await button(page, 'Use this fault').click();
  await button(page, 'Check').click();
  await page.getByRole('link', { name: 'Continue' }).waitFor();
  expect(await verdict.textContent()).toContain('opened for a wrong PIN');
});

it('opens a term’s definition in place', async () => {
  const page = await visit('#/lesson/reading-a-trace');
  await button(page, 'side channel').click();
  expect(await page.locator('.definition:popover-open').innerText()).toMatch(/^Side channel\n/i);
});

it('goes on without storage, and says so', async () => {
  const page = await visit('#/reference');
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Blocked', 'SecurityError');
    };
  });
  await page.goto(page.url().replace('reference', 'lesson/reading-a-trace/rounds'));
  await page.reload();
  await page.getByRole('radio').first().check();
  await page.locator('fieldset[name=task] input').fill('10');
  await button(page, 'Check').click();
  await page.getByRole('link', { name: 'Continue' }).waitFor();
  expect(await page.getByRole('alert').textContent()).toMatch(/storage|saved/i);
});
