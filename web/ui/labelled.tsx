// The pieces that put a name on what they hold, in a way that screen readers follow.
import { type ComponentProps, type ReactNode, useId } from 'react';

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
export function Field({ label, isWide, children }: Props & { isWide?: boolean }): ReactNode {
  return (
    <label className={isWide ? 'field wide' : 'field'}>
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

interface TableProps extends ComponentProps<'table'> {
  caption?: string;
  headings: string[];
}

/** Holds the rows of its body. */
export function Table({ caption, headings, children, ...rest }: TableProps): ReactNode {
  return (
    <table {...rest}>
      {caption !== undefined && <caption className="label">{caption}</caption>}
      <thead>
        <tr>
          {headings.map((heading, column) => (
            <th key={column} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
