import type { ReactNode } from 'react';
import type { ClassList, Student } from '../../lab/running/assignments/class-list.ts';
import { Table } from '../ui/labelled.tsx';

export function ClassTable({ students, label }: { students: Student[]; label: string }): ReactNode {
  return (
    <div className="class-table" role="region" aria-label={label} tabIndex={0}>
      <Table headings={['Name', 'ID']}>
        {students.map(({ id, name }) => (
          <tr key={id}>
            <td>{name}</td>
            <td>{id === name ? '' : id}</td>
          </tr>
        ))}
      </Table>
    </div>
  );
}

export function ListAsRead({ list: { students, understood, leftOut } }: { list: ClassList }): ReactNode {
  return (
    <>
      <p className={`notice ${leftOut.length > 0 ? 'warn' : 'good'}`} role="status">
        {[understood, ...leftOut].join(' ')}
      </p>
      <ClassTable students={students} label="The list as it was read" />
    </>
  );
}
