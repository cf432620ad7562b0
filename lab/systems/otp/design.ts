// All that is public about a one-time program, and the same in every garbling of it.
import { sumOf } from '../../../common/arrays.ts';
import { UserError } from '../../../common/errors.ts';
import { formatCount } from '../../../common/format.ts';
import { LABEL_BYTES, Otp } from '../../../wasm/crypto/otp/otp.ts';
import { loadModule } from '../../platform/binaries.ts';
import type { Circuit } from './circuits/circuit.ts';
import { compile, type Optimizations, type Program } from './circuits/compiler.ts';
import { encode } from './circuits/instructions.ts';
import { bytesFor, type HOLD_OFFS } from './parameters.ts';

export type HoldOff = (typeof HOLD_OFFS)[number];

/** The room for a share in the port, as in wasm/crypto/otp/port.h. */
export const MOST_SHARE_BYTES = 512;

export interface Design {
  program: Program;
  /** The instructions, encoded. */
  words: Uint32Array;
  /** The program's inversions, as garbler.c takes them. */
  inversionBytes: Uint8Array;
  /** The tables up to the end of the marked gates. */
  earlyTables: number;
  senderBits: number;
  receiverBits: number;
  outputBits: number;
  holdOff: HoldOff;
  shareBytes: number;
}

export const shareBytesOf = (holdOff: HoldOff, outputBits: number): number =>
  ({ key: LABEL_BYTES, 'per-output': bytesFor(outputBits), none: 0 })[holdOff];

export function designOf(circuit: Circuit, optimizations: Optimizations, holdOff: HoldOff = 'key'): Design {
  const [senderBits = 0, ...receiver] = circuit.inputWidths;
  const outputBits = circuit.outputs.flat().length;
  const shareBytes = shareBytesOf(holdOff, outputBits);
  if (shareBytes > MOST_SHARE_BYTES)
    throw new UserError(
      `A hold-off for each output allows at most ${formatCount(8 * MOST_SHARE_BYTES)} output bits.`,
    );
  const program = compile(circuit, optimizations);
  const { instructions, inversions, marked } = program;
  return {
    program,
    words: encode(instructions),
    inversionBytes: Uint8Array.from(
      inversions.tables.map(([a, b]) => Number(a) + 2 * Number(b)).concat(inversions.outputs.map(Number)),
    ),
    earlyTables: instructions.slice(0, marked.to).filter(({ mnemonic }) => mnemonic.startsWith('EVAL'))
      .length,
    senderBits,
    receiverBits: sumOf(receiver),
    outputBits,
    holdOff,
    shareBytes,
  };
}

export async function openOtp(): Promise<Otp> {
  return new Otp(await loadModule('otp/core'));
}

/** One bit of a big-endian number. Above its last byte, its bits are 0. */
export const bitOf = (value: Uint8Array, bit: number): number =>
  ((value.at(-1 - (bit >> 3)) ?? 0) >> (bit & 7)) & 1;
