// The page on which a lecturer chooses a handout, sees it, and prints it.
import { type ReactNode, type RefObject, useEffect, useRef, useState } from 'react';
import * as z from 'zod/mini';
import { LESSONS, type ListedLesson } from '../../lessons/course.ts';
import { useText } from '../lesson/useText.tsx';
import { Action, ChoiceField, Problem, TextField } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { NotFound } from '../ui/NotFound.tsx';
import { replaceRoute, useTitle } from '../ui/route.ts';
import { Paper } from './Paper.tsx';
import './handout.css';

const ANSWERS = 'answers';

const COPIES = [
  { value: '', label: 'the students’, with room to answer' },
  { value: ANSWERS, label: 'yours, with the answers' },
];

const show = (name: string, copy: string): void =>
  replaceRoute(['#/teach/handout', name, copy].filter(Boolean).join('/'));

/** Undefined if `site` is no web address. One that is typed without its scheme gets HTTPS. */
function linkTo({ name }: ListedLesson, site: string): string | undefined {
  const url = URL.parse(`#/lesson/${name}`, site.includes('://') ? site : `https://${site}`);
  return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
}

/** A picture is loaded when it is first shown, and some then record traces. */
function useIsDrawn(): [isDrawn: boolean, holder: RefObject<HTMLDivElement | null>] {
  const holder = useRef<HTMLDivElement>(null);
  const [isDrawn, setDrawn] = useState(false);
  useEffect(() => {
    const element = holder.current as HTMLDivElement;
    const look = (): void => setDrawn(element.querySelector('[aria-busy=true]') === null);
    const observer = new MutationObserver(look);
    observer.observe(element, { subtree: true, childList: true, attributeFilter: ['aria-busy'] });
    look();
    return () => observer.disconnect();
  }, []);
  return [isDrawn, holder];
}

function HandoutOf({ lesson, copy }: { lesson: ListedLesson; copy: string }): ReactNode {
  const hasAnswers = copy === ANSWERS;
  // A browser names the PDF after this.
  useTitle(`Lesson ${lesson.number}, ${lesson.title}${hasAnswers ? ', with answers' : ''}`);
  const here = location.origin + location.pathname;
  const [site, setSite] = useTyped('address of the class’s site', z.string(), '');
  const link = linkTo(lesson, site || here);
  const { prose, error } = useText(lesson);
  const [isDrawn, holder] = useIsDrawn();
  return (
    <div className="stack handout">
      <section className="card stack handout-controls" aria-label="The handout">
        <p className="label">
          <a href="#/teach/lessons">Back to Teach</a>
        </p>
        <div className="handout-fields">
          <ChoiceField
            label="Lesson"
            value={lesson.name}
            choices={LESSONS.map(({ name, number, title }) => ({
              value: name,
              label: `${number}. ${title}`,
            }))}
            onChange={(name) => show(name, copy)}
          />
          <ChoiceField
            label="Copy"
            value={copy}
            choices={COPIES}
            onChange={(other) => show(lesson.name, other)}
          />
          <TextField
            label="Where your class finds LeakLab"
            value={site}
            placeholder={here}
            onCommit={setSite}
          />
          <Action className="primary" enabled={isDrawn} onClick={() => print()}>
            {isDrawn ? 'Print, or save as PDF' : 'Drawing the pictures…'}
          </Action>
        </div>
        {!link && <Problem error={new Error(`"${site}" is no web address, so the handout has no link.`)} />}
        <Problem error={error} />
      </section>
      <div ref={holder}>
        {prose ? (
          <Paper key={`${lesson.name} ${copy}`} {...{ lesson, prose, link, hasAnswers }} />
        ) : (
          <p className="muted" aria-busy>
            Loading…
          </p>
        )}
      </div>
    </div>
  );
}

export function Handout({ rest }: { rest: string }): ReactNode {
  const [name, copy = ''] = rest.split('/');
  const lesson = name ? LESSONS.find((each) => each.name === name) : LESSONS[0];
  const isCopy = COPIES.some(({ value }) => value === copy);
  return lesson && isCopy ? <HandoutOf lesson={lesson} copy={copy} /> : <NotFound />;
}
