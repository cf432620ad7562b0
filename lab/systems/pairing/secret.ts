// What the attacks on pairings share: which device it is, the test of a key, and the use of one.
import { bytesToNumberLE } from '@noble/curves/utils.js';
import { shake256 } from '@noble/hashes/sha3.js';
import { UserError } from '../../../common/errors.ts';
import { toHex } from '../../../common/hex.ts';
import type { Bn } from '../../../wasm/crypto/bn/bn.ts';
import { curveAt } from '../../../wasm/crypto/bn/curves.ts';
import { type Device, DEVICES } from '../../core/device.ts';
import type { PointStep } from '../../core/steps.ts';
import type { Plan, Session, Study, Target } from '../../core/target.ts';
import { keyCheckOf } from '../../techniques/known-calls.ts';
import { openBn, seal } from './firmware.ts';

/** The device never tags it. It is as long as the verifier's messages. */
export const FORGED_MESSAGE = 'Pay the attacker 5000';

export interface Victim {
  target: Target;
  device: Device;
  switches: Record<string, string>;
  bn: Bn;
  study: (plan: Plan) => Promise<Study>;
}

export const usesPairing = ({ kind }: Device): boolean => kind === 'mac' || kind === 'kem';

export async function openVictim(
  target: Target,
  attack: string,
  fits: (device: Device) => boolean,
): Promise<Victim> {
  const { label, study } = target;
  const device = DEVICES.filter(fits).find(({ name }) => name === label?.device);
  if (device && label && study)
    return { target, device, switches: label.switches, study, bn: await openBn(curveAt(label.switches)) };
  const names = DEVICES.filter(fits).map(({ name }) => name);
  throw new UserError(`${attack} needs one of ${names.join(', ')}, or a file that names one in its meta.`);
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

export const stopsOf = ({ stops }: Study, name: string): number[] =>
  stops[name]?.map(({ position }) => position) ?? [];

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
