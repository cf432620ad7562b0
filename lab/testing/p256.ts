// P-256 by other means than the firmware's, and shorthands for running that.
import { p256 } from '@noble/curves/nist.js';
import { toHex } from '../../common/hex.ts';
import { Flow } from '../../emulator/debugging/flow.ts';
import { functionAddress, symbolValue } from '../../emulator/firmware/symbols.ts';
import { DEVICES, experimentOn } from '../catalogue.ts';
import { Rig } from '../victim/rig.ts';
import { finish } from './finish.ts';
import { callOnHost } from './host.ts';

export { finish };

export const { p: PRIME, n: ORDER } = p256.Point.CURVE();
export const P256_DEVICES = DEVICES.filter(({ kind }) => kind === 'p256');
export const ZEROS = '00'.repeat(64);

export const hexOf = (...numbers) => numbers.map((number) => number.toString(16).padStart(64, '0')).join('');
export const numberOf = (bytes) => BigInt(`0x${toHex(bytes)}`);

/** Throws unless x || y is on the curve. */
export const pointOf = (bytes) => p256.Point.fromHex(`04${toHex(bytes)}`);

export const multipleOf = (input, scalar) => pointOf(input).multiplyUnsafe(scalar).toHex(false).slice(2);

export const openRig = (variant, switches = {}, settings = {}) =>
  Rig.open(experimentOn({ device: `p256/${variant}`, switches, ...settings }, 'core'));

/** A variable of little-endian words, as the last call left it. */
export function variableOf({ program }, name, size = 4) {
  return numberOf(program.machine.read(symbolValue(program.firmware, name), size).reverse());
}

/** Makes an experiment's first call on the host. The key is a number, and the output is in hex. */
export async function multiplyOnHost(settings) {
  const { key, input, output } = await callOnHost(settings);
  return { key: numberOf(key), input, output: toHex(output) };
}

/** The loop, from each call of these functions to the next, with every instruction's address and cycles. */
export function turnsOf(rig, ...names) {
  const window = finish(rig.locate(0));
  const entries = names.map((name) => functionAddress(rig.program.firmware, name));
  const turns = [];
  finish(rig.start(0));
  const flow = finish(Flow.open(rig.program.machine, window));
  finish(
    flow.scan(window, (address, from, to) => {
      if (entries.includes(address)) turns.push({ from, trail: [] });
      turns.at(-1)?.trail.push(address, to - from);
    }),
  );
  return turns.slice(0, -1).map((turn, index) => ({ ...turn, to: turns[index + 1].from }));
}
