// What a script hands in: how it is confirmed on public data, and afterwards marked against the true key.
import { equalBytes } from '@noble/curves/utils.js';
import { UserError } from '../../../common/errors.ts';
import { BLOCK } from '../../../wasm/crypto/aes/aes.ts';
import type { Device } from '../../core/device.ts';
import type { Target } from '../../core/target.ts';
import { openAes } from '../../systems/aes/predictions.ts';
import type { CurveDevice, ScalarFormat } from '../../systems/curves/curve.ts';
import { clampScalar, confirmWalk, fromKey } from '../../systems/curves/secret.ts';
import { requireSession } from '../../techniques/access.ts';
import { confirmOnCalls } from '../../techniques/known-calls.ts';
import type { AnswerForm } from './api.ts';
import { UNKNOWN } from './bench.ts';

export interface HandedIn {
  form: AnswerForm;
  /** Bytes, or bits from the highest. Any may be UNKNOWN. */
  parts: Int16Array;
}

/** Two known calls that a key explains are no accident. */
const CALLS_COMPARED = 2;

function scalarFormatOf(device?: Device): ScalarFormat {
  if (device && 'curve' in device) return (device as CurveDevice).curve.format;
  throw new UserError("Only a curve's scalar is handed in as bits. Hand this key in as bytes.");
}

async function encryptsAlike(target: Target, key: Uint8Array): Promise<boolean> {
  if (key.length !== BLOCK || Math.min(target.inputSize, target.outputSize) < BLOCK) return false;
  const aes = await openAes();
  return confirmOnCalls(target, (input) => aes.encrypt(key, input.subarray(0, BLOCK)), CALLS_COMPARED);
}

/** Whether the attacker's own device, given this key, answers as the victim did. */
async function answersAlike(target: Target, key: Uint8Array): Promise<boolean> {
  const own = await target.secondDevice?.open({ key, traces: 1 });
  const session = await own?.session?.();
  if (!session) return false;
  return confirmOnCalls(target, async (input) => (await session.call(input)).output, CALLS_COMPARED);
}

async function isKeyOf(target: Target, key: Uint8Array, device?: Device): Promise<boolean> {
  if (device?.publicKey && target.publicKey) return equalBytes(await device.publicKey(key), target.publicKey);
  // A lock's key is the input that opens it.
  if (device?.breach && device.alphabet && target.session)
    return device.breach.isIn((await (await requireSession(target)).call(key)).output);
  if (await encryptsAlike(target, key)) return true;
  return device?.kind !== 'aes' && answersAlike(target, key);
}

/** The key, if the answer is whole and public data confirms it. This sees only what an attacker sees. */
export async function confirmAnswer(
  target: Target,
  { form, parts }: HandedIn,
  device = target.label?.device,
): Promise<Uint8Array | null> {
  const format = form === 'bits' ? scalarFormatOf(device) : undefined;
  if (parts.length === 0 || parts.includes(UNKNOWN)) return null;
  if (format) return confirmWalk(target, format, BigInt(`0b${parts.join('')}`));
  const bytes = Uint8Array.from(parts);
  if (form === 'last round key' && bytes.length !== BLOCK) return null;
  const key = form === 'key' ? bytes : (await openAes()).keyFromLastRound(bytes);
  try {
    device?.checkKey?.(key);
    return (await isKeyOf(target, key, device)) ? key : null;
  } catch (error) {
    // A key that the device could not even hold is a wrong one.
    if (error instanceof UserError) return null;
    throw error;
  }
}

/** The parts that a right answer of this form would have. */
export async function truePartsOf(form: AnswerForm, key: Uint8Array, device: Device): Promise<Uint8Array> {
  if (form === 'key') return key;
  if (form === 'last round key')
    return key.length === BLOCK ? (await openAes()).lastRoundKey(key) : new Uint8Array();
  const format = scalarFormatOf(device);
  return Uint8Array.from(clampScalar(format, fromKey(format, key)).toString(2), Number);
}
