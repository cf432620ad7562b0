import type { ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';
import { defineExperiment, type Experiment } from '../../../lab/core/experiment.ts';
import { reportAsHtml } from '../../../lab/evaluation/report/html.ts';
import { CHECKS } from '../../../lab/evaluation/report/plan.ts';
import { makeReport, type Report } from '../../../lab/evaluation/report/report.ts';
import type { Sources } from '../../../lab/evaluation/report/sources.ts';
import { CAVEAT, type Chapter, chaptersOf, type Listing } from '../../../lab/evaluation/report/tables.ts';
import { Table } from '../../bench/views/TvlaTables.tsx';
import { attempt } from '../../ui/attempt.ts';
import { Copyable } from '../../ui/Copyable.tsx';
import { download } from '../../ui/download.ts';
import { Action } from '../../ui/fields.tsx';
import { TaskStatus, useTask } from '../../ui/Task.tsx';
import { allowedIn, type Form, type Image, reportCommand, settingsOf } from './project.ts';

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
      <Table caption={[caption, cut].filter(Boolean).join('. ')} headings={headings}>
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

interface Props {
  image: Image;
  form: Form;
  sources: Sources;
  traces: number | null;
}

export function ReportCard({ image, form, sources, traces }: Props): ReactNode {
  const task = useTask<Report>('report', [image, JSON.stringify(form), sources, traces]);
  const report = task.result;
  const define = (): Experiment =>
    defineExperiment({ ...settingsOf(image, form), traces: traces ?? USUAL_TRACES });
  const command = attempt(define).value && reportCommand(image, form, traces);

  const make = (): void =>
    task.start(DOING.tvla, async (job, tell) => {
      const experiment = define();
      const plan = {
        name: image.name,
        experiment,
        file: image.file,
        sources,
        models: form.texts.model === '' ? undefined : [experiment.model],
        goal: form.texts.goal || undefined,
        allow: allowedIn(form),
      };
      return makeReport(job, plan, (check, fraction) =>
        tell((CHECKS.indexOf(check) + fraction) / CHECKS.length, DOING[check]),
      );
    });
  const save = (ending: string, text: string): void =>
    download(`${image.name.replace(/\.\w+$/, '')}-report.${ending}`, new Blob([text]));

  return (
    <section className="card stack" aria-labelledby="report">
      <h2 id="report">Report</h2>
      <p className="muted">
        Leakage tests of each secret, with {formatCount(traces ?? USUAL_TRACES)} traces each, a constant-time
        check and, if the call checks its input or you state a goal, a sweep of faults. {CAVEAT}
      </p>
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
    </section>
  );
}
