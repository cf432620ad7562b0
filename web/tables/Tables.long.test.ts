import { expect, it } from 'vitest';
import { decodeSetup } from '../../lab/core/link.ts';
import { PAPERS } from '../../lab/running/tables/tables.ts';
import { visiting } from '../testing/app.ts';

const visit = visiting();

/** Each distinct link, with the cycles that its row gives first. A mean of random times is not of one trace. */
function linksOn(page) {
  return page.locator('.figures tr:has(a)').evaluateAll((rows) =>
    rows.map((row) => {
      const figure = row.closest('.exhibit');
      const isOfOneTrace =
        /cycles/i.test(figure.querySelector('thead').textContent) &&
        !/\bmeans?\b/.test(figure.querySelector('p').textContent) &&
        !row.querySelector('.figures-excerpt');
      return {
        hash: row.querySelector('a').hash,
        cycles: isOfOneTrace && row.querySelector('td').textContent,
      };
    }),
  );
}

it.each(PAPERS)('every link of “$title” opens a trace with its row’s cycles', async ({ name }) => {
  const page = await visit(`#/tables/${name}`);
  page.setDefaultTimeout(15 * 60_000);
  await page.locator('.exhibit').first().waitFor();
  const links = await linksOn(page);
  expect(links.length).toBeGreaterThan(4);

  for (const hash of new Set(links.map((link) => link.hash))) {
    const label = JSON.stringify(decodeSetup(hash.split('/')[2]));
    await page.goto(page.url().replace(/#.*/, hash));
    await page.locator('.scope[data-status=done], [role=alert]').first().waitFor();
    expect(await page.getByRole('alert').allTextContents(), label).toEqual([]);
    for (const { cycles } of links.filter((link) => link.hash === hash && link.cycles))
      expect(await page.locator('.scope-caption').textContent(), label).toContain(cycles);
    await page.goBack();
    await page.locator('.tables-controls').waitFor();
  }
});
