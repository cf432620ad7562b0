import type { Command } from 'commander';
import { formatCount } from '../../common/format.ts';
import { findNamed } from '../../common/named.ts';
import { MISSES } from '../../lab/evaluation/matrix/misses.ts';
import type { Variant } from '../../lab/evaluation/matrix/sheet.ts';
import { OUTCOMES } from '../../lab/evaluation/sweep/sweep.ts';
import {
  type Campaign,
  CAMPAIGN_FAULTS,
  campaignSetup,
  runCampaign,
  shareOf,
} from '../../lab/running/matrix/campaign.ts';
import { SHEETS } from '../../lab/running/matrix/matrix.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { addRunningOptions, type SharedOptions, wholeNumberIn } from '../support/options.ts';
import { progressOf, report, table } from '../support/report.ts';

const WITH_CAMPAIGNS = SHEETS.flatMap(({ name, title, campaigns }) =>
  campaigns ? [{ name, title, ...campaigns }] : [],
);

/** A sweep of the longest call allows not many more. */
const MOST_FAULTS = 10_000;

type Result = Variant & Campaign & { title: string };

function describe(results: Result[], faults: number): string[] {
  const rows = results.map((result) => [
    `${result.title}: ${result.label}`,
    ...OUTCOMES.map((outcome) => shareOf(result, outcome)),
  ]);
  const kinds = Object.entries(MISSES).flatMap(([name, { title, why }]) => {
    const met = results.flatMap((result) =>
      result.misses
        .filter(({ kind }) => kind === name)
        .map(({ faults: [first, ...rest] }) => [
          `${result.title}: ${result.label}`,
          `${rest.length + 1}, such as ${first}`,
        ]),
    );
    return met.length > 0 ? [`${title}. ${why}\n${table(met, '  ')}`] : [];
  });
  return [
    `${formatCount(faults)} random faults each\n${table([['', ...OUTCOMES], ...rows], '  ')}`,
    ...kinds,
  ];
}

async function run(
  names: string[],
  { faults, seed, workers, json }: SharedOptions & { faults: number },
): Promise<void> {
  const chosen =
    names.length > 0 ? names.map((name) => findNamed(WITH_CAMPAIGNS, name, 'campaign')) : WITH_CAMPAIGNS;
  const total = faults * chosen.flatMap(({ variants }) => variants).length;
  const progress = progressOf(total, 'faults');
  const results: Result[] = [];
  await withJob(workers, async (job) => {
    for (const { title, anatomy, variants } of chosen) {
      for (const variant of variants) {
        const campaign = await runCampaign(job, campaignSetup(variant, faults, seed), anatomy, ({ done }) =>
          progress.update(faults * results.length + done),
        );
        results.push({ title, switches: {}, ...variant, ...campaign });
      }
    }
  }).finally(progress.clear);
  report(json, { campaigns: results }, ...describe(results, faults));
}

export function addCampaign(program: Command): void {
  const command = program
    .command('campaign')
    .description('throw random faults at each protected variant, and explain those that it misses')
    .argument('[names...]', `${WITH_CAMPAIGNS.map(({ name }) => name).join(', ')} (default: all)`)
    .option('--faults <count>', 'how many for each variant', wholeNumberIn(1, MOST_FAULTS), CAMPAIGN_FAULTS);
  addRunningOptions(command).action(run);
}
