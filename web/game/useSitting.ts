// One game as the page keeps it: its rules, and what the player has done. A reload replays it.
import { useCallback } from 'react';
import * as z from 'zod/mini';
import { experimentOn } from '../../lab/catalogue.ts';
import { USUAL_LAMBDA } from '../../lab/systems/pairing/analyses/game/analysis.ts';
import { openBn } from '../../lab/systems/pairing/firmware.ts';
import { Game } from '../../lab/systems/pairing/game/game.ts';
import { FORGED_MESSAGE } from '../../lab/systems/pairing/secret.ts';
import type { Bn } from '../../wasm/crypto/bn/bn.ts';
import { useKept, useMade, useTyped } from '../ui/kept.ts';
import { readCount } from '../ui/number.ts';
import { freshSeed } from '../ui/seed.ts';
import { useLoaded } from '../ui/useLoaded.ts';

const schema = z.object({
  rules: z.object({
    device: z.string(),
    lambda: z.string(),
    bound: z.enum(['length', 'entropy']),
    seed: z.number(),
  }),
  moves: z.object({
    leaks: z.array(z.array(z.nullable(z.string()))),
    challenges: z.number(),
    isPending: z.boolean(),
  }),
  guess: z.string(),
  message: z.string(),
  /** The right answers since the last wrong one. */
  streak: z.number(),
});

type Sitting = z.output<typeof schema>;
type Rules = Sitting['rules'];

export interface GameTable {
  game: Game;
  /** The player's own. */
  bn: Bn;
  sitting: Sitting;
  /** Keeps the game's moves so far, and these changes. */
  note: (changes?: Partial<Sitting>) => void;
}

function freshSitting(rules: Omit<Rules, 'seed'>): Sitting {
  return {
    rules: { ...rules, seed: freshSeed() },
    moves: { leaks: [], challenges: 0, isPending: false },
    guess: '',
    message: FORGED_MESSAGE,
    streak: 0,
  };
}

const isBegun = ({ moves, guess }: Sitting): boolean =>
  moves.leaks.length + moves.challenges > 0 || guess !== '';

async function open({ rules: { device, lambda, bound, seed }, moves }: Sitting): Promise<[Game, Bn]> {
  const game = await Game.open(experimentOn({ device, seed }), readCount(lambda) ?? NaN, bound);
  await game.replay(moves);
  return [game, await openBn()];
}

export function useSitting(opponent = 'mac/plain'): {
  rules: Rules;
  table?: GameTable;
  error?: unknown;
  startAgain: (changes?: Partial<Rules>) => void;
  /** To the game that a new one took the place of. */
  goBack?: () => void;
} {
  const [first] = useKept(
    `first game against ${opponent}`,
    freshSitting({ device: opponent, lambda: String(USUAL_LAMBDA), bound: 'length' }),
  );
  const [sitting, setSitting] = useTyped(`game against ${opponent}`, schema, first);
  const [last, setLast] = useTyped(`last game against ${opponent}`, z.nullable(schema), null);
  const { rules } = sitting;
  const opening = useMade(`open game against ${opponent}`, [rules], () => open(sitting)).value as Promise<
    [Game, Bn]
  >;
  const { value: [game, bn] = [], error } = useLoaded(useCallback(() => opening, [opening]));

  function change(to: Sitting): void {
    if (isBegun(sitting)) setLast(sitting);
    else if (to === last) setLast(null);
    setSitting(to);
  }

  // A query may end after another game has begun.
  const note: GameTable['note'] = (changes) =>
    setSitting((now) => (game && now.rules === rules ? { ...now, moves: game.moves, ...changes } : now));

  return {
    rules,
    table: game && bn && { game, bn, sitting, note },
    error,
    startAgain: (changes) => change(freshSitting({ ...rules, ...changes })),
    goBack: last ? () => change(last) : undefined,
  };
}
