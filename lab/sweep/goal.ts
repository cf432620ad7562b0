// What a user says that a fault must not bring about, in the notation of `--goal`.
import { UserError } from '../../emulator/errors.ts';
import { fromHex, toHex } from '../../emulator/hex.ts';
import { parseWord } from '../../emulator/numbers.ts';

/** How a call ended, if it returned. */
export interface Reached {
  output: Uint8Array;
  returned: number | null;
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
  const [isEqual, other] = [negation === '', negation === '' ? '' : 'other than '];
  if (what === 'return') {
    const size = parseWord(value.replace(/^-/, ''), 'The value in the goal');
    const wanted = (value.startsWith('-') ? -size : size) >>> 0;
    return {
      deed: `returned ${other}${value.trim()}`,
      isMet: ({ returned }) => (returned === wanted) === isEqual,
    };
  }
  const wanted = toHex(fromHex(value, 'The output in the goal'));
  return {
    deed: `gave ${isEqual ? 'the output' : 'an output other than'} ${wanted}`,
    isMet: ({ output }) => toHex(output).startsWith(wanted) === isEqual,
  };
}
