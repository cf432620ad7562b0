import type { ReactNode } from 'react';
import { PAPER_PAGES } from '../../lessons/papers/papers.ts';
import './cards.css';

export function PaperCards(): ReactNode {
  return (
    <ul className="paper-cards">
      {PAPER_PAGES.map(({ name, title, question }) => (
        <li key={name} className="card">
          <a href={`#/papers/${name}`}>{title}</a>
          <p className="muted">{question}</p>
        </li>
      ))}
    </ul>
  );
}
