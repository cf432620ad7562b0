// The evaluator's instruction set: three registers, each a label wide, and a memory of labels.

export type Register = 'A' | 'B' | 'C';

/** The instructions in the order of their opcodes, as in wasm/crypto/otp/instruction.h. */
const MNEMONICS = [
  'LOAD_A',
  'LOAD_B',
  'STORE_A',
  'STORE_B',
  'STORE_C',
  'XOR_A',
  'XOR_B',
  'XOR_C',
  'XOR_AB',
  'XOR_AC',
  'XOR_BC',
  'EVAL_AB',
  'EVAL_AC',
  'EVAL_BC',
  'OUT',
] as const;
export type Mnemonic = (typeof MNEMONICS)[number];

export interface Instruction {
  mnemonic: Mnemonic;
  /** None for those that work on two registers. */
  address?: number;
}

const ADDRESS_BITS = 27;
export const INSTRUCTION_BYTES = 4;

export const isStore = ({ mnemonic }: Instruction): boolean => mnemonic.startsWith('STORE');

export const formatInstruction = ({ mnemonic, address }: Instruction): string =>
  address === undefined ? mnemonic : `${mnemonic} ${address}`;

export const encode = (instructions: Instruction[]): Uint32Array =>
  Uint32Array.from(
    instructions,
    ({ mnemonic, address = 0 }) => (MNEMONICS.indexOf(mnemonic) << ADDRESS_BITS) | address,
  );
