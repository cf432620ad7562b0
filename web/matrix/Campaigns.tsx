import type { ReactNode } from 'react';
import { formatCount } from '../../common/format.ts';
import { encodeSetup } from '../../lab/core/link.ts';
import type { Setup } from '../../lab/core/setup.ts';
import { MISSES } from '../../lab/evaluation/matrix/misses.ts';
import type { Sheet } from '../../lab/evaluation/matrix/sheet.ts';
import { OUTCOMES } from '../../lab/evaluation/sweep/sweep.ts';
import type { KeptSheet } from '../../lab/running/kept/kept.ts';
import {
  type Campaign,
  CAMPAIGN_FAULTS,
  campaignSetup,
  missSetup,
  runCampaign,
  shareOf,
} from '../../lab/running/matrix/campaign.ts';
import { playgroundAddress } from '../ui/address.ts';
import { downloadCsv } from '../ui/download.ts';
import { Card, Table } from '../ui/labelled.tsx';
import { QueueBar } from './QueueBar.tsx';
import { type Queue, type Task, useQueue } from './useQueue.ts';

type Entry = Task<Campaign> & { label: string; setup: Setup };

/** Each kind of miss that has been met, with an example from each variant that met it. */
function Misses({ entries, queue }: { entries: Entry[]; queue: Queue<Campaign> }): ReactNode {
  return Object.entries(MISSES).map(([name, { title, why }]) => {
    const met = entries.flatMap((entry) =>
      (queue.resultOf(entry)?.misses ?? [])
        .filter(({ kind }) => kind === name)
        .map(({ faults }) => ({ ...entry, faults })),
    );
    if (met.length === 0) return null;
    return (
      <div key={name} className="miss">
        <h3>{title}</h3>
        <p>{why}</p>
        <ul className="muted">
          {met.map(({ label, setup, faults: [first = '', ...rest] }) => (
            <li key={label}>
              {label}: {rest.length + 1}, such as{' '}
              <a href={playgroundAddress(missSetup(setup, first))}>
                <code>{first}</code>
              </a>
            </li>
          ))}
        </ul>
      </div>
    );
  });
}

export function Campaigns({
  name,
  title,
  kept,
  anatomy,
  variants,
}: Pick<Sheet, 'name' | 'title'> & { kept: KeptSheet['campaigns'] } & NonNullable<
    Sheet['campaigns']
  >): ReactNode {
  const queue = useQueue<Campaign>(`campaigns on ${name}`);
  const entries = variants.map((variant): Entry => {
    const setup = campaignSetup(variant);
    return {
      label: variant.label,
      setup,
      key: encodeSetup(setup),
      kept: kept[variant.label],
      run: (job, report) => runCampaign(job, setup, anatomy, report),
    };
  });

  function save(): void {
    const rows = entries.flatMap(({ key, label, kept: earlier }) => {
      const counts = (queue.finished.get(key) ?? earlier)?.counts;
      return counts ? [[label, ...OUTCOMES.map((outcome) => counts[outcome])]] : [];
    });
    void downloadCsv(`campaigns-${name}.csv`, [['variant', ...OUTCOMES], ...rows]);
  }

  return (
    <Card label={`Random faults on ${title}`}>
      <p>
        An attack aims. A campaign throws {formatCount(CAMPAIGN_FAULTS)} faults of every kind across one call,
        one at a time. A fault is <em>missed</em> if the output is wrong and no alarm is raised. Each name
        opens its fault map.
      </p>
      <QueueBar queue={queue} tasks={entries} noun="campaigns" onSave={save} />
      <div className="scroller">
        <Table className="shares" headings={['variant', ...OUTCOMES]}>
          {entries.map((entry) => {
            const { key, label } = entry;
            const campaign = queue.resultOf(entry);
            return (
              <tr key={key} aria-busy={key === queue.running?.key}>
                <th scope="row">
                  <a href={`#/playground/${key}`}>{label}</a>
                </th>
                {OUTCOMES.map((outcome) => (
                  <td key={outcome}>{campaign ? shareOf(campaign, outcome) : '–'}</td>
                ))}
              </tr>
            );
          })}
        </Table>
      </div>
      <Misses entries={entries} queue={queue} />
    </Card>
  );
}
