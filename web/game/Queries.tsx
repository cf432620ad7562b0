// The first part of a game: a leakage function for each half, and what they have brought.
import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { pointBits } from '../../lab/systems/pairing/firmware.ts';
import { LISTED, type Listed } from '../../lab/systems/pairing/game/functions.ts';
import type { Game, HalfView, Leakage } from '../../lab/systems/pairing/game/game.ts';
import { abridged } from '../bench/views/PointView.tsx';
import { LazyEditor } from '../sandbox/LazyEditor.tsx';
import { evaluateLeak } from '../sandbox/leakage.ts';
import { Action, ChoiceField, Problem } from '../ui/fields.tsx';
import { useTyped } from '../ui/kept.ts';
import { Card, Table } from '../ui/labelled.tsx';
import { useTask } from '../ui/Task.tsx';
import type { GameTable } from './useSitting.ts';

const ALL: Partial<Record<string, Listed>> = LISTED;
const TYPED = 'typed';
/** Enough for a whole point. */
const MOST_DIGITS = 64;

const NAMES = {
  share: 'this half’s share, a BigInt: x, and above it a bit for y',
  next: 'the same after the refresh',
  step: 'the point that the refresh adds',
  scalar: 'in BEG-KEM, the t of the step [t]G1. Elsewhere 0',
  input: 'the message or the ciphertext, first byte lowest',
  partial: 'the first half’s pairing, which it hands to the second',
  query: 'this query’s number, from 0',
  lambda: 'λ',
  'bits(x, at, n)': 'n bits of x, from that place up',
  'weight(x)': 'how many bits are 1',
};

/** `source` is what was typed. It is kept while a listed function is chosen. */
const choiceSchema = z.object({ name: z.string(), source: z.string() });
type Choice = z.output<typeof choiceSchema>;

const FIRST_CHOICE: Choice = { name: 'bit-by-bit', source: '' };
const EXAMPLE = LISTED['bit-by-bit'].source;

/** Numbers of the right sizes that owe nothing to the key. */
function practiceView({ curve: { p }, rounds, lambda }: Game): HalfView {
  const nearly = (whole: bigint, parts: bigint): bigint => (whole * (parts - 1n)) / parts;
  return {
    share: nearly(p, 3n),
    next: nearly(p, 5n),
    step: nearly(p, 7n),
    scalar: nearly(p, 11n),
    input: nearly(p ** 2n, 13n),
    partial: nearly(p ** 12n, 17n),
    query: rounds.length,
    lambda,
  };
}

/** It is first tried on a view that is no secret, where its mistakes can be explained. */
async function prepare(game: Game, { name, source }: Choice): Promise<Leakage> {
  const leakage = ALL[name] ?? { leak: (view) => evaluateLeak(source, view) };
  const objection = game.objectionTo(leakage);
  if (objection) throw new UserError(objection);
  const leak = await leakage.leak(practiceView(game));
  if (game.allows(leak)) return leakage;
  const gave = leak < 0n ? 'a negative number' : `${leak.toString(2).length} bits`;
  throw new UserError(`Refused: on a practice share the function gave ${gave}, and λ is ${game.lambda}.`);
}

function HalfChoice({
  game,
  title,
  choice,
  onChange,
}: {
  game: Game;
  title: string;
  choice: Choice;
  onChange: (choice: Choice) => void;
}): ReactNode {
  const listed = ALL[choice.name];
  return (
    <div className="stack">
      <ChoiceField
        label={title}
        value={choice.name}
        choices={[
          ...Object.entries(LISTED).map(([value, { title: label }]) => ({ value, label })),
          { value: TYPED, label: 'Type your own' },
        ]}
        onChange={(name) =>
          onChange({
            name,
            source: name === TYPED ? choice.source || (listed?.source ?? EXAMPLE) : choice.source,
          })
        }
      />
      {listed ? (
        <p className="muted">
          {listed.source && <code>{listed.source}</code>}
          {listed.source && <br />}It takes at most {Number(listed.loss(game.curve, game.lambda).toFixed(1))}{' '}
          bits of min-entropy.
        </p>
      ) : (
        <LazyEditor
          label={`${title}, typed`}
          names={NAMES}
          value={choice.source}
          onChange={(source) => onChange({ ...choice, source })}
        />
      )}
    </div>
  );
}

/** Where λ bounds the length, each has all its digits, so that the leaks can be written end to end. */
function spell(leak: bigint | null | undefined, { bound, lambda }: Game): string {
  if (typeof leak !== 'bigint') return leak === null ? 'refused' : '…';
  const hex = leak.toString(16).padStart(bound === 'length' ? Math.ceil(lambda / 4) : 1, '0');
  return hex.length > MOST_DIGITS
    ? `${hex.slice(0, 24)}… (${formatCount(leak.toString(2).length)} bits)`
    : hex;
}

function Log({ game, titles }: { game: Game; titles: string[] }): ReactNode {
  return (
    <div className="log-scroller" role="group" aria-label="The queries" tabIndex={0}>
      <Table
        className="log"
        caption={`${game.rounds.length} so far, in hex, with the latest first`}
        headings={['Query', game.publicKey ? 'Key' : 'Tag', ...titles]}
      >
        {[...game.rounds.entries()].reverse().map(([number, { output, leaks }]) => (
          <tr key={number}>
            <th scope="row">{number}</th>
            <td>{abridged(output, 4)}</td>
            {titles.map((title, half) => (
              <td key={title}>{spell(leaks[half], game)}</td>
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
}

export function Queries({ game, note }: GameTable): ReactNode {
  const [choices, setChoices] = useTyped('leakage functions', z.array(choiceSchema), [
    FIRST_CHOICE,
    FIRST_CHOICE,
  ]);
  const asking = useTask('queries', [game, choices]);
  const isBusy = asking.progress !== undefined;
  const titles = game.halves === 2 ? ['The first half leaks', 'The second half leaks'] : ['The device leaks'];
  const forWholePoint = Math.ceil(pointBits(game.curve) / Math.max(1, game.lambda));

  /** Cancel waits for the query in hand, which would otherwise be spent for nothing. */
  function askUpTo(total: number): void {
    asking.start('Asking', async ({ signal }) => {
      const functions = await Promise.all(
        choices.slice(0, game.halves).map((choice) => prepare(game, choice)),
      );
      while (game.rounds.length < total && !signal.aborted) {
        const { leaks } = await game.query(functions);
        note();
        if (leaks.includes(null))
          throw new UserError(
            'Refused: on the real share a function failed, or passed its bound. Saying more would leak.',
          );
        await new Promise((resolve) => setTimeout(resolve));
      }
    });
  }

  return (
    <Card label="1. Ask, and let it leak">
      <div className="plots">
        {titles.map((title, half) => (
          <HalfChoice
            key={title}
            {...{ game, title }}
            choice={choices[half] ?? FIRST_CHOICE}
            onChange={(choice) => setChoices(choices.with(half, choice))}
          />
        ))}
      </div>
      <div className="row" data-state={isBusy ? 'busy' : 'idle'}>
        <Action className="primary" enabled={!isBusy} onClick={() => askUpTo(game.rounds.length + 1)}>
          One query
        </Action>
        <Action
          enabled={!isBusy && forWholePoint > game.rounds.length}
          onClick={() => askUpTo(forWholePoint)}
        >
          As many as leak a whole point
        </Action>
        <Action className="quiet" enabled={isBusy} onClick={asking.cancel}>
          Cancel
        </Action>
      </div>
      <Problem error={asking.error} />
      {game.rounds.length > 0 && <Log game={game} titles={titles} />}
    </Card>
  );
}
