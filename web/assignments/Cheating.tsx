import type { ReactNode } from 'react';
import { Card } from '../ui/labelled.tsx';

const WAYS = {
  'Lessons and challenges: do not give marks for them.':
    'They run in the student’s browser, which holds the key. Its developer tools can read that key, or mark anything as solved.',
  'An assignment’s key: it cannot be looked up or copied.':
    'It is in no file that the student has, and a classmate’s key earns no more than a guess and is flagged. But a friend, a script or an AI can attack the file for them, and that leaves no sign.',
  'The method: one student can tell everyone.':
    'It is the same for the whole class, and LeakLab’s own attacks then find the key in a few clicks. So a right key shows that the attack was run, not that it was understood.',
  'A defence: its verdict cannot be forged, but its code can be copied.':
    'A hand-in holds only the C, which your own machine compiles and attacks again. Code that differs only in comments and layout is flagged. Renamed code is not, and LeakLab’s public source has solutions to its own tasks, so set C of your own if the mark matters.',
  'The written reasons: they can be copied or generated.':
    'Only the very same words are flagged. If the mark matters, ask each student to explain theirs.',
  'Names and times: a hand-in is not signed.':
    'Whoever has a student’s sheet or trace file can hand in as that student, and its time comes from their own clock. Take the sender and the deadline from your course’s site.',
};

export function Cheating(): ReactNode {
  return (
    <Card label="How a student could cheat">
      {Object.entries(WAYS).map(([what, how]) => (
        <p key={what}>
          <strong>{what}</strong> {how}
        </p>
      ))}
    </Card>
  );
}
