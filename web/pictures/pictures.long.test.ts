import axe from 'axe-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { launchChromium, openLabPage } from '../testing/browser.ts';
import { PICTURES } from './catalogue.ts';

/** The width of a lesson's text in windows of 1024, 390 and 1440 pixels, and on a lesson's first page. */
const COLUMNS = [286, 332, 384, 622];

let browser, page, close;
beforeAll(async () => {
  browser = await launchChromium();
  ({ page, close } = await openLabPage(browser, 'web/pictures/testing/gallery.html'));
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.evaluate(axe.source);
});
afterAll(async () => {
  await close();
  await browser.close();
});

async function show(name, width) {
  await page.evaluate(([name, width]) => window.show(name, width), [name, width]);
  const figure = page.locator('figure:not([aria-busy=true])');
  await figure.waitFor({ timeout: 180_000 });
  return figure;
}

const flawsOf = (figure) => figure.evaluate((element) => window.flawsOf(element));

it.each(PICTURES)(
  '$name passes axe, keeps still, and can be read at every size and setting',
  async ({ name }) => {
    for (const width of COLUMNS) expect(await flawsOf(await show(name, width)), `at ${width}`).toEqual([]);
    await show(name, COLUMNS[0]);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() => window.axe.run('figure'));
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    }
  },
);

it('notices text that is out of place', async () => {
  const figure = await show('UniformBlocks', 300);
  await figure.locator('svg').evaluate((svg) => {
    svg.innerHTML = '<text x="300" y="20">far out</text><text y="20">under</text><text y="24">over</text>';
  });
  expect(await flawsOf(figure)).toEqual(['"far out" leaves the frame', '"over" overlaps "under"']);
});
