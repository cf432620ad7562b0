import { encode } from 'uqr';
import { expect, it } from 'vitest';
import { findLesson, LESSONS } from '../../lessons/course.ts';
import { button, expectAccessible, visiting } from '../testing/app.ts';

const visit = visiting();

const drawn = (page) => button(page, 'Print, or save as PDF').waitFor();
const plain = (text) => text.replaceAll('`', '');
const paperOf = (page) => page.getByRole('article').textContent();

it('the students’ copy has every question and no answer, and the lecturer’s has both', async () => {
  const { name, steps } = findLesson('a-pin-digit-by-digit');
  const page = await visit(`#/teach/handout/${name}`);
  await drawn(page);
  const students = await paperOf(page);
  expect(await page.locator('[data-right=true]').count()).toBe(0);
  await page.getByLabel('Copy').selectOption('answers');
  await page.getByText('The lecturer’s copy').waitFor();
  const lecturers = await paperOf(page);

  const questions = steps.flatMap(({ task, prediction }) => [task.prompt, prediction?.question ?? []].flat());
  const answers = steps.flatMap(({ task, hints, solution }) =>
    [...hints, task.kind === 'c' ? solution.trim() : []].flat(),
  );
  const within = (paper) => (text) => paper.includes(text) || paper.includes(plain(text));
  expect(questions.filter(within(students))).toEqual(questions);
  expect(answers.filter(within(students))).toEqual([]);
  expect([...questions, ...answers].filter(within(lecturers))).toEqual([...questions, ...answers]);
});

it('it links to the class’s address, and prints light with none of the app', { tags: 'long' }, async () => {
  const page = await visit('#/teach/handout/dpa-and-cpa', {
    colorScheme: 'dark',
    viewport: { width: 390, height: 720 },
  });
  const address = page.getByLabel('Where your class finds LeakLab');
  await address.fill('ftp://lab.example');
  await address.press('Enter');
  await page.getByRole('alert').getByText('is no web address').waitFor();
  await address.fill('lab.example/leaklab/#/teach');
  await address.press('Enter');
  const link = 'https://lab.example/leaklab/#/lesson/dpa-and-cpa';
  await page.getByRole('link', { name: link }).waitFor();
  const { data } = encode(link, { border: 4 });
  const squares = [...(await page.locator('.qr path').getAttribute('d')).matchAll(/M(\d+) (\d+)/g)];
  expect(squares.map(([, x, y]) => data[y][x])).toEqual(data.flat().filter(Boolean));
  await drawn(page);
  await expectAccessible(page);

  await page.emulateMedia({ media: 'print' });
  expect(await page.locator(':is(nav, footer, select, input, .masthead):visible').count()).toBe(0);
  expect(await page.locator('h1').evaluate((heading) => getComputedStyle(heading).color)).toBe(
    'rgb(23, 33, 43)',
  );
});

it(
  'both copies of every lesson are drawn, and nothing is cut off at the edge of A4',
  { tags: 'long' },
  async () => {
    // 174 mm, between the margins.
    const page = await visit('#/teach/handout', { viewport: { width: 658, height: 900 } });
    await page.emulateMedia({ media: 'print' });
    for (const { name, title } of LESSONS)
      for (const copy of ['', '/answers']) {
        await page.evaluate((hash) => (location.hash = hash), `#/teach/handout/${name}${copy}`);
        await page.getByRole('heading', { level: 1, name: title }).waitFor();
        await page.getByText(copy ? 'The lecturer’s copy' : 'Your name', { exact: !copy }).waitFor();
        await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
        const cut = await page.evaluate(() =>
          [...document.querySelectorAll('.paper, .paper :is(pre, table, .excerpt-code, [role=alert])')]
            .filter((part) => part.role === 'alert' || part.scrollWidth > part.clientWidth + 1)
            .map((part) => part.textContent.slice(0, 60)),
        );
        expect(cut, name + copy).toEqual([]);
      }
  },
);
