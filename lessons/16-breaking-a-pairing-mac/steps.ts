import { openScope, type Scope } from '../../lab/scope/scope.ts';
import {
  callOf,
  callsIn,
  device,
  judgeAttack,
  judgeDefence,
  judgeMark,
  no,
  outcomeOf,
  type Variants,
  yes,
} from '../judging.ts';
import { type Lesson, step } from '../lesson.ts';

const PLAIN = device('mac/plain');
/** Without noise, most keys fall to 20 traces, and about one in five takes 30. */
const FEW_TRACES = 40;

const MENDS: Variants = {
  core: { cpu: 'm3' },
  noise: { noise: 3 },
  blind: { devices: [device('mac/plain', { blindPoint: 'true' })] },
};

async function firstProduct(scope: Scope): Promise<number> {
  for (let position = 0; position < scope.sampleCount; position++)
    if ((await scope.sampleAt(position)).execution?.instruction.startsWith('umull')) return position;
  throw new Error('The product has no UMULL.');
}

export const lesson: Lesson = {
  title: 'Pairings, and breaking a pairing MAC',
  summary: 'A key that is a point, and code with no secret branch. Find where it leaks, and forge a tag.',
  part: 'Leakage resilience',
  minutes: 20,
  sources: ['martin-2015', 'barreto-2005', 'whelan-2006', 'barbulescu-2019'],
  steps: [
    step({
      id: 'parts',
      title: 'Fifteen million cycles',
      prediction: {
        question: 'Will the shape of the trace spell out the key, as double-and-add’s did?',
        options: ['Yes: Miller’s loop is a double-and-add', 'No: its scalar is public'],
        right: 1,
      },
      task: { kind: 'range', prompt: 'Mark Miller’s loop, `miller_loop`.' },
      bench: () => ({ devices: [PLAIN], analysis: 'trace' }),
      scope: { details: false },
      judge: async (mark, results) =>
        judgeMark(mark, await callsIn(results), 'miller_loop', {
          hash_to_g2: 'That is the hash, which turns the message into a point. The pairing follows it.',
          pairing: 'That is the whole pairing. The loop is its first part.',
          final_exponentiation: 'That is the final exponentiation, which works on the loop’s result.',
        }),
      hints: ['The ribbon above the trace names each function.', 'The loop is the first part of `pairing`.'],
      solution: callOf('miller_loop'),
      mistake: callOf('hash_to_g2'),
    }),
    step({
      id: 'row',
      title: 'A secret times a known number',
      task: {
        kind: 'sample',
        prompt: 'Put the cursor on the first instruction that multiplies a limb of the key.',
      },
      bench: () => ({ devices: [PLAIN], analysis: 'trace', noise: 0, window: 'evaluate_line/fp_multiply' }),
      async judge(position, { job, side }) {
        const scope = await openScope(job, side.experiment);
        const wanted = await firstProduct(scope);
        const { execution, value } = await scope.sampleAt(position);
        const instruction = `\`${execution?.instruction ?? 'nothing'}\``;
        if (position === wanted)
          return yes(
            `${instruction} writes two words, and the sample reads ${value}: their weights, and 10 for the multiplier.`,
          );
        return no(
          position < wanted
            ? `That is ${instruction}, which still saves registers or fetches the operands. Go on a little.`
            : `That is ${instruction}. The first multiplication comes earlier, just after the first limb is loaded.`,
        );
      },
      hints: ['Zoom in on the first 30 cycles, and step with the arrow keys.', 'The instruction is `umull`.'],
      solution: async ({ job, side }) => firstProduct(await openScope(job, side.experiment)),
      mistake: 0,
    }),
    step({
      id: 'aim',
      title: 'Forge a tag',
      task: {
        kind: 'choice',
        prompt: 'Choose where to measure.',
        options: {
          sha256: '`sha256`, which hashes the message',
          tangent_step: '`tangent_step`, which computes the first line',
          evaluate_line: '`evaluate_line`, which puts the key into that line',
        },
      },
      bench: (window = 'sha256') => ({ devices: [PLAIN], analysis: 'pairing-cpa', window, traces: 250 }),
      judge: judgeAttack({
        sha256: 'The hash has no key in it.',
        tangent_step: 'The line comes from the message alone, and the key has not been touched yet.',
      }),
      hints: ['CPA needs a value that depends on both the key and something that you know.'],
      solution: 'evaluate_line',
      mistake: 'tangent_step',
    }),
    step({
      id: 'noise',
      title: 'How much noise it takes',
      prediction: {
        question: 'What does more noise do to this attack?',
        options: ['Past some level it stops it for good', 'It only asks for more traces'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: `Find a noise of at most 8 at which ${FEW_TRACES} traces are too few.`,
        unit: 'leaked bits',
        least: 0,
        most: 8,
        fractions: true,
      },
      bench: (noise = 0) => ({ devices: [PLAIN], analysis: 'pairing-cpa', traces: FEW_TRACES, noise }),
      judge(noise, results) {
        const { isBroken, explanation } = outcomeOf(results);
        if (isBroken)
          return no(`${explanation} A word’s weight varies by about 3, and your noise is ${noise}.`);
        return noise >= 1
          ? yes(`${explanation} Each trace gives the attack two products.`)
          : no(`${explanation} But with next to no noise, that was the search’s bad luck. Add some.`);
      },
      hints: ['The weight of a random word varies by about 3. Try noise above that.'],
      solution: 7,
      mistake: 0,
    }),
    step({
      id: 'blind',
      title: 'A first defence',
      task: {
        kind: 'choice',
        prompt: 'Choose the change that stops the attack.',
        options: {
          core: 'Move to a Cortex-M3, whose products take a varying time',
          noise: 'Raise the noise from 2 to 3',
          blind: 'Hold the key as (rx, ry, r), with a new random r in each call',
        },
      },
      bench: (mend = '') => ({ devices: [PLAIN], analysis: 'pairing-cpa', traces: 150, ...MENDS[mend] }),
      judge: judgeDefence({
        core: 'A product moves by a few cycles at most, and is easily found again.',
        noise: 'Noise costs the attacker some traces, and no more.',
      }),
      hints: ['The attack needs the same secret number in every trace.'],
      solution: 'blind',
      mistake: 'core',
    }),
  ],
};
