// Runs a typed leakage function. Each run has a new sandbox that is sent one half's view, so the function can
// neither reach the other half nor remember a share from one query to the next.
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import type { HalfView } from '../../lab/systems/pairing/game/game.ts';
import { runInFrame } from './frame.ts';
import harness from './leak-harness.js?raw';
import { detail, syntaxProblem, unreadable } from './reply.ts';

const SUBJECT = { noun: 'leakage function', example: 'bits(share, 0, lambda)', given: 'share and query' };

const EXPLANATIONS = {
  threw: (text) => `Your leakage function stopped with an error: ${text}.`,
  mixed: () =>
    'Your leakage function mixes two kinds of number: share, next, step, scalar, input and partial are BigInts. Write 0xffffn for 0xffff, and BigInt(lambda) for lambda; or use bits(share, 0, 16). BigInts have >> but no >>>.',
  'not-whole': (text) => `Your leakage function must give a whole number, but gave a value of type ${text}.`,
  'unknown-name': (text) =>
    `Your leakage function stopped: ${text}. Only computation leaks, so a half has just share, next, step, scalar, input, partial, query and lambda, with bits and weight. The key and the other half’s share are not there.`,
} satisfies Record<string, (text: string) => string>;

const schema = z.union([
  z.object({ leak: z.bigint() }),
  unreadable,
  z.object({ problem: z.enum(Object.keys(EXPLANATIONS) as (keyof typeof EXPLANATIONS)[]), detail }),
]);

/** Rejects with a UserError, whose text the function can choose: show that only for a view that is no secret. */
export async function evaluateLeak(source: string, view: HalfView): Promise<bigint> {
  const { functionBody } = await import('./syntax.ts');
  const sent = JSON.stringify(view, (_, value: unknown) =>
    typeof value === 'bigint' ? String(value) : value,
  );
  const opening = `harness(({ share, next, step, scalar, input, partial, query, lambda, bits, weight }) => () => { 'use strict'; `;
  const script = `${opening}${functionBody(source, SUBJECT)}\n}, ${sent});\n${harness}`;
  const reply = schema.safeParse(await runInFrame(script, undefined, SUBJECT.noun)).data;
  if (!reply)
    throw new UserError('Your leakage function interfered with the sandbox, so its answer was not used.');
  if ('leak' in reply) return reply.leak;
  if (reply.problem === 'unreadable') throw syntaxProblem(reply, source.split('\n').length);
  throw new UserError(EXPLANATIONS[reply.problem](reply.detail));
}
