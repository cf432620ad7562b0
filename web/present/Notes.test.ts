import { expect, it } from 'vitest';
import { findLesson } from '../../lessons/course.ts';
import { guideOf } from '../../lessons/teaching/guides.ts';
import { button, expectAccessible, visiting } from '../testing/app.ts';

const visit = visiting();
const SLIDES = '#/present/v1/dpa-and-cpa.model,reading-a-trace.rounds,saved.0';
const [MISTAKE] = guideOf(findLesson('dpa-and-cpa')).mistakes;

const uncover = (notes) => button(notes, 'Show the notes, and start the timer').click();

async function openNotes(slides) {
  const [notes] = await Promise.all([slides.waitForEvent('popup'), button(slides, 'Notes N').click()]);
  return notes;
}

it('the notes start covered, are never on the slides, and keep in step both ways', async () => {
  const slides = await visit(SLIDES);
  const notes = await openNotes(slides);
  await notes.getByText('First drag this window').waitFor();
  expect(await notes.getByText(MISTAKE).count()).toBe(0);
  await uncover(notes);
  await notes.getByText(MISTAKE).waitFor();
  expect(await slides.getByText(MISTAKE).count()).toBe(0);
  expect(await notes.getByRole('complementary', { name: 'Next slide' }).textContent()).toContain(
    'Lesson 1: ',
  );

  await notes.keyboard.press('b');
  await slides.locator('[data-cover=blank]').waitFor();
  await notes.getByText('The room sees a blank screen').waitFor();
  await slides.keyboard.press('Escape');
  await notes.getByText('1 of 3. The room sees the question').waitFor();
  await notes.getByLabel('Go to a slide').selectOption({ index: 2 });
  await slides.getByText('3 of 3').waitFor();
  await notes.getByText('This is the last one').waitFor();
});

it('either window can be reloaded, and another tab’s slides move nothing', { tags: 'long' }, async () => {
  const slides = await visit(SLIDES, { viewport: { width: 1024, height: 768 } });
  const notes = await openNotes(slides);
  await uncover(notes);
  await notes.keyboard.press('PageDown');
  await notes.getByText('The run showed:').waitFor();
  await expectAccessible(notes);

  const seconds = async () => {
    const [minutes, rest] = (await notes.getByRole('timer').textContent()).split(':').map(Number);
    return 60 * minutes + rest;
  };
  await expect.poll(seconds, { timeout: 30_000 }).toBeGreaterThan(9);
  const before = await seconds();
  await notes.reload();
  await notes.getByText('1 of 3. The room sees the answer').waitFor();
  expect(await seconds()).toBeGreaterThanOrEqual(before);

  await slides.reload();
  await button(slides, 'Next slide').click();
  await notes.getByText('2 of 3. The room sees the question').waitFor();
  const rehearsal = await slides.context().newPage();
  await rehearsal.goto(slides.url());
  await rehearsal.getByText('1 of 3').waitFor();
  await button(notes, 'Answer').click();
  await button(slides, 'Next slide').waitFor();
  expect(await button(rehearsal, 'Answer').count()).toBe(1);

  await slides.getByRole('link', { name: 'Leave' }).click();
  await notes.getByText('The slides are not showing').waitFor();
  await slides.getByRole('link', { name: 'Present', exact: true }).click();
  await notes.getByText('1 of 3. The room sees the question').waitFor();
  await notes.setViewportSize({ width: 390, height: 720 });
  await expectAccessible(notes);
});

it(
  'if pop-ups are blocked, the slides say so, and give an address that works',
  { tags: 'long' },
  async () => {
    const slides = await visit(SLIDES);
    await slides.evaluate(() => (window.open = () => null));
    await button(slides, 'Notes N').click();
    await slides.getByRole('alert').getByText('Allow pop-ups for this site').waitFor();
    await expectAccessible(slides);
    const notes = await slides.context().newPage();
    await notes.goto(await slides.getByRole('textbox', { name: 'The notes' }).inputValue());
    await uncover(notes);
    await notes.getByText(MISTAKE).waitFor();
    expect(await slides.getByRole('alert').count()).toBe(0);
  },
);

it(
  'P brings each picture into sight, without the text around it, and then the bench',
  { tags: 'long' },
  async () => {
    const page = await visit('#/present/v1/real-traces.jitter', { viewport: { width: 1024, height: 768 } });
    await page.locator('.picture:not([aria-busy=true])').first().waitFor();
    await page.locator('.bench .side').first().waitFor();
    expect(await page.locator('.slide-figures .prose > p:visible').count()).toBe(0);
    for (const figure of await page.locator('.slide-figures figure').all()) {
      await page.keyboard.press('p');
      expect(Math.abs((await figure.boundingBox()).y)).toBeLessThan(20);
      await expectAccessible(page);
    }
    await page.keyboard.press('p');
    expect(await page.evaluate(() => scrollY)).toBe(0);
  },
);
