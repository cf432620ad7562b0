// The leakage game, played by a listed strategy, as an analysis.
import { itemAt } from '../../../../../common/arrays.ts';
import { formatCount } from '../../../../../common/format.ts';
import type { Curve } from '../../../../../wasm/crypto/bn/curves.ts';
import type { DeviceContext } from '../../../../evaluation/context.ts';
import { openBn, pointBits } from '../../firmware.ts';
import { LISTED, TRACE_BITS } from '../../game/functions.ts';
import { Game } from '../../game/game.ts';
import { answerChallenges, assembleKey, CHALLENGES, joinLeaks, tagWith } from '../../game/player.ts';
import { FORGED_MESSAGE } from '../../secret.ts';
import { type analysis, MOST_QUERIES, type STRATEGIES, USUAL_LAMBDA } from './analysis.ts';

type Strategy = (typeof STRATEGIES)[number];

export interface GameFrame {
  view: 'game';
  spent: 'queries';
  traces: number;
  lambda: number;
  curve: Curve;
  /** For each half: its leaks end to end, and the share that the first of them came from. Traces are no such bits. */
  halves: { leaked: bigint; share: bigint }[];
  /** Known once the queries are over. */
  success?: boolean;
  explanation: string;
  progress: number;
}

/** Why leaks that were meant to be the key's bits, end to end, are not. */
function explainLoss(game: Game, strategy: Strategy): string {
  const { rounds, lambda, curve, halves } = game;
  if (strategy === 'trace') {
    if (rounds.some(({ leaks }) => leaks.includes(null)))
      return `Each trace was refused, as longer than ${lambda} bits.`;
    const most = LISTED.trace.loss(curve).toFixed(0);
    const secret = halves === 2 ? 'each share' : 'the key';
    return `All the samples tell only how many ones ${secret} has. That is at most ${most} bits of its ${pointBits(curve)}, however often it is asked.`;
  }
  if (rounds.length * lambda < pointBits(curve)) return `A point has ${pointBits(curve)}.`;
  return 'They come from different shares, and fit together into nothing.';
}

async function conclude(game: Game, strategy: Strategy): Promise<Pick<GameFrame, 'success' | 'explanation'>> {
  const bn = await openBn(game.curve);
  const key = assembleKey(bn, game);
  const isRefused = strategy === 'trace' && game.bound === 'length';
  const leaked = game.rounds.length * (strategy === 'trace' ? TRACE_BITS : game.lambda);
  const message = new TextEncoder().encode(FORGED_MESSAGE);
  const right = game.publicKey && answerChallenges(bn, game, key);
  const success = right === null ? game.forge(message, tagWith(bn, key, message)) : right === CHALLENGES;
  const verdict = success ? 'accepted' : 'refused';
  const ending =
    right === null
      ? `The verifier ${verdict} the forged tag.`
      : `It told the real key from a random one in ${right} of ${CHALLENGES} challenges.`;
  const why = success ? 'They are the key.' : explainLoss(game, strategy);
  const from = game.halves === 2 ? 'each half' : 'the device';
  return {
    success,
    explanation: `${formatCount(game.rounds.length)} queries ${isRefused ? 'asked for' : 'took'} ${formatCount(leaked)} bits from ${from}. ${why} ${ending}`,
  };
}

/** The game has as many queries as leak a whole point, unless the experiment's count of traces is less. */
export async function* run({
  experiment,
  options,
}: DeviceContext<typeof analysis>): AsyncGenerator<GameFrame, void> {
  const game = await Game.open(experiment, options.lambda ?? USUAL_LAMBDA, options.bound);
  const { strategy = 'bit-by-bit' } = options;
  const { lambda, curve, halves, rounds } = game;
  const count = Math.min(experiment.traces, MOST_QUERIES, Math.ceil(pointBits(curve) / lambda));
  let shares = game.peek();
  while (rounds.length < count) {
    await game.query([LISTED[strategy], LISTED[strategy]]);
    if (rounds.length === 1 && strategy === 'two-calls') shares = game.peek();
    const leaks = joinLeaks(rounds, halves, lambda);
    yield {
      view: 'game',
      spent: 'queries',
      traces: rounds.length,
      lambda,
      curve,
      progress: rounds.length / count,
      halves: (strategy === 'trace' ? [] : shares).map((share, half) => ({
        share,
        leaked: itemAt(leaks, half),
      })),
      explanation:
        strategy === 'trace'
          ? 'Each query asks for one more trace.'
          : `Each query leaks ${lambda} more bits.`,
      ...(rounds.length === count && (await conclude(game, strategy))),
    };
  }
}
