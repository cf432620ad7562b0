import { type ReactNode, useState } from 'react';
import type { Row } from '../../lab/running/assignments/marking.ts';
import { ChoiceField } from '../ui/fields.tsx';
import { Table } from '../ui/labelled.tsx';

const FILTERS: Record<string, (row: Row) => unknown> = {
  everyone: () => true,
  'handed in': ({ counted }) => counted,
  flagged: ({ flags }) => flags.length,
  missing: ({ counted }) => !counted,
};

function Work({ counted }: { counted: NonNullable<Row['counted']> }): ReactNode {
  return (
    <details>
      <summary>
        {counted.marks.map(({ task, right, of }) => `${task.name} ${right}/${of}`).join(' · ')}
      </summary>
      <dl className="field">
        {counted.marks.map(({ task, answer, reason }) => (
          <div key={task.name}>
            <dt className="label">{task.title}</dt>
            <dd>{answer ? <code>{answer}</code> : <em>No answer.</em>}</dd>
            <dd className="written">{reason || <em>No reasons.</em>}</dd>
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
