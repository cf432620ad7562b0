// Runs the attack scripts of our own lessons, on this thread. Nothing holds such a script, so what a user types, or a
// link carries, must never get here.
import { runInThisContext } from 'node:vm';
import type { Sandbox } from '../../lab/running/scripting/host.ts';
import { runOnPort, type Script, wrapped } from '../../lab/running/scripting/runtime.ts';

const FILE = 'attack-script';

const runHere: Sandbox = (source, port) =>
  new Promise((resolve) => {
    try {
      const withNames = runInThisContext(wrapped(source), { filename: FILE }) as Script['withNames'];
      runOnPort(port, { withNames, file: FILE, lineCount: source.split('\n').length });
    } catch (error) {
      resolve({ message: `There is a syntax error: ${(error as Error).message}.` });
    }
  });

export const openOwnSandbox = (): Promise<Sandbox> => Promise.resolve(runHere);
