import type { ReactNode } from 'react';
import type { Column, Row, Table } from '../../lab/evaluation/costs/paper.ts';
import { setupOfRow } from '../../lab/running/tables/tables.ts';
import { formatCell, groupsOf, notesOf } from '../../lab/running/tables/wording.ts';
import { playgroundAddress } from '../ui/address.ts';

function Head({ columns }: { columns: Column[] }): ReactNode {
  return (
    <thead>
      {columns.some(({ group }) => group) && (
        <tr className="figures-groups">
          <td />
          {groupsOf(columns).map(({ group, members }, index) =>
            group ? (
              <th key={index} scope="col" colSpan={members.length}>
                <span>{group}</span>
              </th>
            ) : (
              <td key={index} colSpan={members.length} />
            ),
          )}
        </tr>
      )}
      <tr>
        <td />
        {columns.map(({ key, title, cited }) => (
          <th key={key} scope="col" data-cited={cited}>
            {title}
          </th>
        ))}
      </tr>
    </thead>
  );
}

function Line({ row, columns, notes }: { row: Row; columns: Column[]; notes: string[] }): ReactNode {
  const setup = setupOfRow(row);
  return (
    <tr>
      <th scope="row">
        {setup ? <a href={playgroundAddress(setup)}>{row.label}</a> : row.label}
        {row.note && (
          <sup title={row.note}>
            <span className="visually-hidden">, note </span>
            {notes.indexOf(row.note) + 1}
          </sup>
        )}
        {row.excerpt && (
          <small className="muted figures-excerpt">
            Too long for one trace: opens at <code>{row.excerpt.split('/').at(-1)}</code>
          </small>
        )}
      </th>
      {columns.map((column) => (
        <td key={column.key} data-cited={column.cited}>
          {formatCell(row, column)}
        </td>
      ))}
    </tr>
  );
}

/** A table with its notes. Where it is too wide, it scrolls behind its first column. */
export function Figures({ title, columns, rows }: Table & { title: string }): ReactNode {
  const notes = notesOf(rows);
  return (
    <>
      <div className="figures" role="group" aria-label={`Table: ${title}`} tabIndex={0}>
        <table>
          <Head columns={columns} />
          {groupsOf(rows).map(({ group, members }, index) => (
            <tbody key={index}>
              {group && (
                <tr>
                  <th scope="rowgroup" colSpan={1 + columns.length}>
                    <span>{group}</span>
                  </th>
                </tr>
              )}
              {members.map((row) => (
                <Line key={row.label} {...{ row, columns, notes }} />
              ))}
            </tbody>
          ))}
        </table>
      </div>
      {notes.length > 0 && (
        <ol className="figures-notes muted" aria-label="Notes">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ol>
      )}
    </>
  );
}
