import type { ReactNode } from 'react';
import { DEVICES } from '../../lab/catalogue.ts';
import { isPlayable } from '../../lab/systems/pairing/firmware.ts';
import type { Bound } from '../../lab/systems/pairing/game/game.ts';
import { Bounds } from '../bench/views/Bounds.tsx';
import { ChoiceField, Problem, TextField } from '../ui/fields.tsx';
import { Card } from '../ui/labelled.tsx';
import { LastMove } from './LastMove.tsx';
import { Queries } from './Queries.tsx';
import { useSitting } from './useSitting.ts';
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

/** `opponent` is the device of the first game. Each has its own game in progress. */
export default function Game({ opponent }: { opponent?: string }): ReactNode {
  const { rules, table, error, startAgain, goBack } = useSitting(opponent);

  return (
    <div className="stack game">
      <p>
        In each query the device makes one call, and you choose what each half of that call leaks, up to λ
        bits. Then you must win without more help. <a href="#/lesson/the-leakage-game">Lesson 20</a> explains
        the rules.
      </p>
      <div className="row rules">
        <ChoiceField
          label="Scheme"
          value={rules.device}
          choices={SCHEMES}
          onChange={(device) => startAgain({ device })}
        />
        <TextField
          label="λ (bits)"
          inputMode="numeric"
          value={rules.lambda}
          onCommit={(lambda) => startAgain({ lambda })}
        />
        <ChoiceField
          label="λ bounds"
          value={rules.bound}
          choices={BOUNDS}
          onChange={(bound) => startAgain({ bound })}
        />
        <button onClick={() => startAgain()}>New game</button>
        {goBack && (
          <button className="quiet" onClick={goBack}>
            Back to the last game
          </button>
        )}
      </div>
      <Problem error={error} />
      {table && (
        <div className="stack" key={rules.seed}>
          <Queries {...table} />
          <LastMove {...table} />
          <Card label="What is proved">
            {table.game.halves === 1 && (
              <p>
                Nothing, for one fixed key: any λ above 0 breaks it. These bounds are for refreshed shares.
              </p>
            )}
            <Bounds kind={table.game.device.kind} curve={table.game.curve} lambda={table.game.lambda} />
          </Card>
        </div>
      )}
    </div>
  );
}
