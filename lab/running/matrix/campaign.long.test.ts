import { expect, it } from 'vitest';
import { withJob } from '../../workers/pool.ts';
import { campaignSetup, runCampaign } from './campaign.ts';
import { SHEETS } from './matrix.ts';

const CAMPAIGNS = SHEETS.flatMap(({ name, campaigns }) =>
  (campaigns?.variants ?? []).map((variant) => [name, variant.label, variant, campaigns.anatomy]),
);

it.each(CAMPAIGNS)(
  '%s, %s: every miss in 1,000 random faults is explained',
  async (_, __, variant, anatomy) => {
    const { counts, misses } = await withJob(1, (job) => runCampaign(job, campaignSetup(variant), anatomy));
    const kinds = misses.map(({ kind }) => kind);
    expect(counts.harmless + counts.caught + counts.crashed + counts.missed).toBe(1000);
    expect(kinds).not.toContain('unexplained');
    if (variant.switches?.counter === 'true') expect(kinds).not.toContain('scalar');
    if (!kinds.includes('unchecked')) expect(counts.caught).toBeGreaterThan(10 * counts.missed);
  },
);
