// The lab's side of a script's bench: a target, and nothing that knows its secrets.
import { itemAt } from '../../../common/arrays.ts';
import { UserError } from '../../../common/errors.ts';
import type { Session, Target } from '../../core/target.ts';
import type { Backend, Facts } from './bench.ts';

export function factsOf(target: Target, device = target.label?.device): Facts {
  const { traceCount, sampleCount, inputSize, outputSize, cycles = 0, scale } = target;
  const takesText = device?.alphabet !== undefined;
  return { count: traceCount, samples: sampleCount, inputSize, outputSize, cycles, scale, takesText };
}

/** The calls that are made on whichever target `open` gives. It must give the same one each time. */
export function callsOn(open: () => Promise<Target>): Pick<Backend, 'call' | 'glitch'> {
  async function session(): Promise<Session> {
    const target = await open();
    if (target.session) return target.session();
    throw new UserError('These traces are from a file, so there is no device to call.');
  }
  return {
    call: async (input) => (await session()).call(input),
    async glitch(input, faults) {
      const answers = [];
      for await (const answer of (await session()).inject([{ input, faults }])) answers.push(answer);
      return itemAt(answers, 0);
    },
  };
}
