import { formatCount } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import { openScope, type Waveform } from '../../lab/scope/scope.ts';
import { callOf, callsIn, device, judgeMark, no, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { judgeScript, scripted } from '../scripting.ts';
import { averaging } from './scripts.ts';

const PLAIN = { devices: [device('aes/plain')], analysis: 'trace' };
const BLIND = { ribbonLocked: true, details: false };
/** Calls for each of the nine inputs, below which some of the 128 bits are likely to be wrong. */
const ENOUGH_CALLS = 50;
const AVERAGING = { noise: 8, goal: 1, most: 150 };

const valuesOf = (waveform: Waveform): number[] =>
  Array.from({ length: waveform.sampleCount }, (_, position) => waveform.valueAt(position));

/** How far apart the first traces are, at each sample. */
async function spreads({ job, side }: Results): Promise<number[]> {
  const traces = (await (await openScope(job, side.experiment)).overlay(16)).map(valuesOf);
  return (traces[0] ?? []).map((_, position) => {
    const values = traces.map((trace) => trace[position] ?? 0);
    return Math.max(...values) - Math.min(...values);
  });
}

/** The noise that is left in the mean of so many traces of one input. */
async function residue(count: number, { job, side: { experiment } }: Results): Promise<number> {
  const clean = valuesOf(await openScope(job, { ...experiment, noise: 0 }));
  const mean = valuesOf(await (await openScope(job, experiment)).mean(count));
  return Math.sqrt(
    mean.reduce((sum, value, position) => sum + (value - (clean[position] ?? 0)) ** 2, 0) / mean.length,
  );
}

export const lesson: Lesson = {
  title: 'Reading a trace',
  summary: 'See a program’s loops in the power that its chip draws. Then zoom in, and read a key.',
  part: 'First steps',
  minutes: 25,
  sources: ['kocher-1999', 'mangard-2007', 'fips-197'],
  steps: [
    step({
      id: 'rounds',
      title: 'The shape of a program',
      prediction: {
        question: 'What can you see in one trace, just by looking?',
        options: ['Nothing: it looks completely random', 'The loops of the program', 'The bytes of the key'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'One long pattern repeats along the trace. How many times? Count a shorter copy too.',
        unit: 'times',
        least: 1,
        most: 1000,
      },
      bench: () => ({ ...PLAIN, noise: 0.3, window: 'plain_rounds' }),
      scope: BLIND,
      async judge(count, results) {
        const rounds = (await callsIn(results)).filter(({ name }) =>
          /^plain(_last)?_round$/.test(name),
        ).length;
        if (count === rounds)
          return yes(`The pattern appears ${rounds} times, because AES repeats its work ${rounds} times.`);
        if (count === rounds - 1)
          return no(
            'You have found all the full copies. Look at the end of the trace: one more starts the same way, and ends early.',
          );
        return no(
          count > rounds
            ? 'That is too many: you are counting parts of the pattern. Look for the longest stretch that repeats.'
            : 'That is too few. Pick one feature that is easy to see, and count it from end to end.',
        );
      },
      hints: [
        'Zoom in on a quarter of the trace to learn the pattern, then zoom out again.',
        'Each repeat is about 550 cycles long.',
      ],
      solution: 10,
      mistake: 9,
    }),
    step({
      id: 'one-round',
      title: 'Inside a round',
      task: { kind: 'range', prompt: 'On the trace, mark the part in which `sub_bytes` runs.' },
      bench: () => ({ ...PLAIN, noise: 0, window: 'plain_round' }),
      scope: BLIND,
      judge: async (mark, results) =>
        judgeMark(mark, await callsIn(results), 'sub_bytes', {
          add_round_key: 'That loop has 16 turns too, but it comes first. So it is `add_round_key`.',
          shift_rows: 'Nothing repeats in that part, so it is not a loop. It is `shift_rows`.',
          mix_columns: 'That has 4 repeats, not 16. It is `mix_columns`, once for each column.',
          plain_round: 'That is the whole round. Mark just one of its four steps.',
        }),
      hints: [
        'A loop of 16 turns looks like a comb with 16 equal teeth. The trace has two such combs.',
        'The steps run in the order of the code, so `sub_bytes` is the second comb.',
      ],
      solution: callOf('sub_bytes'),
      mistake: callOf('add_round_key'),
    }),
    step({
      id: 'one-sample',
      title: 'One sample, one cycle',
      prediction: {
        question: 'Which do you expect to draw more power?',
        options: ['Storing the byte 00', 'Storing the byte FF', 'Both draw exactly the same'],
        right: 1,
      },
      task: {
        kind: 'sample',
        prompt: 'Put the cursor on a cycle in which a byte is stored to memory (`strb`).',
      },
      bench: () => ({ ...PLAIN, noise: 0, window: 'sub_bytes' }),
      async judge(position, { job, side }) {
        const { execution, value } = await (await openScope(job, side.experiment)).sampleAt(position);
        const instruction = execution?.instruction ?? 'nothing';
        if (instruction.startsWith('strb'))
          return yes(
            `That sample is \`${instruction}\`, and its height is ${value}: a fixed amount for the store, plus 1 for each bit of the byte that is 1.`,
          );
        return no(
          `That sample is \`${instruction}\`, which ${instruction.startsWith('ldr') ? 'reads from memory' : 'only keeps the loop going'}. The store is a few cycles away.`,
        );
      },
      hints: [
        'Below the trace, the panel names the instruction under the cursor.',
        'Step forwards by instruction until it says `strb`.',
      ],
      async solution({ job, side }) {
        const scope = await openScope(job, side.experiment);
        let position = 0;
        while (!(await scope.sampleAt(position)).execution?.instruction.startsWith('strb')) position++;
        return position;
      },
      mistake: 0,
    }),
    step({
      id: 'data',
      title: 'Where the data shows',
      prediction: {
        question: 'The code is the same, and the inputs differ. Where will the traces differ?',
        options: ['At no sample at all', 'At some samples only', 'At every sample'],
        right: 1,
      },
      task: { kind: 'sample', prompt: 'Put the cursor on a sample whose height depends on the data.' },
      bench: () => ({ ...PLAIN, noise: 0, window: 'sub_bytes' }),
      scope: { initialView: 'overlay', details: false },
      async judge(position, results) {
        const all = await spreads(results);
        const spread = all[position] ?? 0;
        if (spread === 0)
          return no(
            'All the traces have the same height there. That cycle only counts, jumps or works out an address. Look for a sample where the lines spread apart.',
          );
        return yes(
          `The traces are up to ${spread} leaked bits apart there. Of these ${all.length} samples, ${all.filter(Boolean).length} depend on the data.`,
        );
      },
      hints: ['Zoom in until you can see single cycles.', 'Look for a place where the lines spread apart.'],
      solution: async (results) => (await spreads(results)).findIndex(Boolean),
      mistake: async (results) => (await spreads(results)).indexOf(0),
    }),
    step({
      id: 'noise',
      title: 'Noise, and how to beat it',
      prediction: {
        question: 'To halve the noise, how many traces must you average?',
        options: ['2 traces', '4 traces', 'No number is enough'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: `How many traces bring the noise from ${AVERAGING.noise} down to about ${AVERAGING.goal}? Use no more than you need.`,
        unit: 'traces',
        least: 1,
        most: 1000,
      },
      bench: () => ({
        ...PLAIN,
        noise: AVERAGING.noise,
        window: 'plain_round',
        input: toHex(new Uint8Array(16)),
      }),
      scope: { details: false },
      async judge(count, results) {
        const left = await residue(count, results);
        const found = `The mean of ${count} is off by ${left.toFixed(2)} leaked bits at a typical sample.`;
        if (left > 1.2 * AVERAGING.goal)
          return no(`${found} You need more traces: twice as many do not halve the noise.`);
        return count > AVERAGING.most
          ? no(`${found} That works, but under half as many would do.`)
          : yes(found);
      },
      hints: [
        'Choose “Mean” on the scope, and try 4 traces, then 16.',
        'The mean of 4 traces has half the noise. To go from 8 to 1, you must halve it three times.',
      ],
      solution: 64,
      mistake: 8,
    }),
    step({
      id: 'average',
      title: 'Average your way to a key',
      task: {
        kind: 'code',
        writes: 'attack',
        prompt: 'Make `measure` give the mean of 64 calls, so that the script gets the whole key.',
        start: averaging.start,
      },
      bench: (script) => ({
        devices: PLAIN.devices,
        window: 'add_round_key',
        noise: 1,
        traces: 2000,
        ...scripted(script, ['mean', 'cpa']),
      }),
      judge: judgeScript({
        praise: ({ calls }) => `All 128 bits are right, from ${formatCount(calls)} calls.`,
        advise({ calls }) {
          if (calls <= 9)
            return 'There is one call for each input, so the noise is still as large as the change. `bench.call` must be inside your loop. Adding the same trace again does not lower the noise.';
          return calls < 9 * ENOUGH_CALLS
            ? `That is ${Math.round(calls / 9)} calls for each input. The dots should form two rows that are well apart, which takes about 64.`
            : 'There are enough calls. Check that each trace is added to `power` with `+=`, so that it does not replace the one before.';
        },
      }),
      hints: [
        'Press Run, and look at the chart. Each dot is one key bit. Without noise, it would be at +1 or at −1.',
        'Put `for (let call = 0; call < 64; call++) { … }` around the four lines.',
        'Add `trace.samples[t] / 64` each time, and the sum is the mean.',
      ],
      solution: averaging.solution,
      mistake: averaging.mistake,
    }),
    step({
      id: 'stranger',
      title: 'A program you have not seen',
      task: { kind: 'range', prompt: 'On the trace, mark the part in which the device fills its table.' },
      bench: () => ({ devices: [device('aes/masked')], analysis: 'trace', noise: 0.3 }),
      scope: BLIND,
      judge: async (mark, results) =>
        judgeMark(mark, await callsIn(results), 'prepare_masking', {
          masked_rounds:
            'That part has ten repeats, so it is the rounds. They use the table, so the table must be filled before them.',
          masked_round: 'That is one of the rounds. The table is built once, by a single long loop.',
          aes_masked_encrypt: 'That is the whole encryption. Leave out the part with ten repeats.',
        }),
      hints: [
        'A loop of 256 short turns looks like an even band, until you zoom in.',
        'The table must be ready before the first round starts.',
      ],
      solution: callOf('prepare_masking'),
      mistake: callOf('masked_rounds'),
    }),
  ],
};
