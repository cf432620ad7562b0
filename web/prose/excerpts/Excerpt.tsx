import type { ReactNode } from 'react';
import type { Line } from './cutting.ts';
import './excerpt.css';

const SIGNS = {
  marked: { sign: '▲', label: 'Marked:' },
  added: { sign: '+', label: 'Added:' },
  removed: { sign: '−', label: 'Removed:' },
  gap: undefined,
};

/** As plugin.ts leaves them. */
interface Props {
  title: string;
  /** Stands under the last marked line. */
  note: string;
  /** In JSON. */
  lines: string;
  /** The caption. */
  children?: ReactNode;
}

/** A piece of the firmware's real source, with its leak marked or its protection as a diff. */
export function Excerpt({ title, note, lines: json, children }: Props): ReactNode {
  const lines = JSON.parse(json) as Line[];
  const noted = lines.findLast(({ role }) => role === 'marked');
  return (
    <figure className="excerpt">
      <div className="excerpt-code">
        <span className="label">{title}</span>
        {lines.map((line, index) => {
          const { indent, pieces, role } = line;
          const { sign, label } = (role && SIGNS[role]) ?? {};
          return (
            <div key={index} data-role={role}>
              <span role={label && 'img'} aria-label={label}>
                {sign}
              </span>
              {/* Half the source's indentation suits a narrow column. */}
              <code style={{ marginLeft: `${indent / 2}ch` }}>
                {pieces.map(({ text, kind }, place) => (
                  <span key={place} data-kind={kind || undefined}>
                    {text}
                  </span>
                ))}
              </code>
              {line === noted && note && <strong>{note}</strong>}
            </div>
          );
        })}
      </div>
      {children && <figcaption className="muted">{children}</figcaption>}
    </figure>
  );
}
