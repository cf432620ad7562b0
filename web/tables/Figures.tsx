import type { ReactNode } from 'react';
import { encodeSetup } from '../../lab/experiment/link.ts';
import { DEFAULT_SETUP } from '../../lab/experiment/setup.ts';
import type { Column, Row, Run, Table } from '../../lab/tables/exhibit.ts';
import { formatCell, groupsOf, notesOf } from '../../lab/tables/wording.ts';

function linkTo({ device, switches, key }: Run): string {
  const setup = {
    ...DEFAULT_SETUP,
    devices: [{ name: device, switches }],
    key: key ?? null,
    analysis: 'trace',
  };
  return `#/playground/${encodeSetup(setup)}`;
}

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
  return (
    <tr>
      <th scope="row">
        {row.run ? <a href={linkTo(row.run)}>{row.label}</a> : row.label}
        {row.note && (
          <sup title={row.note}>
            <span className="visually-hidden">, note </span>
            {notes.indexOf(row.note) + 1}
          </sup>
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
