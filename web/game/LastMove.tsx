// The second part of a game: a guess at the key, and with it a forgery or the answer to a challenge.
import { type ReactNode, useMemo } from 'react';
import { pointBits } from '../../lab/systems/pairing/firmware.ts';
import { type Game, packed } from '../../lab/systems/pairing/game/game.ts';
import {
  answerChallenges,
  assembleKey,
  CHALLENGES,
  readGuess,
  tagWith,
} from '../../lab/systems/pairing/game/player.ts';
import type { Bn } from '../../wasm/crypto/bn/bn.ts';
import { abridged } from '../bench/views/PointView.tsx';
import { attempt, type Attempted } from '../ui/attempt.ts';
import { Problem, TextField } from '../ui/fields.tsx';
import { useTied } from '../ui/kept.ts';
import { Card } from '../ui/labelled.tsx';
import type { GameTable } from './useSitting.ts';

interface Said {
  text: string;
  isWin?: boolean;
}

interface MoveProps extends GameTable {
  /** Makes a move with the guessed key, if there is one, and shows what it says. */
  act: (move: (key: Uint8Array | null) => Said) => () => void;
}

function Forging({ game, bn, sitting, note, act }: MoveProps): ReactNode {
  const forge = act((key) => {
    const message = new TextEncoder().encode(sitting.message);
    const isWin = game.forge(message, tagWith(bn, key, message));
    return {
      isWin,
      text: isWin ? 'Won. The verifier accepts your tag.' : 'Lost. The verifier refuses your tag.',
    };
  });
  return (
    <>
      <TextField
        label="A message that the device has not tagged"
        value={sitting.message}
        onCommit={(message) => note({ message })}
      />
      <div className="row">
        <button className="primary" onClick={forge}>
          Forge its tag
        </button>
      </div>
    </>
  );
}

function Telling({ game, bn, sitting, note, act }: MoveProps): ReactNode {
  const open = game.openChallenge;
  const ciphertext = open?.ciphertext;
  const opened = useMemo(() => {
    const key = attempt(() => readGuess(bn, sitting.guess)).value;
    return key && ciphertext && bn.pair(key, ciphertext);
  }, [bn, sitting.guess, ciphertext]);

  const ask = act(() => {
    game.challenge();
    note();
    return { text: 'Is this the key in the ciphertext, or a random one?' };
  });

  const answer = (isReal: boolean): (() => void) =>
    act(() => {
      const streak = game.decide(isReal) ? sitting.streak + 1 : 0;
      note({ streak });
      if (streak === 0) return { text: 'Wrong. The count starts again.' };
      const isWin = streak >= CHALLENGES;
      return {
        isWin,
        text: `${streak} right in a row. ${isWin ? 'Won.' : `Luck gets half; ${CHALLENGES} win.`}`,
      };
    });

  const answerMany = act((key) => {
    const right = answerChallenges(bn, game, key);
    const isWin = right === CHALLENGES;
    note({ streak: isWin ? CHALLENGES : 0 });
    return {
      isWin,
      text: `${right} of ${CHALLENGES} right. ${isWin ? 'Won.' : 'Lost: the key would get them all.'}`,
    };
  });

  return (
    <>
      {open && (
        <dl className="method">
          <dt className="label">The key on offer</dt>
          <dd className="message">{abridged(open.candidate)}</dd>
          <dt className="label">Your guess decapsulates</dt>
          <dd className="message">{opened ? abridged(opened) : 'nothing'}</dd>
        </dl>
      )}
      <div className="row">
        <button onClick={open ? answer(true) : ask}>{open ? 'Real' : 'Ask for a challenge'}</button>
        {open && <button onClick={answer(false)}>Random</button>}
        <button className="primary" onClick={answerMany}>
          Answer {CHALLENGES} challenges with your guess
        </button>
      </div>
    </>
  );
}

/** What the leaks spell, if they are enough for a point. */
function assemble(bn: Bn, game: Game): { text: string; guess?: string } {
  const needed = pointBits(game.curve);
  const leaked = game.lambda * game.rounds.filter(({ leaks }) => !leaks.includes(null)).length;
  if (leaked < needed)
    return { text: `The leaks have at most ${leaked} of a point’s ${needed} bits, which is too few.` };
  const key = assembleKey(bn, game);
  if (!key) return { text: 'End to end, the leaks are not a point of the curve.' };
  const found =
    game.halves === 2 ? 'each half’s leaks are a point, and their sum is' : 'the leaks are the point';
  const guess = packed(key).toString(16);
  return {
    guess,
    text: `End to end, ${found} ${guess}. Half of all numbers are points, so it may not be the key.`,
  };
}

export function LastMove(table: GameTable): ReactNode {
  const { game, bn, sitting, note } = table;
  const { guess, message } = sitting;
  const [said, setSaid] = useTied<Attempted<Said>>('last move', [game, guess, message], {});
  const [assembled, setAssembled] = useTied<ReturnType<typeof assemble> | undefined>(
    'assembled leaks',
    [game, game.rounds.length],
    undefined,
  );
  const act: MoveProps['act'] = (move) => () => setSaid(attempt(() => move(readGuess(bn, guess))));

  function putTogether(): void {
    const found = assemble(bn, game);
    setAssembled(found);
    if (found.guess && guess === '') note({ guess: found.guess });
  }

  const Move = game.publicKey ? Telling : Forging;
  return (
    <Card label={`2. ${game.publicKey ? 'Tell a real key from a random one' : 'Forge a tag'}`}>
      <div className="row">
        <button onClick={putTogether}>Put the leaks together</button>
        {assembled?.guess && assembled.guess !== guess && (
          <button onClick={() => note({ guess: assembled.guess })}>Use that in place of my guess</button>
        )}
      </div>
      <p className="muted assembled" aria-live="polite">
        {assembled?.text ??
          'By hand: a guess at the key is one number, in hex. The first query’s bits are its lowest, so write the leaks from the top of the log down.'}
      </p>
      <TextField
        label="Your guess at the key (hex)"
        placeholder="none"
        value={guess}
        onCommit={(typed) => note({ guess: typed })}
      />
      <Move {...table} act={act} />
      <div aria-live="polite">
        {said.value && <p className={`notice ${said.value.isWin ? 'good' : ''}`}>{said.value.text}</p>}
      </div>
      <Problem error={said.error} />
    </Card>
  );
}
