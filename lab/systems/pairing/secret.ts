// A pairing's secret: a point of G1. The public key or a known call confirms it, and it forges a tag or opens a message.
import { bytesToNumberLE } from '@noble/curves/utils.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { UserError } from '../../../common/errors.ts';
import { toHex } from '../../../common/hex.ts';
import type { Bn } from '../../../wasm/crypto/bn/bn.ts';
import { curveAt } from '../../../wasm/crypto/bn/curves.ts';
import type { Cryptosystem } from '../../core/cryptosystem.ts';
import type { Device } from '../../core/device.ts';
import type { Debugged, Script } from '../../core/second-device.ts';
import type { PointStep } from '../../core/steps.ts';
import type { Session, Target } from '../../core/target.ts';
import type { AttackContext } from '../../techniques/context.ts';
import { keyCheckOf } from '../../techniques/known-calls.ts';
import { markFound } from '../../techniques/marks.ts';
import { debuggerOf } from '../../techniques/second-device.ts';
import { openBn, seal } from './firmware.ts';

/** The device never tags it. It is as long as the verifier's messages. */
export const FORGED_MESSAGE = 'Pay the attacker 5000';

export interface Victim {
  target: Target;
  device: Device;
  switches: Record<string, string>;
  bn: Bn;
  /** A second device under the debugger, within its window. It is like the victim unless the script names another. */
  study: (script: Omit<Script, 'device'> & { device?: string }) => Promise<Debugged>;
}

export async function openVictim({ target, devices }: AttackContext): Promise<Victim> {
  const { device, switches } = target.label as NonNullable<Target['label']>;
  const debug = debuggerOf(target);
  const study: Victim['study'] = (script) =>
    debug({ ...script, device: devices.find(({ name }) => name === script.device), isWithinWindow: true });
  return { target, device, switches, study, bn: await openBn(curveAt(switches)) };
}

export function sessionOf({ target }: Victim, attack: string): Promise<Session> {
  if (!target.session) throw new UserError(`${attack} cuts the power, so it needs a device and not a file.`);
  return target.session();
}

/** Input number `index` of the attacker's own choosing. */
export function chosenInput({ target, device, bn }: Victim, index: number): Uint8Array {
  const bytes = shake256(new TextEncoder().encode(`the attacker’s input ${index}`), {
    dkLen: target.inputSize,
  });
  return device.kind === 'kem' ? bn.ciphertext(bytes) : bytes;
}

/** Tests a point against the public key, or else against the calls' outputs. `taken` traces have been paid for. */
export function keyTestOf(
  { target, device, bn }: Victim,
  taken: number,
): (key: Uint8Array) => Promise<boolean> {
  const { publicKey } = target;
  if (publicKey)
    return (key) => Promise.resolve(toHex(bn.publish(key) ?? new Uint8Array()) === toHex(publicKey));
  if (target.outputSize === 0)
    throw new UserError('There is no output and no public key here to test a key on.');
  return (key) =>
    keyCheckOf(target).confirms(
      (input) => bn.pair(key, device.kind === 'mac' ? bn.hashToG2(input) : input),
      taken,
    );
}

export const numberOf = (limbs: number[]): bigint =>
  bytesToNumberLE(new Uint8Array(Uint32Array.from(limbs).buffer));

export async function isAccepted(verifier: Session, tag: Uint8Array): Promise<boolean> {
  const { output } = await verifier.call(
    Uint8Array.of(...new TextEncoder().encode(FORGED_MESSAGE), ...tag),
    1,
  );
  return output[0] === 1;
}

/** Forges a tag with the point, or opens an intercepted message. `use` says so. */
export async function useKey(
  { target, device, bn }: Victim,
  point: Uint8Array,
): Promise<Pick<PointStep, 'forgery' | 'decapsulated' | 'message'> & { use: string }> {
  if (device.kind === 'mac') {
    const tag = bn.pair(point, bn.hashToG2(new TextEncoder().encode(FORGED_MESSAGE))) ?? new Uint8Array();
    const accepted = target.verifier ? await isAccepted(await target.verifier(), tag) : null;
    const use = `It gives the device’s own tag${accepted ? ', and the verifier accepts a tag forged with it' : ''}.`;
    return { forgery: { message: FORGED_MESSAGE, tag, accepted }, message: null, use };
  }
  const { intercept } = target;
  const decapsulated = intercept && bn.pair(point, intercept.nonce);
  if (!decapsulated) return { message: null, use: 'It gives the device’s public key.' };
  const use = 'It gives the device’s public key, and decapsulates an intercepted ciphertext.';
  return { decapsulated, message: seal(decapsulated, intercept.ciphertext), use };
}

export const NOTHING_FOUND = {
  view: 'point',
  key: null,
  confirmed: false,
  message: null,
  findings: [],
  secrets: [],
  evidence: [],
  progress: 1,
} satisfies Partial<PointStep>;

export const cryptosystem: Cryptosystem = { mark: (point, { key }) => markFound(point, key) };
