// The evaluator's peripheral, with a token plugged into it. wasm/crypto/otp/port.h is the firmware's side.
import { type Machine, PAGE_SIZE } from '../../../emulator/machine.ts';
import { markMemory } from '../../../emulator/marking.ts';
import { type Bus, itemOf, type Label, LABEL_BYTES, TABLE_BYTES } from '../../../wasm/crypto/otp/otp.ts';
import { bytesOf } from '../../traces/tables/elements.ts';
import { INSTRUCTION_BYTES } from './circuits/instructions.ts';
import { type Design, MOST_SHARE_BYTES } from './design.ts';
import { OneTimeMemories } from './memories.ts';
import type { Token } from './token.ts';

const ADDRESS = 0x4000_0000;
const INSTRUCTIONS_PER_BLOCK = 256;
const TABLES_PER_BLOCK = 16;

const COMMANDS = ['header', 'instructions', 'tables', 'sender-label', 'query', 'hashes', 'return'] as const;

const REFUSED_AT = 12;
const LABELS_AT = 16;
const SHARE_AT = LABELS_AT + 2 * LABEL_BYTES;
const INSTRUCTIONS_AT = SHARE_AT + MOST_SHARE_BYTES;
const TABLES_AT = INSTRUCTIONS_AT + INSTRUCTIONS_PER_BLOCK * INSTRUCTION_BYTES;
const HEADER_AT = TABLES_AT + TABLES_PER_BLOCK * TABLE_BYTES;

function headerOf({
  words,
  program,
  senderBits,
  receiverBits,
  outputBits,
  shareBytes,
  holdOff,
}: Design): Uint8Array {
  return bytesOf(
    Uint32Array.of(
      words.length,
      program.slotCount,
      program.marked.from,
      program.marked.to,
      senderBits,
      receiverBits,
      outputBits,
      shareBytes,
      Number(holdOff === 'per-output'),
    ),
  );
}

export class Port {
  /** The outputs' labels, on their way back to the sender. */
  readonly returned: Label[] = [];

  constructor(private readonly token: Token) {}

  serve(bus: Bus): void {
    const [command = 0, index = 0, bit = 0] = new Uint32Array(bus.read(0, REFUSED_AT).buffer);
    const answered = this.answer(bus, COMMANDS[command], index, bit);
    bus.write(REFUSED_AT, bytesOf(Uint32Array.of(Number(!answered))));
  }

  /** A glitched core may ask for anything. */
  private answer(
    bus: Bus,
    command: (typeof COMMANDS)[number] | undefined,
    index: number,
    bit: number,
  ): boolean {
    const { design, senderLabels, tables, outputHashes, memories } = this.token;
    function give(offset: number, bytes?: Uint8Array): boolean {
      if (bytes?.length) bus.write(offset, bytes);
      return Boolean(bytes?.length);
    }
    switch (command) {
      case 'header':
        return give(HEADER_AT, headerOf(design));
      case 'instructions':
        return give(INSTRUCTIONS_AT, bytesOf(design.words.subarray(index, index + INSTRUCTIONS_PER_BLOCK)));
      case 'tables': {
        const end = index + TABLES_PER_BLOCK;
        return give(TABLES_AT, tables(end).subarray(index * TABLE_BYTES, end * TABLE_BYTES));
      }
      case 'sender-label':
        return give(LABELS_AT, itemOf(senderLabels, index));
      case 'query': {
        const released = memories.query(index, bit);
        give(SHARE_AT, released?.share);
        return give(LABELS_AT, released?.label);
      }
      case 'hashes':
        return give(LABELS_AT, itemOf(outputHashes(), index, 2 * LABEL_BYTES));
      case 'return':
        if (index < design.outputBits) this.returned[index] = bus.read(LABELS_AT, LABEL_BYTES);
        return index < design.outputBits;
      case undefined:
        return false;
    }
  }
}

/** Plugs a token into the machine, in place of any that was there. */
export function plugIn(machine: Machine, token: Token): Port {
  if (!machine.isMapped(ADDRESS, 1)) machine.map(ADDRESS, PAGE_SIZE, true);
  const port = new Port(token);
  const bus: Bus = {
    read: (offset, size) => machine.read(ADDRESS + offset, size),
    write(offset, bytes) {
      machine.write(ADDRESS + offset, bytes);
      // The sender's key reaches the firmware only as labels.
      if (offset === LABELS_AT) markMemory(machine, 'key', ADDRESS + offset, bytes.length);
    },
  };
  machine.peripheral = {
    serve() {
      port.serve(bus);
      return true;
    },
    save: () => OneTimeMemories.save(token.memories),
  };
  return port;
}
