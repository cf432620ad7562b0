// A device that is called in sequence. The workers hold no state of it: what it keeps travels with each call.
import { UserError } from '../../common/errors.ts';
import { toHex } from '../../common/hex.ts';
import { roleSize } from '../../emulator/firmware/call.ts';
import { callsOf, type Experiment } from '../core/experiment.ts';
import type { Answer, Cut, Reply, Session, Shot } from '../core/target.ts';
import { inRotation } from '../workers/job.ts';
import { pipelined } from '../workers/pipelined.ts';
import type { Held } from '../workers/remote.ts';
import type { Fired } from './injector.ts';
import type { Recorder } from './recorder.ts';

/** A session's calls are numbered from here, so that they share no random numbers with a capture's. */
const FIRST_SESSION_CALL = 2 ** 31;

const SHOTS_AHEAD = 8;

/** Each brings millions of samples. */
const CUTS_AHEAD = 4;

const spell = (kept: Uint8Array[] = []): string => kept.map(toHex).join();

/** Each worker has one of the `recorders`. The secrets stay in this closure. */
export function openSession(recorders: Held<Recorder>[], experiment: Experiment): Session {
  const inputSize = roleSize(callsOf(experiment), 'input');
  const remembers = (experiment.device.keeps?.(experiment.switches) ?? []).length > 0;
  let next = FIRST_SESSION_CALL;
  let kept: Uint8Array[] | undefined;

  function turnFor(input: Uint8Array): { index: number; recorder: Held<Recorder> } {
    if (input.length !== inputSize)
      throw new UserError(`The device takes ${inputSize} bytes of input, not ${input.length}.`);
    return { recorder: inRotation(recorders, next), index: next++ };
  }

  async function fire({ input, faults }: Shot): Promise<Answer> {
    const { index, recorder } = turnFor(input);
    const [fired] = (await recorder.fire([{ call: index, shot: index, input, faults, kept }])) as [Fired];
    kept = fired.kept;
    return { output: fired.output, cycles: fired.cycles };
  }

  /** Cuts run side by side, in the hope that the device stores nothing. One that hoped wrongly is made again. */
  async function* interrupt(cuts: Iterable<Cut>): AsyncGenerator<Int16Array, void> {
    const attempts = pipelined(cuts, CUTS_AHEAD, async (cut) => {
      const { index, recorder } = turnFor(cut.input);
      const hoped = spell(kept);
      const make = (): ReturnType<Held<Recorder>['interrupt']> => recorder.interrupt(index, cut, kept);
      return { hoped, make, reply: await make() };
    });
    for await (const { hoped, make, reply } of attempts) {
      const made = hoped === spell(kept) ? reply : await make();
      kept = made.kept;
      yield made.samples;
    }
  }

  return {
    interrupt,
    async call(input, enough): Promise<Reply> {
      const { index, recorder } = turnFor(input);
      const reply = await recorder.call(index, input, kept, enough);
      kept = reply.kept;
      return { output: reply.output, cycles: reply.cycles, samples: reply.samples };
    },
    // Calls that cannot affect each other may as well run side by side. How many are taken ahead does not
    // follow the workers, or a caller that stops early would go on with other random numbers.
    inject: (shots) => pipelined(shots, remembers ? 1 : SHOTS_AHEAD, fire),
  };
}
