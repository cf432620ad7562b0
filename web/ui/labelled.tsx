// The pieces that put a name on what they hold, in a way that screen readers follow.
import { type ReactNode, useId } from 'react';

interface Props {
  label: ReactNode;
  children: ReactNode;
}

export function Card({ label, children }: Props): ReactNode {
  const id = useId();
  return (
    <section className="card stack" aria-labelledby={id}>
      <h2 id={id}>{label}</h2>
      {children}
    </section>
  );
}

/** Holds one input. */
export function Field({ label, children }: Props): ReactNode {
  return (
    <label className="field">
      <span className="label">{label}</span>
      {children}
    </label>
  );
}

/** Holds a result. */
export function Captioned({ label, children }: Props): ReactNode {
  return (
    <div className="field">
      <span className="label">{label}</span>
      {children}
    </div>
  );
}

export function ColumnHeadings({ titles }: { titles: string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {titles.map((title, column) => (
          <th key={column} scope="col">
            {title}
          </th>
        ))}
      </tr>
    </thead>
  );
}
