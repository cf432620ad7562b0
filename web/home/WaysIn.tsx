import type { ReactNode } from 'react';

interface Way {
  title: string;
  /** An icon's path, in a square of 24. */
  icon: string;
  text: string;
  /** The first is its button. */
  links: [title: string, href: string][];
}

const WAYS: Way[] = [
  {
    title: 'Learn',
    icon: 'M12 6.5C10 5 7 4.5 3 4.5v14c4 0 7 .5 9 2 2-1.5 5-2 9-2v-14c-4 0-7 .5-9 2v14',
    text: 'Go from reading your first trace to breaking elliptic curves. In each lesson you predict, attack and then defend. You need some C, and no cryptography.',
    links: [
      ['Start the course', '#/lesson/reading-a-trace'],
      ['See all lessons', '#/course'],
    ],
  },
  {
    title: 'Play',
    icon: 'M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 4.5l-3 15',
    text: 'Aim any attack at any device, or write an attack script of your own. In the workshop you edit the chip’s C, and attack it a second later.',
    links: [
      ['Open the playground', '#/playground'],
      ['Workshop', '#/workshop'],
    ],
  },
  {
    title: 'Teach',
    icon: 'M2 4h20M4 4v12h16V4M12 16v2l-4 3m4-3 4 3M7 11h2l1.5-3.5 2.5 6 1.5-2.5H17',
    text: 'Project live attacks as slides, and set assignments with a different key for each student. Your class needs only a browser: no boards and no accounts.',
    links: [
      ['Plan a class', '#/teach'],
      ['Set an assignment', '#/assignments'],
    ],
  },
];

export function WaysIn(): ReactNode {
  return (
    <div className="ways">
      {WAYS.map(({ title, icon, text, links }) => (
        <section key={title} className="card way">
          <h2>
            <svg viewBox="0 0 24 24" aria-hidden>
              <path d={icon} />
            </svg>
            {title}
          </h2>
          <p>{text}</p>
          <p className="row">
            {links.map(([name, href], index) => (
              <a key={href} className={index === 0 ? 'button' : undefined} href={href}>
                {name}
              </a>
            ))}
          </p>
        </section>
      ))}
    </div>
  );
}
