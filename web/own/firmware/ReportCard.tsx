import type { ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';
import { MODELS } from '../../../emulator/tracing/models.ts';
import type { Experiment } from '../../../lab/core/experiment.ts';
import { DEFAULT_SETUP, type Setup } from '../../../lab/core/setup.ts';
import { constantTime } from '../../../lab/evaluation/constant-time/analysis.ts';
import { reportAsHtml } from '../../../lab/evaluation/report/html.ts';
import { CHECKS } from '../../../lab/evaluation/report/plan.ts';
import { makeReport, type Report } from '../../../lab/evaluation/report/report.ts';
import { CAVEAT, type Chapter, chaptersOf, type Listing } from '../../../lab/evaluation/report/tables.ts';
import { faultSweep } from '../../../lab/evaluation/sweep/analysis.ts';
import { reportCommand } from '../../../lab/running/command-line.ts';
import { experimentsOf } from '../../../lab/running/setups.ts';
import { withChoice } from '../../setup/changes.ts';
import { OptionField } from '../../setup/OptionFields.tsx';
import { MODEL_CHOICES } from '../../setup/wording.ts';
import { useBuilds } from '../../storage/builds.ts';
import { attempt } from '../../ui/attempt.ts';
import { Copyable } from '../../ui/Copyable.tsx';
import { download } from '../../ui/download.ts';
import { Action, ChoiceField, linesOf } from '../../ui/fields.tsx';
import { Card, Table } from '../../ui/labelled.tsx';
import { TaskStatus, useTask } from '../../ui/Task.tsx';
import { entryOf, type Project, useProject } from './project.ts';

const USUAL_TRACES = 2000;
const MOST_ROWS = 12;
const DOING = {
  tvla: 'Testing for leakage',
  'constant-time': 'Following the secrets',
  sweep: 'Sweeping faults',
};
const CODE_COLUMNS = ['Source', 'Instruction'];

function ListingView({ caption, headings, rows }: Listing): ReactNode {
  const cut =
    rows.length > MOST_ROWS &&
    `The first ${MOST_ROWS}. The saved report has all ${formatCount(rows.length)}.`;
  return (
    <div className="listing" role="group" aria-label={caption || 'Findings'} tabIndex={0}>
      <Table className="culprits" caption={[caption, cut].filter(Boolean).join('. ')} headings={headings}>
        {rows.slice(0, MOST_ROWS).map((row, index) => (
          <tr key={index}>
            {row.map((cell, column) => (
              <td key={column} data-heading={headings[column]}>
                {CODE_COLUMNS.includes(headings[column] as string) ? <code>{cell}</code> : cell}
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
}

function ChapterView({
  title,
  verdict,
  paragraphs: [explanation, ...remarks],
  listings,
}: Chapter): ReactNode {
  return (
    <div className="stack chapter">
      <p className={`notice ${verdict === 'nothing found' ? 'good' : 'warn'}`}>
        <strong>
          {title}: {verdict}.
        </strong>{' '}
        {explanation}
      </p>
      {listings.map((listing) => (
        <ListingView key={listing.caption} {...listing} />
      ))}
      {remarks.map((remark) => (
        <p key={remark} className="muted">
          {remark}
        </p>
      ))}
    </div>
  );
}

const SHARED_OPTIONS = { goal: faultSweep.options.goal, allow: constantTime.options.allow };

/** The bench's device and measurement, without its analysis, its faults and its preparation. */
function reportedSetup({ setup }: Project): Setup {
  const { devices, key, input, noise, jitter, window, traces, seed } = setup;
  return { ...DEFAULT_SETUP, analysis: 'trace', devices, key, input, noise, jitter, window, traces, seed };
}

export function ReportCard(): ReactNode {
  const [project, setProject] = useProject();
  const { shared, model } = project;
  const { name } = entryOf(project);
  const setup = reportedSetup(project);
  const builds = useBuilds(setup);
  const sources = builds[0]?.sources;
  const aims = { goal: shared.goal, allow: linesOf(shared.allow ?? '') };
  const task = useTask<Report>('report', [JSON.stringify([setup, aims, model]), sources]);
  const report = task.result;
  const { value: experiment } = attempt(() => {
    const [onScope] = experimentsOf({ ...setup, traces: setup.traces ?? USUAL_TRACES }, builds);
    return { ...onScope, inputs: 'random' } as Experiment;
  });
  if (!experiment || !sources) return null;
  const command = attempt(() => reportCommand(setup, { ...aims, model })).value;

  const make = (): void =>
    task.start(DOING.tvla, async (job, tell) => {
      const plan = {
        ...aims,
        name,
        experiment,
        sources,
        models: model && [MODELS[model]],
        jitter: setup.jitter ?? undefined,
      };
      return makeReport(job, plan, (check, fraction) =>
        tell((CHECKS.indexOf(check) + fraction) / CHECKS.length, DOING[check]),
      );
    });
  const save = (ending: string, text: string): void =>
    download(`${name.replace(/\.\w+$/, '')}-report.${ending}`, text);

  return (
    <Card label="Report">
      <p className="muted">
        Leakage tests of each secret, with {formatCount(experiment.traces)} traces each, a constant-time check
        and, if the call checks its input or you state a goal, a sweep of faults. {CAVEAT}
      </p>
      <div className="report-fields">
        <ChoiceField
          label="Models to try"
          value={model ?? ''}
          choices={[{ value: '', label: 'each' }, ...MODEL_CHOICES]}
          onChange={(chosen) => setProject({ ...project, model: chosen || undefined })}
        />
        {Object.entries(SHARED_OPTIONS).map(([each, option]) => (
          <OptionField
            key={each}
            option={option}
            value={shared[each]}
            onChange={(text) => setProject({ ...project, shared: withChoice(shared, each, text) })}
          />
        ))}
      </div>
      <div className="row">
        <Action className={report ? undefined : 'primary'} enabled={!task.progress} onClick={make}>
          Make the report
        </Action>
        {report && <button onClick={() => save('html', reportAsHtml(report))}>Save as HTML</button>}
        {report && (
          <button onClick={() => save('json', JSON.stringify(report, null, 1))}>Save as JSON</button>
        )}
      </div>
      <TaskStatus task={task} />
      {report && chaptersOf(report).map((chapter) => <ChapterView key={chapter.title} {...chapter} />)}
      {command && <Copyable label="The same in your CI" text={command} />}
    </Card>
  );
}
