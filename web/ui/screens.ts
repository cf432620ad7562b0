// The app's screens, as the menu and the search name them.

export interface Screen {
  title: string;
  /** What one does there, in a line. */
  summary: string;
  href: string;
}

export interface Group {
  title: string;
  /** The pages, as in `#/PAGE`, that belong to it. */
  pages: string[];
  screens: Screen[];
  /** Its screens list each other, so the menu goes straight to this address. */
  href?: string;
}

export const GROUPS: Group[] = [
  {
    title: 'Learn',
    pages: ['course', 'lesson', 'papers', 'tables', 'data', 'hand-in'],
    screens: [
      { title: 'The course', summary: 'Guided lessons that check your answers', href: '#/course' },
      { title: 'The five papers', summary: 'Published protections, built and attacked', href: '#/papers' },
      { title: 'Hand in', summary: 'Answer an assignment from your teacher', href: '#/hand-in' },
      { title: 'Your data', summary: 'Save your progress to a file, or restore it', href: '#/data' },
    ],
  },
  {
    title: 'Play',
    pages: ['playground', 'challenges', 'matrix', 'game'],
    screens: [
      {
        title: 'Playground',
        summary: 'Run any attack on any device, or script your own',
        href: '#/playground',
      },
      { title: 'Challenges', summary: 'Break a device within a budget, with no hints', href: '#/challenges' },
      {
        title: 'Attacks against protections',
        summary: 'A matrix of which attack breaks what',
        href: '#/matrix',
      },
      { title: 'The leakage game', summary: 'Play the attacker in a security proof', href: '#/game' },
    ],
  },
  {
    title: 'Your code',
    pages: ['workshop', 'own'],
    screens: [
      { title: 'Workshop', summary: 'Write or edit C, and attack it a second later', href: '#/workshop' },
      {
        title: 'Your firmware',
        summary: 'Test your own ELF, HEX or binary file for leaks',
        href: '#/own/firmware',
      },
      {
        title: 'Your traces',
        summary: 'Attack files that you measured on a real chip',
        href: '#/own/traces',
      },
    ],
  },
  {
    title: 'Teach',
    href: '#/teach',
    pages: ['teach', 'present', 'assignments'],
    screens: [
      {
        title: 'Plans for teaching',
        summary: 'Fit the course to a lecture, a lab or a term',
        href: '#/teach/plans',
      },
      {
        title: 'Notes on each lesson',
        summary: 'Goals, timing and usual mistakes, for the teacher',
        href: '#/teach/lessons',
      },
      {
        title: 'Playlists',
        summary: 'Present lessons and runs as slides on a projector',
        href: '#/teach/playlist',
      },
      { title: 'Saved runs', summary: 'Show a long run in class without the wait', href: '#/teach/runs' },
      {
        title: 'Device check',
        summary: 'See whether this browser is ready for a lab, also offline',
        href: '#/teach/check',
      },
      {
        title: 'Assignments',
        summary: 'Set and mark homework, with a key for each student',
        href: '#/assignments',
      },
    ],
  },
  {
    title: 'Reference',
    href: '#/reference',
    pages: ['reference'],
    screens: [
      { title: 'Glossary', summary: 'Every term of the course, defined', href: '#/reference/glossary' },
      {
        title: 'Just enough AES',
        summary: 'The cipher’s state, rounds and key schedule',
        href: '#/reference/aes',
      },
      {
        title: 'Correlation and the t-test',
        summary: 'The statistics behind the attacks and tests',
        href: '#/reference/correlation',
      },
      {
        title: 'Just enough elliptic curves',
        summary: 'Points, scalars and how they are multiplied',
        href: '#/reference/elliptic-curves',
      },
      {
        title: 'Just enough pairings',
        summary: 'The map behind the MAC and the KEM',
        href: '#/reference/pairings',
      },
      {
        title: 'Why did my attack fail?',
        summary: 'Help when no key comes out',
        href: '#/reference/why-did-my-attack-fail',
      },
    ],
  },
];
