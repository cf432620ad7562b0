// A pairing's secret: a point of G1. The public key or a known call confirms it, and it forges a tag or opens a message.
import { equalBytes } from '@noble/curves/utils.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { UserError } from '../../../common/errors.ts';
import type { Bn, Line } from '../../../wasm/crypto/bn/bn.ts';
import { curveAt } from '../../../wasm/crypto/bn/curves.ts';
import type { Cryptosystem } from '../../core/cryptosystem.ts';
import type { Device } from '../../core/device.ts';
import type { Debugged, Script } from '../../core/second-device.ts';
import type { PointStep } from '../../core/steps.ts';
import type { Session, Target } from '../../core/target.ts';
import { debuggerOf, requireDevice } from '../../techniques/access.ts';
import type { AttackContext } from '../../techniques/context.ts';
import { confirmOnCalls } from '../../techniques/known-calls.ts';
import { markFound } from '../../techniques/marks.ts';
import { openBn, seal } from './firmware.ts';

/** The device never tags it. It is as long as the verifier's messages. */
export const FORGED_MESSAGE = 'Pay the attacker 5000';

/** An attack's context, with what it knows of a device on a pairing. */
export interface PairingContext extends AttackContext {
  device: Device;
  switches: Record<string, string>;
  bn: Bn;
  /** The second device under the debugger, within its window. A script may name another, which has the victim's level. */
  debug: (script: Omit<Script, 'device'> & { device?: string }) => Promise<Debugged>;
}

export async function openPairing(context: AttackContext): Promise<PairingContext> {
  const { target, devices } = context;
  const { device, switches } = target.label as NonNullable<Target['label']>;
  const { level = '128' } = switches;
  const debugSecond = debuggerOf(target);
  const debug: PairingContext['debug'] = (script) => {
    const other = devices.find(({ name }) => name === script.device);
    return debugSecond({
      ...script,
      device: other,
      switches: other && { level, ...script.switches },
      isWithinWindow: true,
    });
  };
  return { ...context, device, switches, debug, bn: await openBn(curveAt(switches)) };
}

/** Input number `index` of the attacker's own choosing. */
export function chosenInput({ target, device, bn }: PairingContext, index: number): Uint8Array {
  const bytes = shake256(new TextEncoder().encode(`the attacker’s input ${index}`), {
    dkLen: target.inputSize,
  });
  return device.kind === 'kem' ? bn.ciphertext(bytes) : bytes;
}

/** The lines of Miller's loop for this input. A verifier's input is a message, and then a tag. */
export function linesOf({ device, bn }: PairingContext, input: Uint8Array): Generator<Line, void> {
  const paired = device.kind === 'mac-verifier' ? input.subarray(0, FORGED_MESSAGE.length) : input;
  return bn.lines(paired, device.kind !== 'kem');
}

function forgeWith(bn: Bn, key: Uint8Array): Uint8Array {
  return bn.pair(key, bn.hashToG2(new TextEncoder().encode(FORGED_MESSAGE))) ?? new Uint8Array();
}

/** Tests a point against the public key, or else against the calls' outputs. `taken` traces have been paid for. */
export function keyTestOf(
  { target, device, bn }: PairingContext,
  taken: number,
): (key: Uint8Array) => Promise<boolean> {
  const { publicKey } = target;
  if (publicKey) return (key) => Promise.resolve(equalBytes(bn.publish(key) ?? new Uint8Array(), publicKey));
  // A verifier gives out no tag, so it is asked whether it accepts one that was made with the point.
  if (device.kind === 'mac-verifier')
    return async (key) => isAccepted(await requireDevice(target.verifier)(), forgeWith(bn, key));
  if (target.outputSize === 0)
    throw new UserError('There is no output and no public key here to test a key on.');
  return (key) =>
    confirmOnCalls(
      target,
      (input) => bn.pair(key, device.kind === 'mac' ? bn.hashToG2(input) : input),
      taken,
    );
}

/** Hex digits in words of 32 bits, as a step shows them. */
export const hexWords = (hex: string): string[] => hex.match(/.{8}/g) ?? [];

export async function isAccepted(verifier: Session, tag: Uint8Array): Promise<boolean> {
  const { output } = await verifier.call(
    Uint8Array.of(...new TextEncoder().encode(FORGED_MESSAGE), ...tag),
    1,
  );
  return output[0] === 1;
}

/** Forges a tag with the point, or opens an intercepted message. `use` says so. */
export async function useKey(
  { target, device, bn }: PairingContext,
  point: Uint8Array,
): Promise<Pick<PointStep, 'forgery' | 'decapsulated' | 'message'> & { use: string }> {
  if (device.kind === 'mac' || device.kind === 'mac-verifier') {
    const tag = forgeWith(bn, point);
    const accepted = target.verifier ? await isAccepted(await target.verifier(), tag) : null;
    const use =
      device.kind === 'mac-verifier'
        ? 'The verifier accepts a tag forged with it.'
        : `It gives the device’s own tag${accepted ? ', and the verifier accepts a tag forged with it' : ''}.`;
    return { forgery: { message: FORGED_MESSAGE, tag, accepted }, message: null, use };
  }
  const { intercept } = target;
  const decapsulated = intercept && bn.pair(point, intercept.nonce);
  if (!decapsulated) return { message: null, use: 'It gives the device’s public key.' };
  const use = 'It gives the device’s public key, and decapsulates an intercepted ciphertext.';
  return { decapsulated, message: seal(decapsulated, intercept.ciphertext), use };
}

export const cryptosystem: Cryptosystem = { mark: (point, { key }) => markFound(point, key) };
