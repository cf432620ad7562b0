// Correlation power analysis of a pairing's secret point. The first line of Miller's loop comes from the
// input alone, and the device multiplies it by the point's x: two products a trace, each with a known factor.
import { itemAt } from '../../../../../common/arrays.ts';
import { numbersIn, type Range } from '../../../../../common/range.ts';
import { stopsOf } from '../../../../core/second-device.ts';
import type { PointStep } from '../../../../core/steps.ts';
import { requireSession } from '../../../../techniques/access.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { tracesOf, type Wave } from '../../../../techniques/segments.ts';
import { learnLine, LINE } from '../../lines.ts';
import { learnMultiplier } from '../../multiplier.ts';
import { type Coordinate, PointSearch } from '../../point-search.ts';
import { chosenInput, linesOf, openPairing } from '../../secret.ts';
import type { attack } from './attack.ts';

/** For each variant with shares, a function that begins between the two pairings. */
const MIDDLES: Partial<Record<string, string>> = {
  shared: 'mac_second_half',
  beg: 'beg_second_refresh',
  plus: 'plus_second_refresh',
};

const HIDDEN =
  'So the point is not the same from one call to the next, or the lines are not those that the input gives.';

export async function* run(context: AttackContext<typeof attack>): AsyncGenerator<PointStep, void> {
  const { target, options } = context;
  const pairing = await openPairing(context);
  const multiplier = await learnMultiplier(pairing);
  const { read } = await learnLine(pairing, multiplier);
  const rollsBack = options.rollback === true;
  const middle = rollsBack ? MIDDLES[pairing.device.variant ?? ''] : undefined;
  const names = middle ? ['the first share’s x', 'the second share’s x'] : ['x'];
  const secrets = names.map((name): Coordinate => ({ name, observations: [] }));

  function observe(share: number, wave: Wave, start: number, input: Uint8Array): void {
    const [line] = linesOf(pairing, input);
    if (line) itemAt(secrets, share).observations.push(...read(wave, start, line, 'x'));
  }

  async function listening(): Promise<(range: Range) => Promise<void>> {
    const [start] = stopsOf(await pairing.debug({ functions: [LINE], most: 1 }), LINE);
    return async (range) => {
      if (start === undefined) return;
      for await (const trace of tracesOf(target, range, { outputs: false }))
        observe(0, trace, start, trace.input);
    };
  }

  async function cutting(): Promise<(range: Range) => Promise<void>> {
    const session = await requireSession(target);
    const windows = middle ? [LINE, `${middle}/${LINE}`] : [LINE];
    return async (range) => {
      const inputs = numbersIn(range).map((index) => chosenInput(pairing, index));
      for (const [share, window] of windows.entries()) {
        let index = 0;
        for await (const samples of session.interrupt(inputs.map((input) => ({ input, window }))))
          observe(share, { samples, scale: target.scale }, 0, itemAt(inputs, index++));
      }
    };
  }

  const method = {
    spent: rollsBack ? 'calls' : 'traces',
    guessed: `The limbs of the secret point’s x, a byte at a time.${rollsBack ? ' Each call loses its power before it can store new shares.' : ''}`,
    predicted:
      'The weights of the words of x times the lowest limb of the first line, which the input gives.',
  } as const;
  const search = new PointSearch(pairing, multiplier, method, secrets);
  const take = rollsBack ? await cutting() : await listening();
  yield* search.acrossTraces(take, HIDDEN);
}
