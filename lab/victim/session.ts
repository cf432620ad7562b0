// A device that is called in sequence. The workers hold no state of it: what it keeps travels with each call.
import { UserError } from '../../common/errors.ts';
import { toHex } from '../../common/hex.ts';
import { roleSize } from '../../emulator/firmware/call.ts';
import { callsOf, deviceOf, type Experiment } from '../core/experiment.ts';
import type { Answer, Cut, Reply, Session, Shot } from '../core/target.ts';
import type { Handle } from '../workers/body.ts';
import { pipelined, type RemoteWorker } from '../workers/pool.ts';
import type { Workers } from '../workers/subjob.ts';
import type { Fired } from './injector.ts';

/** A session's calls are numbered from here, so that they share no random numbers with a capture's. */
const FIRST_SESSION_CALL = 2 ** 31;

const SHOTS_AHEAD = 8;

/** Each brings millions of samples. */
const CUTS_AHEAD = 4;

const spell = (kept: Uint8Array[] = []): string => kept.map(toHex).join();

/** `handle` names the experiment's rig on every worker. The secrets stay in this closure. */
export function openSession({ workers }: Workers, handle: Handle, experiment: Experiment): Session {
  const inputSize = roleSize(callsOf(experiment), 'input');
  const remembers = (deviceOf(experiment)?.keeps?.(experiment.switches) ?? []).length > 0;
  let next = FIRST_SESSION_CALL;
  let kept: Uint8Array[] | undefined;

  function turnFor(input: Uint8Array): { index: number; worker: RemoteWorker } {
    if (input.length !== inputSize)
      throw new UserError(`The device takes ${inputSize} bytes of input, not ${input.length}.`);
    return { worker: workers[next % workers.length] as RemoteWorker, index: next++ };
  }

  async function fire({ input, faults }: Shot): Promise<Answer> {
    const { index, worker } = turnFor(input);
    const [fired] = (await worker.fire(handle, [{ call: index, shot: index, input, faults, kept }])) as [
      Fired,
    ];
    kept = fired.kept;
    return { output: fired.output, cycles: fired.cycles };
  }

  /** Cuts run side by side, in the hope that the device stores nothing. One that hoped wrongly is made again. */
  async function* interrupt(cuts: Iterable<Cut>): AsyncGenerator<Int16Array, void> {
    const attempts = pipelined(cuts, CUTS_AHEAD, async (cut) => {
      const { index, worker } = turnFor(cut.input);
      const hoped = spell(kept);
      const make = (): ReturnType<RemoteWorker['interrupt']> => worker.interrupt(handle, index, cut, kept);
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
      const { index, worker } = turnFor(input);
      const reply = await worker.call(handle, index, input, kept, enough);
      kept = reply.kept;
      return { output: reply.output, cycles: reply.cycles, samples: reply.samples };
    },
    // Calls that cannot affect each other may as well run side by side. How many are taken ahead does not
    // follow the workers, or a caller that stops early would go on with other random numbers.
    inject: (shots) => pipelined(shots, remembers ? 1 : SHOTS_AHEAD, fire),
    // Every call starts from a reset, so there is nothing more for a power cut to lose.
    powerCycle: () => Promise.resolve(),
  };
}
