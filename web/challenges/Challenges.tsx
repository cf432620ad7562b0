import type { ReactNode } from 'react';
import { describeBudget } from '../../lab/victim/budget.ts';
import { CHALLENGES } from '../../lessons/challenges/catalogue.ts';
import { NotFound } from '../ui/NotFound.tsx';
import { useTitle } from '../ui/route.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import { ChallengePage, Grade } from './ChallengePage.tsx';
import { loadSolved } from './record.ts';
import './challenges.css';

const PARTS = [...new Set(CHALLENGES.map(({ part }) => part))];

function List(): ReactNode {
  useTitle('Challenges');
  // Without storage the list just shows none as solved. A challenge says why.
  const { value: solved = [] } = useLoaded(loadSolved);
  return (
    <div className="stack">
      <h1>Challenges</h1>
      <p className="challenge-rules">
        Each gives you a device and a budget, and no hints. Any attack that breaks the device within the
        budget solves it. You have solved {solved.length} of {CHALLENGES.length}.
      </p>
      {PARTS.map((part) => (
        <section key={part} className="field">
          <h2 className="label">{part}</h2>
          <ul className="challenges">
            {CHALLENGES.filter((each) => each.part === part).map((challenge) => (
              <li key={challenge.name} className="card" data-solved={solved.includes(challenge)}>
                <h3>
                  <a href={`#/challenges/${challenge.name}`}>{challenge.title}</a>
                </h3>
                <p className="muted">{challenge.story}</p>
                <p className="row label">
                  <Grade grade={challenge.grade} />
                  <span>{describeBudget(challenge.budget)}</span>
                  {solved.includes(challenge) && <strong>✓ Solved</strong>}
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
  const challenge = CHALLENGES.find(({ name }) => name === rest);
  return challenge ? <ChallengePage key={rest} challenge={challenge} /> : <NotFound />;
}
