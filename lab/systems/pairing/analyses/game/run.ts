// The leakage game, played by a listed strategy, as an analysis.
import { itemAt } from '../../../../../common/arrays.ts';
import { formatCount } from '../../../../../common/format.ts';
import type { Curve } from '../../../../../wasm/crypto/bn/curves.ts';
import type { DeviceContext } from '../../../../evaluation/context.ts';
import { openBn, pointBits } from '../../firmware.ts';
import { LISTED } from '../../game/functions.ts';
import { Game } from '../../game/game.ts';
import { answerChallenges, assembleKey, CHALLENGES, joinLeaks, tagWith } from '../../game/player.ts';
import { FORGED_MESSAGE } from '../../secret.ts';
import { type analysis, MOST_QUERIES, USUAL_LAMBDA } from './analysis.ts';

export interface GameFrame {
  view: 'game';
  spent: 'queries';
  traces: number;
  lambda: number;
  curve: Curve;
  /** For each half: its leaks end to end, and the share that the first of them came from. */
  halves: { leaked: bigint; share: bigint }[];
  /** Known once the queries are over. */
  success?: boolean;
  explanation: string;
  progress: number;
}

async function conclude(game: Game): Promise<Pick<GameFrame, 'success' | 'explanation'>> {
  const bn = await openBn(game.curve);
  const key = assembleKey(bn, game);
  const leaked = game.rounds.length * game.lambda;
  const message = new TextEncoder().encode(FORGED_MESSAGE);
  const right = game.publicKey && answerChallenges(bn, game, key);
  const success = right === null ? game.forge(message, tagWith(bn, key, message)) : right === CHALLENGES;
  const verdict = success ? 'accepted' : 'refused';
  const ending =
    right === null
      ? `The verifier ${verdict} the forged tag.`
      : `It told the real key from a random one in ${right} of ${CHALLENGES} challenges.`;
  const bits = pointBits(game.curve);
  const whyNot =
    leaked < bits
      ? `A point has ${bits}.`
      : 'They come from different shares, and fit together into nothing.';
  const why = success ? 'They are the key.' : whyNot;
  const from = game.halves === 2 ? 'each half' : 'the device';
  return {
    success,
    explanation: `${formatCount(game.rounds.length)} queries took ${formatCount(leaked)} bits from ${from}. ${why} ${ending}`,
  };
}

/** The game has as many queries as leak a whole point, unless the experiment's count of traces is less. */
export async function* run({
  experiment,
  options,
}: DeviceContext<typeof analysis>): AsyncGenerator<GameFrame, void> {
  const game = await Game.open(experiment, options.lambda ?? USUAL_LAMBDA);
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
      halves: shares.map((share, half) => ({ share, leaked: itemAt(leaks, half) })),
      explanation: `Each query leaks ${lambda} more bits.`,
      ...(rounds.length === count && (await conclude(game))),
    };
  }
}
