// Turns a prediction that a user typed, or that came in a link, into plain numbers.
import { runInFrame } from './frame.ts';
import harness from './harness.js?raw';
import { readReply } from './reply.ts';

interface Helpers {
  sbox: number[];
  invSbox: number[];
}

/**
 * The prediction for each input byte and each guess, at `input * 256 + guess`. Rejects with a UserError
 * that a student can act on, or with the signal's reason.
 */
export async function tabulate(
  source: string,
  { sbox, invSbox }: Helpers,
  signal?: AbortSignal,
): Promise<Float64Array> {
  // The parser is large, and most visits never need it.
  const { functionBody } = await import('./syntax.ts');
  // The student's code starts on the first line, so that the browser's line numbers are theirs.
  const opening = `harness(({ sbox, invSbox, weight, distance, bit }) => (input, guess) => { 'use strict'; `;
  const script = `${opening}${functionBody(source)}\n}, ${JSON.stringify({ sbox, invSbox })});\n${harness}`;
  return readReply(await runInFrame(script, signal), source.split('\n').length);
}
