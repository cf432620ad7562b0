import { expect, it } from 'vitest';
import { expectAccessible, visiting } from '../testing/app.ts';
import { CONSTANT_TIME, notes, replaceCode, runCode, savedCode, verdict } from '../testing/workshop.ts';

const visit = visiting();

it('finds the early exit, passes its mend, and keeps the draft, with no Clang until Run', async () => {
  const page = await visit('icon.svg');
  const fetched = [];
  page.context().on('request', (request) => fetched.push(request.url()));
  await page.goto(new URL('./#/workshop', page.url()).href);
  await page.getByRole('option', { name: /ldrb/ }).first().waitFor();
  expect(fetched.filter((url) => /clang|llvm/i.test(url))).toEqual([]);

  expect(await runCode(page)).toEqual([
    'It compiles',
    'The results are right',
    expect.stringMatching(/^\d+ modelled cycles: \d\.\d\d × the original$/),
    'Timing: broken with 80 tries',
  ]);
  expect(fetched).toContainEqual(expect.stringMatching(/clang|llvm/i));
  expect(await page.locator('.margin-line').allTextContents()).toContainEqual(
    expect.stringMatching(/!= pin\[i\]/),
  );
  await expectAccessible(page);

  await replaceCode(page, CONSTANT_TIME);
  await verdict(page).getByText('has changed since this ran').waitFor();
  expect((await runCode(page)).at(-1)).toBe('Timing: not broken with 10 tries');
  expect(await notes(page)).toEqual([]);
  await verdict(page).getByText('The original: broken').waitFor();

  await page.reload();
  expect(await savedCode(page)).toBe(CONSTANT_TIME);
});
