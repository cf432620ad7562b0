import { expect, it } from 'vitest';
import { missesOf } from '../../testing/misses.ts';
import { campaignSetup } from './campaign.ts';
import { SHEETS } from './matrix.ts';

const CAMPAIGNS = SHEETS.flatMap(({ name, campaigns }) =>
  (campaigns?.variants ?? []).map((variant) => [name, variant.label, variant, campaigns.anatomy]),
);

it.each(CAMPAIGNS)(
  '%s, %s: what is said of every miss in 1,000 random faults holds when it is replayed',
  async (_, __, variant, anatomy) => {
    const { counts, misses, holds } = await missesOf(campaignSetup(variant), anatomy);
    const kinds = misses.map(({ kind }) => kind);
    const untrue = misses.filter((miss) => !holds(miss.kind, miss));
    expect(untrue.map(({ kind, faults }) => `${kind}: ${faults}`)).toEqual([]);
    expect(counts.harmless + counts.caught + counts.crashed + misses.length).toBe(1000);
    if (variant.switches?.counter === 'true') expect(kinds).not.toContain('scalar');
    if (!kinds.includes('unchecked')) expect(counts.caught).toBeGreaterThan(10 * counts.missed);
  },
);
