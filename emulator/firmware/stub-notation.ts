// What a stub is, and how it is written.
import { UserError } from '../../common/errors.ts';
import { type Integer, parseInteger, parseWord } from '../../common/numbers.ts';

/** What a stubbed function returns: a number, a random word, or what one of r0 to r3 held. */
export type Result = Integer | 'random' | { register: number };

export type Action =
  | { kind: 'return'; result: Result }
  /** The length is that many bytes, or what a register holds. */
  | { kind: 'fill'; pointer: number; length: { bytes: number } | { register: number }; result: Result }
  | { kind: 'end' };

export type Stub =
  { name: string; action: Action } | { first: number; last: number; value: number | 'random' };

function parseResult(text: string, stub: string): Result {
  if (text === 'random') return text;
  if (/^r[0-3]$/.test(text)) return { register: Number(text[1]) };
  return parseInteger(text, `The value in the stub ${stub}`);
}

function parseAction(text: string, stub: string): Action {
  if (text === 'end') return { kind: 'end' };
  if (!text.startsWith('fill')) return { kind: 'return', result: parseResult(text, stub) };
  const [, pointer, register, bytes, result = '0'] =
    /^fill:r([0-3]):(?:r([0-3])|(\d{1,7}))(?::(.*))?$/.exec(text) ?? [];
  if (pointer === undefined)
    throw new UserError(
      `The stub ${stub} must say which arguments are the buffer and its length, like fill:r0:r1 or fill:r1:4.`,
    );
  const length = register === undefined ? { bytes: Number(bytes) } : { register: Number(register) };
  return { kind: 'fill', pointer: Number(pointer), length, result: parseResult(result, stub) };
}

function parseRegisterValue(text: string, stub: string): number | 'random' {
  if (text === 'random') return text;
  const { value, isWide } = parseInteger(text, `The value in the stub ${stub}`);
  if (isWide) throw new UserError(`The value in the stub ${stub} does not fit in a register of 32 bits.`);
  return Number(BigInt.asUintN(32, value));
}

/** The notation is in docs/guides/your-firmware.md. */
export function parseStub(text: string): Stub {
  const [target = '', value = '0', ...rest] = text.replace(/\s/g, '').split('=');
  if (target === '' || rest.length > 0)
    throw new UserError(
      `"${text}" is not a stub. Write it like uart_send, get_random=random or 0x40004400=0xc0.`,
    );
  if (!/^\d/.test(target)) return { name: target, action: parseAction(value, text) };
  const [first = 0, end = first + 4] = target
    .split('..')
    .map((each) => parseWord(each, `An address in the stub ${text}`));
  if (end <= first) throw new UserError(`The stub ${text} is empty: it must end after it starts.`);
  return { first, last: end - 1, value: parseRegisterValue(value, text) };
}

/** Whether it gives random numbers. */
export function isRandomStub(stub: Stub): boolean {
  if ('value' in stub) return stub.value === 'random';
  const { action } = stub;
  return action.kind === 'fill' || (action.kind === 'return' && action.result === 'random');
}
