// What the devices' descriptors share with the garbler and the evaluator, which load when they are first used.
import { LABEL_BYTES } from '../../../wasm/crypto/otp/otp.ts';

/**
 * What keeps the outputs unreadable until every memory has been queried: a share of one key in each memory,
 * as the paper has it; a share of a mask for every output, as before it; or nothing.
 */
export const HOLD_OFFS = ['key', 'per-output', 'none'] as const;

export const bytesFor = (bits: number): number => Math.ceil(bits / 8);

/** The evaluator's call, in the notation of `--call`. */
export const evaluatorCall = (inputBytes: number, outputBytes: number, room: number): string =>
  `otp_evaluate(input:${inputBytes}, out:${outputBytes}, buf:labels:${room * LABEL_BYTES}, ${room})`;

export const SEED_BYTES = 32;
