import { type ReactNode, useCallback, useState } from 'react';
import { DEVICES } from '../../lab/device.ts';
import { openBn } from '../../lab/devices/shared/pairing.ts';
import { defineExperiment } from '../../lab/experiment/experiment.ts';
import { USUAL_LAMBDA } from '../../lab/game/analysis.ts';
import { type Bound, Game, isPlayable } from '../../lab/game/game.ts';
import { useTitle } from '../app/route.ts';
import { ChoiceField, Problem, TextField } from '../ui/fields.tsx';
import { readNumber } from '../ui/number.ts';
import { freshSeed } from '../ui/seed.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import { Bounds } from './Bounds.tsx';
import { LastMove } from './LastMove.tsx';
import { FIRST_CHOICE, Queries } from './Queries.tsx';
import '../bench/bench.css';
import './game.css';

const SCHEMES = DEVICES.filter(isPlayable).map(({ name, title, keeps }) => ({
  value: name,
  label: `${title}: ${keeps ? 'refreshed shares' : 'one fixed key'}`,
}));

const BOUNDS: { value: Bound; label: string }[] = [
  { value: 'length', label: 'the length of each leak' },
  { value: 'entropy', label: 'the min-entropy that it takes' },
];

export function GamePage(): ReactNode {
  useTitle('The leakage game');
  const [rules, setRules] = useState(() => ({
    device: 'mac/plain',
    lambda: String(USUAL_LAMBDA),
    bound: 'length',
    seed: freshSeed(),
  }));
  const [choices, setChoices] = useState([FIRST_CHOICE, FIRST_CHOICE]);
  const change = (changes: Partial<typeof rules>): void =>
    setRules({ ...rules, ...changes, seed: freshSeed() });
  const { value, error } = useLoaded(
    useCallback(() => {
      const { device, lambda, bound, seed } = rules;
      return Promise.all([
        Game.open(defineExperiment({ device, seed }), readNumber(lambda) ?? NaN, bound as Bound),
        openBn(),
      ]);
    }, [rules]),
  );
  const [game, bn] = value ?? [];

  return (
    <div className="stack game">
      <h1>The leakage game</h1>
      <p>
        This is the game that the proofs are about. In each query the device makes one call, and you choose
        what each half of that call leaks, up to λ bits. Then you must win without more help.{' '}
        <a href="#/lesson/the-leakage-game">Lesson 18</a> explains the rules.
      </p>
      <div className="row rules">
        <ChoiceField
          label="Scheme"
          value={rules.device}
          choices={SCHEMES}
          onChange={(device) => change({ device })}
        />
        <TextField
          label="λ (bits)"
          inputMode="numeric"
          value={rules.lambda}
          onCommit={(lambda) => change({ lambda })}
        />
        <ChoiceField
          label="λ bounds"
          value={rules.bound}
          choices={BOUNDS}
          onChange={(bound) => change({ bound })}
        />
        <button onClick={() => change({})}>New game</button>
      </div>
      <Problem error={error} />
      {game && bn && (
        <div className="stack" key={rules.seed}>
          <Queries {...{ game, choices }} onChoices={setChoices} />
          <LastMove {...{ game, bn }} />
          <section className="card stack" aria-labelledby="bounds">
            <h2 id="bounds">What is proved</h2>
            {game.halves === 1 && (
              <p>
                Nothing, for one fixed key: any λ above 0 breaks it. These bounds are for refreshed shares.
              </p>
            )}
            <Bounds kind={game.device.kind} curve={game.curve} lambda={game.lambda} />
          </section>
        </div>
      )}
    </div>
  );
}
