import { type ReactNode, useState } from 'react';
import { formatCount } from '../../../emulator/errors.ts';
import { defineExperiment } from '../../../lab/experiment/experiment.ts';
import { reportAsHtml } from '../../../lab/report/html.ts';
import { CHECKS, makeReport, type Report } from '../../../lab/report/report.ts';
import type { Sources } from '../../../lab/report/sources.ts';
import { CAVEAT, type Chapter, chaptersOf } from '../../../lab/report/tables.ts';
import { Table } from '../../bench/views/TvlaTables.tsx';
import { attempt } from '../../ui/attempt.ts';
import { Copyable } from '../../ui/Copyable.tsx';
import { download } from '../../ui/download.ts';
import { TaskStatus, useTask } from '../../ui/Task.tsx';
import { type Form, type Image, reportCommand, settingsOf } from './project.ts';

const [TRACES, MOST_ROWS] = [2000, 12];
const DOING = { tvla: 'Testing for leakage', 'constant-time': 'Comparing paths', sweep: 'Sweeping faults' };

function ChapterView({ title, passed, paragraphs, headings, rows }: Chapter): ReactNode {
  return (
    <div className="stack chapter">
      <p className={`notice ${passed ? 'good' : 'warn'}`}>
        <strong>
          {title}: {passed ? 'nothing found.' : 'failed.'}
        </strong>{' '}
        {paragraphs.join(' ')}
      </p>
      {rows.length > 0 && (
        <Table
          caption={
            rows.length > MOST_ROWS
              ? `The first ${MOST_ROWS}. The saved report has all ${formatCount(rows.length)}.`
              : ''
          }
          headings={headings}
        >
          {rows.slice(0, MOST_ROWS).map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column}>
                  {headings[column] === 'Source' || headings[column] === 'Instruction' ? (
                    <code>{cell}</code>
                  ) : (
                    cell
                  )}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
    </div>
  );
}

export function ReportCard({
  image,
  form,
  sources,
}: {
  image: Image;
  form: Form;
  sources: Sources;
}): ReactNode {
  const task = useTask();
  const [made, setMade] = useState<{ report: Report; image: Image; form: Form }>();
  const report = made?.image === image && made.form === form ? made.report : undefined;
  const command = attempt(() => reportCommand(image, form)).value;

  const make = (): void =>
    task.start(DOING.tvla, async (job, tell) => {
      const experiment = defineExperiment({ ...settingsOf(image, form), traces: TRACES });
      const plan = {
        name: image.name,
        experiment,
        file: image.file,
        sources,
        goal: form.texts.goal || undefined,
      };
      const result = await makeReport(job, plan, (check, fraction) =>
        tell((CHECKS.indexOf(check) + fraction) / CHECKS.length, DOING[check]),
      );
      setMade({ report: result, image, form });
    });
  const save = (ending: string, text: string): void =>
    download(`${image.name.replace(/\.\w+$/, '')}-report.${ending}`, new Blob([text]));

  return (
    <section className="card stack" aria-labelledby="report">
      <h2 id="report">Report</h2>
      <p className="muted">
        A leakage test, a constant-time check and, if you state a goal, a sweep of faults. {CAVEAT}
      </p>
      <div className="row">
        <button className={report ? undefined : 'primary'} onClick={make}>
          Make the report
        </button>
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
