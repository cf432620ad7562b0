// What a fault must not bring about: in the notation of `--goal`, or as the device or the call itself shows it.
import { UserError } from '../../../common/errors.ts';
import { fromHex, toHex } from '../../../common/hex.ts';
import { fitsIn, parseInteger, wordsOf } from '../../../common/numbers.ts';
import type { Device } from '../../core/device.ts';

/** How a call ended, if it returned. */
export interface Reached {
  output: Uint8Array;
  /** r0. */
  returned: number | null;
  /** Two words where the function returns 64 bits. */
  result: number[];
  /** It gave a wrong result, and no alarm. */
  isMissed: boolean;
}

export interface Goal {
  /** It completes "3 tries …". */
  deed: string;
  isMet: (reached: Reached) => boolean;
}

/** `output=01` is met by any output that starts with those bytes. */
export function parseGoal(text: string): Goal {
  if (text.trim() === 'wrong')
    return { deed: 'gave a wrong result and no alarm', isMet: ({ isMissed }) => isMissed };
  const [, what, negation, value = ''] = /^\s*(return|output)\s*(!?)==?\s*(\S.*)$/.exec(text) ?? [];
  if (what === undefined)
    throw new UserError(`"${text}" is not a goal. Write it like return=1, return!=0, output=01 or wrong.`);
  const isEqual = negation === '';
  const other = negation === '' ? '' : 'other than ';
  if (what === 'return') {
    const number = parseInteger(value, `The value in the goal ${text}`);
    const [low, high] = wordsOf({ ...number, isWide: true });
    const isWanted = ({ returned, result }: Reached): boolean =>
      result.length === 2
        ? result[0] === low && result[1] === high
        : fitsIn(32, number.value) && returned === low;
    return { deed: `returned ${other}${value.trim()}`, isMet: (reached) => isWanted(reached) === isEqual };
  }
  const wanted = toHex(fromHex(value, 'The output in the goal'));
  return {
    deed: `gave ${isEqual ? 'the output' : 'an output other than'} ${wanted}`,
    isMet: ({ output }) => toHex(output).startsWith(wanted) === isEqual,
  };
}

/** What a fault on one of our devices is after. */
export function deviceGoal({ breach }: Device): Goal | undefined {
  return breach && { deed: breach.deed, isMet: ({ output }) => breach.isIn(output) };
}

/** The parts of a check's answer that only the right input gets. Null is a part that does not tell. */
export interface Acceptance {
  /** In hex. */
  output: string | null;
  /** The words, joined by commas. */
  result: string | null;
}

/** A caller may go by either part, so one is enough. */
export function goalOfAcceptance(acceptance: Acceptance): Goal {
  return {
    deed: 'got a wrong input accepted',
    isMet: ({ output, result }) => toHex(output) === acceptance.output || result.join() === acceptance.result,
  };
}
