import type { ReactNode } from 'react';
import { WIDTH } from './geometry.ts';
import './figure.css';
import './parts.css';

/** Every caption opens by saying how far its picture can be trusted. */
const KINDS = { drawing: 'A drawing.', worked: 'A worked example.', measured: 'From the emulator.' };

interface FigureProps {
  height: number;
  kind?: keyof typeof KINDS;
  /** What it shows, for a reader who cannot see it. */
  description: string;
  caption: ReactNode;
  /** Of a live picture: what moves it, and the sentence that changes as it moves. */
  controls?: ReactNode;
  says?: ReactNode;
  isBusy?: boolean;
  children?: ReactNode;
}

export function Figure(props: FigureProps): ReactNode {
  const { height, kind = 'drawing', description, caption, controls, says, isBusy, children } = props;
  return (
    <figure className="picture" aria-busy={isBusy}>
      <svg viewBox={`0 0 ${WIDTH} ${height}`} role="img" aria-label={description}>
        {children}
      </svg>
      {controls && <div className="picture-controls">{controls}</div>}
      {says && (
        <p className="picture-says" aria-live="polite" aria-atomic>
          {says}
        </p>
      )}
      <figcaption>
        <strong>{KINDS[kind]}</strong> {caption}
      </figcaption>
    </figure>
  );
}
