// Runs an untrusted script where it has no network, no storage and no page: see docs/internals/sandbox.md.
import { UserError } from '../../common/errors.ts';
import { FRAME_DOCUMENT } from './policy.ts';

/** In seconds. A busy machine may be slow to start a frame, and that is not the script's fault. */
const TIME_TO_START = 20;
const TIME_TO_RUN = 3;

/**
 * Starts the script as a worker, whose first message brings it the `lent` ports. What it says may be anything at all.
 * Gives a function that removes the frame, and that ends the worker.
 */
export function openFrame(
  script: string,
  hear: (message: unknown) => void,
  ...lent: MessagePort[]
): () => void {
  const frame = Object.assign(document.createElement('iframe'), { hidden: true, srcdoc: FRAME_DOCUMENT });
  frame.setAttribute('sandbox', 'allow-scripts');
  const { port1: ours, port2: theirs } = new MessageChannel();
  ours.onmessage = ({ data }) => hear(data);
  // The frame's origin is opaque, so there is no name to address it by.
  frame.onload = () => frame.contentWindow?.postMessage(script, '*', [theirs, ...lent]);
  document.body.append(frame);
  return () => {
    ours.close();
    frame.remove();
  };
}

/** Resolves with the script's first message. However it ends, the frame is removed. The script's first line is line 1 of the worker. */
export async function runInFrame(
  script: string,
  signal?: AbortSignal,
  noun = 'prediction',
): Promise<unknown> {
  signal?.throwIfAborted();
  const listening = new AbortController();
  let timer: number | undefined;
  let close: (() => void) | undefined;

  try {
    return await new Promise((resolve, reject) => {
      const allow = (seconds: number, message: string): void => {
        clearTimeout(timer);
        timer = window.setTimeout(() => reject(new UserError(message)), 1000 * seconds);
      };
      allow(TIME_TO_START, `This browser did not start the sandbox that ${noun}s run in. Try again.`);
      signal?.addEventListener('abort', () => reject(signal.reason as Error), listening);

      let hasStarted = false;
      close = openFrame(`postMessage('started');${script}`, (message) => {
        // A script that cannot be read never starts, and its error comes first.
        if (hasStarted || message !== 'started') {
          resolve(message);
          return;
        }
        hasStarted = true;
        allow(
          TIME_TO_RUN,
          `Your ${noun} was still running after ${TIME_TO_RUN} seconds, so it was stopped. Look for a loop that never ends.`,
        );
      });
    });
  } finally {
    clearTimeout(timer);
    listening.abort();
    close?.();
  }
}
