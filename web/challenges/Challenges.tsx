import type { ReactNode } from 'react';
import { formatCount } from '../../common/format.ts';
import { describeBudget } from '../../lab/victim/budget.ts';
import { CHALLENGES } from '../../lessons/challenges/catalogue.ts';
import type { Challenge } from '../../lessons/challenges/challenge.ts';
import { DEFENCES } from '../../lessons/challenges/defences.ts';
import { NotFound } from '../ui/NotFound.tsx';
import { useTitle } from '../ui/route.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import { ChallengePage } from './ChallengePage.tsx';
import { DEFENCE_PART, DefencePage } from './DefencePage.tsx';
import { Grade } from './Heading.tsx';
import { loadStandings } from './record.ts';
import './challenges.css';

type Listed = Pick<Challenge, 'name' | 'title' | 'part' | 'grade' | 'story'> & { allowance: string };

const LISTED: Listed[] = [
  ...CHALLENGES.map((challenge) => ({ ...challenge, allowance: describeBudget(challenge.budget) })),
  ...DEFENCES.map(({ grade, defence }) => ({
    ...defence,
    grade,
    part: DEFENCE_PART,
    story: defence.question,
    allowance: `par ${formatCount(defence.par)} cycles`,
  })),
];

const PARTS = [...new Set(LISTED.map(({ part }) => part))];

function List(): ReactNode {
  useTitle('Challenges');
  // Without storage the list just shows none as solved. A challenge says why.
  const { value: standingOf } = useLoaded(loadStandings);
  const listed = LISTED.map((challenge) => ({ ...challenge, isSolved: false, ...standingOf?.(challenge) }));
  return (
    <div className="stack">
      <h1>Challenges</h1>
      <p className="challenge-rules">
        Most give you a device and a budget, and no hints: any attack that breaks the device within the budget
        solves one. In the last {DEFENCES.length} you write the defence in C, in as few cycles as you can. You
        have solved {listed.filter(({ isSolved }) => isSolved).length} of {listed.length}.
      </p>
      {PARTS.map((part) => (
        <section key={part} className="field">
          <h2 className="label">{part}</h2>
          <ul className="challenges">
            {listed
              .filter((each) => each.part === part)
              .map(({ name, title, story, grade, allowance, isSolved, best }) => (
                <li key={name} className="card" data-solved={isSolved}>
                  <h3>
                    <a href={`#/challenges/${name}`}>{title}</a>
                  </h3>
                  <p className="muted">{story}</p>
                  <p className="row label">
                    <Grade grade={grade} />
                    <span>{allowance}</span>
                    {isSolved && <strong>✓ Solved{best && ` in ${formatCount(best.cycles)}`}</strong>}
                  </p>
                </li>
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

export default function Challenges({ rest }: { rest: string }): ReactNode {
  if (rest === '') return <List />;
  const attacked = CHALLENGES.find(({ name }) => name === rest);
  if (attacked) return <ChallengePage key={rest} challenge={attacked} />;
  const defended = DEFENCES.find(({ defence }) => defence.name === rest);
  return defended ? <DefencePage key={rest} challenge={defended} /> : <NotFound />;
}
