import { type ReactNode, useState } from 'react';
import { countOf } from '../../common/format.ts';
import type { Row, TaskMark } from '../../lab/running/assignments/marks.ts';
import { ChoiceField } from '../ui/fields.tsx';
import { Table } from '../ui/labelled.tsx';

const FILTERS: Record<string, (row: Row) => unknown> = {
  everyone: () => true,
  'handed in': ({ counted }) => counted,
  flagged: ({ flags }) => flags.length,
  missing: ({ counted }) => !counted,
};

function scoreOf({ task, right, of, judgement }: TaskMark): string {
  const cycles = judgement?.outcome === 'passes' ? ` in ${countOf(judgement.cycles ?? 0, 'cycle')}` : '';
  return `${task.name} ${right}/${of}${cycles}`;
}

function Answer({ mark: { task, answer, judgement } }: { mark: TaskMark }): ReactNode {
  if (!judgement) return <dd>{answer ? <code>{answer}</code> : <em>No answer.</em>}</dd>;
  return (
    <dd>
      <p className={`notice ${judgement.outcome === 'passes' ? 'good' : ''}`}>{judgement.message}</p>
      <pre tabIndex={0} role="region" aria-label={`The code for ${task.title}`}>
        {answer}
      </pre>
    </dd>
  );
}

function Work({ counted }: { counted: NonNullable<Row['counted']> }): ReactNode {
  return (
    <details>
      <summary>{counted.marks.map(scoreOf).join(' · ')}</summary>
      <dl className="field">
        {counted.marks.map((mark) => (
          <div key={mark.task.name}>
            <dt className="label">{mark.task.title}</dt>
            <Answer mark={mark} />
            <dd className="written">{mark.reason || <em>No reasons.</em>}</dd>
          </div>
        ))}
      </dl>
      <p className="muted">From {counted.file}</p>
    </details>
  );
}

export function MarksTable({ rows }: { rows: Row[] }): ReactNode {
  const [filter, setFilter] = useState('everyone');
  return (
    <>
      <div className="row">
        <ChoiceField label="Show" value={filter} choices={Object.keys(FILTERS)} onChange={setFilter} />
      </div>
      <Table
        className="marks"
        aria-label="Marks"
        headings={['Student', 'Mark', 'Answers, reasons and flags']}
      >
        {rows
          .filter((row) => FILTERS[filter]?.(row))
          .map(({ student: { id, name }, counted, flags }) => (
            <tr key={id}>
              <th scope="row">
                {name}
                {id !== name && <small> {id}</small>}
              </th>
              <td>{counted ? `${counted.percent}%` : 'missing'}</td>
              <td>
                {counted && <Work counted={counted} />}
                {flags.map(({ kind, detail }, index) => (
                  <p key={index} className="notice warn">
                    <strong>{kind}:</strong> {detail}
                  </p>
                ))}
              </td>
            </tr>
          ))}
      </Table>
    </>
  );
}
