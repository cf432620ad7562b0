// What the lessons' and the reference pages' MDX is rendered with.
import { type ComponentProps, createContext, type ReactNode, use, useId } from 'react';
import { GLOSSARY } from '../../lessons/reference/glossary.ts';
import { Picture } from '../pictures/Picture.tsx';
import { Excerpt } from './excerpts/Excerpt.tsx';
import 'katex/dist/katex.min.css';
import './prose.css';

/** A lesson's text is one file, of which one page shows at a time. */
export const Showing = createContext({ page: '', section: 'text' });

type Children = { children: ReactNode };

function Page({ id, children }: { id: string } & Children): ReactNode {
  const { page, section } = use(Showing);
  return page === id && section === 'text' ? children : null;
}

function Why({ id, children }: { id: string } & Children): ReactNode {
  const { page, section } = use(Showing);
  return page === id && section === 'why' ? children : null;
}

/** Its definition opens in place, so that the reader keeps theirs. */
function Term({ name, children }: { name: string } & Children): ReactNode {
  const id = useId();
  const { term, definition } = GLOSSARY[name] ?? {};
  return (
    <>
      <button className="term" data-term={name} popoverTarget={id}>
        {children}
      </button>
      <span className="definition" id={id} popover="auto">
        <strong>{term}</strong>
        <span>{definition}</span>
        <a href="#/reference/glossary">The whole glossary</a>
      </span>
    </>
  );
}

function Link({ href = '', children }: ComponentProps<'a'>): ReactNode {
  const [scheme, name = ''] = href.split(':');
  return scheme === 'glossary' ? <Term name={name}>{children}</Term> : <a href={href}>{children}</a>;
}

/** A wide one scrolls, which the keyboard must be able to do too. */
const Code = (props: ComponentProps<'pre'>): ReactNode => <pre {...props} tabIndex={0} />;

export const COMPONENTS = { a: Link, pre: Code, Page, Why, Excerpt, Picture };

/** Plain text, with `code` in backticks. */
export function Inline({ text }: { text: string }): ReactNode {
  return text.split('`').map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece));
}
