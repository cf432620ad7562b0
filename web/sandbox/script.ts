// Runs an attack script that a user typed, or that came in a link.
import type { Sandbox } from '../../lab/running/scripting/host.ts';
import type { Problem } from '../../lab/running/scripting/messages.ts';
import { wrapped } from '../../lab/running/scripting/runtime.ts';
import { openFrame } from './frame.ts';
import { unreadable } from './reply.ts';
import harness from './script-harness.ts?bundled';
import { objectionToScript, syntaxProblemIn } from './script-syntax.ts';

/** The worker's own channel carries only the browser's word that it cannot read the script. */
function problemFrom(message: unknown, source: string): Problem {
  const reply = unreadable.safeParse(message).data;
  if (!reply) return { message: 'The script interfered with the sandbox, so it was stopped.' };
  const cause = reply.detail.replace(/^(Uncaught )?SyntaxError: /, '') || 'the browser cannot read the code';
  const line = Math.max(1, Math.min(reply.line - 1, source.split('\n').length));
  // The editor's parser sees the script alone, and so is the better guide to a missing bracket.
  return syntaxProblemIn(source) ?? { message: `There is a syntax error: ${cause}.`, line };
}

export const runInSandbox: Sandbox = (source, port, signal) =>
  new Promise((resolve) => {
    const objection = objectionToScript(source);
    if (objection) {
      resolve(objection);
      return;
    }
    const lineCount = source.split('\n').length;
    const text = `const withNames = ${wrapped(source)};\n${harness}\nbundled.start(withNames, ${lineCount});`;
    const close = openFrame(text, (message) => resolve(problemFrom(message, source)), port);
    signal.addEventListener('abort', close);
  });
