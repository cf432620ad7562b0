import { describe, expect, it } from 'vitest';
import { lastOf } from '../../core/pace.ts';
import { withJob } from '../../workers/pool.ts';
import { campaignSetup, runCampaign } from '../matrix/campaign.ts';
import { applies, runCell, setupOf, SHEETS } from '../matrix/matrix.ts';
import { measureTables, PAPERS } from '../tables/tables.ts';
import { cellName, keptSheet, keptTables } from './kept.ts';

const STALE = 'Run `npm run keep`';
const HALF_AN_HOUR = 30 * 60_000;

describe.each(SHEETS)('what is kept of the sheet $name', (sheet) => {
  const { rows, columns, campaigns } = sheet;
  const cells = rows.flatMap((row) =>
    columns
      .filter((column) => applies(row, column))
      .map((column) => ({ name: cellName(row.label, column.label), row, column })),
  );

  it('has every cell and campaign, and no other', async () => {
    const kept = await keptSheet(sheet.name);
    expect(Object.keys(kept.cells), STALE).toEqual(cells.map(({ name }) => name));
    expect(Object.keys(kept.campaigns), STALE).toEqual(campaigns?.variants.map(({ label }) => label) ?? []);
  });

  it('has, for each attack, a control that it breaks', async () => {
    const kept = await keptSheet(sheet.name);
    const verdictOf = ({ label, control = columns[0].label }) => kept.cells[cellName(label, control)].verdict;
    expect(rows.filter((row) => verdictOf(row) === 'fails')).toEqual([]);
  });

  it('is what a run gives now', { tags: 'long', timeout: HALF_AN_HOUR }, async () => {
    const kept = await keptSheet(sheet.name);
    await withJob(2, async (job) => {
      for (const { name, row, column } of cells)
        expect(await runCell(job, setupOf(sheet, row, column)), `${STALE}: ${name}`).toEqual(
          kept.cells[name],
        );
      for (const variant of campaigns?.variants ?? [])
        expect(await runCampaign(job, campaignSetup(variant), campaigns.anatomy), STALE).toEqual(
          kept.campaigns[variant.label],
        );
    });
  });
});

describe.each(PAPERS)('what is kept of the tables of $name', (paper) => {
  it('has every figure, under its present caption', async () => {
    const headings = ({ exhibits }) => exhibits.map(({ name, title, caption }) => [name, title, caption]);
    expect(headings(await keptTables(paper.name)), STALE).toEqual(headings(paper));
  });

  it('is what a run gives now', { tags: 'long', timeout: HALF_AN_HOUR }, async () => {
    const measured = await withJob(2, (job) => lastOf(measureTables(job, paper)));
    expect(measured, STALE).toEqual(await keptTables(paper.name));
  });
});
