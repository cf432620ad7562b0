import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { type Group, GROUPS, type Screen } from '../ui/screens.ts';

function ScreenLink({ title, summary, href }: Screen): ReactNode {
  const id = useId();
  return (
    <li>
      <a href={href} aria-describedby={id} aria-current={location.hash.startsWith(href) ? 'page' : undefined}>
        {title}
      </a>
      <span id={id}>{summary}</span>
    </li>
  );
}

/** A button that shows the group's screens. */
function Dropdown({ group, isCurrent }: { group: Group; isCurrent: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const whole = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    const { signal } = listening;
    const isOutside = ({ target }: Event): boolean => !whole.current?.contains(target as Node);
    for (const type of ['pointerdown', 'focusin', 'hashchange'])
      addEventListener(type, (event) => (event.target === window || isOutside(event)) && setOpen(false), {
        signal,
      });
    return () => listening.abort();
  }, [isOpen]);

  function close(): void {
    setOpen(false);
    button.current?.focus();
  }

  return (
    <div ref={whole} className="menu-group" onKeyDown={({ key }) => key === 'Escape' && close()}>
      <button
        ref={button}
        className="menu-item"
        aria-expanded={isOpen}
        aria-current={isCurrent || undefined}
        onClick={() => setOpen(!isOpen)}
      >
        {group.title}
        <svg viewBox="0 0 10 10" width={10} height={10} aria-hidden>
          <path d="M1.5 3.5 5 7l3.5-3.5" fill="none" stroke="currentColor" strokeWidth={1.5} />
        </svg>
      </button>
      {isOpen && (
        <ul className="menu-screens" onClick={close}>
          {group.screens.map((screen) => (
            <ScreenLink key={screen.href} {...screen} />
          ))}
        </ul>
      )}
    </div>
  );
}

export function Menu({ page }: { page: string }): ReactNode {
  return (
    <nav className="menu" aria-label="Main">
      {GROUPS.map((group) => {
        const { title, href, pages } = group;
        const isCurrent = pages.includes(page);
        return href ? (
          <a key={title} className="menu-item" href={href} aria-current={isCurrent ? 'page' : undefined}>
            {title}
          </a>
        ) : (
          <Dropdown key={title} group={group} isCurrent={isCurrent} />
        );
      })}
    </nav>
  );
}
