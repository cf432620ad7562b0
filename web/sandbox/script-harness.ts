// This file runs in the sandbox's worker, after the text of an attack script. Its guards are there to explain. The
// script can get round them, and is then held by the frame's policy.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { runOnPort, type Script } from '../../lab/running/scripting/runtime.ts';

const OUT_OF_REACH = {
  'the network': ['fetch', 'XMLHttpRequest', 'WebSocket', 'EventSource', 'importScripts'],
  storage: ['localStorage', 'sessionStorage', 'indexedDB', 'caches'],
  'the page': ['window', 'document', 'postMessage', 'Worker'],
};

/** To fill a longer array takes gigabytes, and a browser then ends the process with no error to catch. */
const LONGEST_ARRAY = 2 ** 25;

function checkLength(length: unknown): void {
  if (Number(length) <= LONGEST_ARRAY || Number.isNaN(Number(length))) return;
  throw new UserError(
    `An array of ${formatCount(Number(length))} items is too large for the memory. The most is ${formatCount(LONGEST_ARRAY)}.`,
  );
}

function guardArrays(): void {
  Array.prototype.fill = new Proxy(Array.prototype.fill, {
    apply(fill, array: unknown[], given) {
      checkLength(array.length);
      return Reflect.apply(fill, array, given) as unknown;
    },
  });
  Array.from = new Proxy(Array.from, {
    apply(from, owner, given: ({ length?: number } | undefined)[]) {
      checkLength(given[0]?.length);
      return Reflect.apply(from, owner, given) as unknown;
    },
  });
}

export function start(withNames: Script['withNames'], lineCount: number): void {
  for (const [place, names] of Object.entries(OUT_OF_REACH))
    for (const name of names)
      Object.defineProperty(self, name, {
        get() {
          throw new UserError(`A script cannot use ${place}, so ${name} was stopped.`);
        },
      });
  guardArrays();

  onmessage = ({ ports: [port] }) => {
    const fail = runOnPort(port as MessagePort, { withNames, file: location.href, lineCount });
    addEventListener('unhandledrejection', ({ reason }) => fail(reason));
    addEventListener('error', (event) => {
      event.preventDefault();
      fail(event.error);
    });
  };
}
