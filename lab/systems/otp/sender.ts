// The sender of a one-time program, who garbles its circuit anew for each call. No attack may import this.
import { toHex } from '../../../common/hex.ts';
import type { HeldToken, TokenSender } from '../../core/device.ts';
import { CIRCUITS } from './circuits/catalogue.ts';
import type { Circuit } from './circuits/circuit.ts';
import { type Design, designOf, type HoldOff, openOtp } from './design.ts';
import { Garbling } from './garbling.ts';
import type { Flaw } from './memories.ts';
import { plugIn } from './port.ts';

type Switches = Record<string, string>;

type Garbler = (drawn: Parameters<TokenSender>[0]) => Garbling;

const designs = new Map<string, Design>();

/** AES takes half a second to compile, so each design is made once. */
function designFor(circuit: string, { cacheRegisters, holdOff }: Switches): Design {
  const name = [circuit, cacheRegisters, holdOff].join();
  const optimizations = { cacheRegisters: cacheRegisters === 'true', reuseMemory: true };
  const design =
    designs.get(name) ?? designOf(CIRCUITS.get(circuit)?.() as Circuit, optimizations, holdOff as HoldOff);
  designs.set(name, design);
  return design;
}

export async function openGarbler(circuit: string, switches: Switches): Promise<Garbler> {
  const otp = await openOtp();
  const design = designFor(circuit, switches);
  let last: { name: string; garbling: Garbling } | undefined;
  return ({ key, random, once }) => {
    const seed = switches.reuseGarbling === 'true' ? once : random;
    const name = toHex(key) + toHex(seed);
    if (last?.name !== name) last = { name, garbling: new Garbling(otp, design, key, seed) };
    return last.garbling;
  };
}

function handOver(garbling: Garbling, flaw?: string): HeldToken {
  const { design, senderLabels, tables, outputHashes, memories } = garbling.issue(flaw as Flaw | undefined);
  return {
    read: () => ({ design, senderLabels, tables: tables(Infinity), outputHashes: outputHashes() }),
    query: (index, bit, cut) => memories.query(index, bit, { cut }),
  };
}

export async function openSender(circuit: string, switches: Switches): Promise<TokenSender> {
  const garble = await openGarbler(circuit, switches);
  return (drawn) => ({
    plugInto: (machine) => plugIn(machine, garble(drawn).issue()),
    handOver: (flaw) => handOver(garble(drawn), flaw),
  });
}
