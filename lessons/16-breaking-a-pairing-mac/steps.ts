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
  summary:
    'The key is a curve point, and the code has no secret branch. Find where the key leaks, and forge a tag.',
  part: 'Leakage resilience',
  minutes: 20,
  sources: ['martin-2015', 'barreto-2005', 'whelan-2006', 'barbulescu-2019'],
  steps: [
    step({
      id: 'parts',
      title: 'The three parts of a tag',
      prediction: {
        question: 'Will the shape of this trace spell out the key, as it did in lesson 7?',
        options: ['Yes: the loop adds only when a bit is 1', 'No: the loop’s bits are not secret'],
        right: 1,
      },
      task: { kind: 'range', prompt: 'On the trace, mark Miller’s loop: the function `miller_loop`.' },
      bench: () => ({ devices: [PLAIN], analysis: 'trace' }),
      scope: { details: false },
      judge: async (mark, results) =>
        judgeMark(mark, await callsIn(results), 'miller_loop', {
          hash_to_g2:
            'That is the hash, which turns the message into a point. Miller’s loop comes after the hash.',
          pairing: 'That is the whole pairing. Miller’s loop is only its first part.',
          final_exponentiation: 'That is the final exponentiation, which comes after Miller’s loop.',
        }),
      hints: [
        'The ribbon, the strip above the trace, names each function.',
        'The loop is the first part of `pairing`.',
      ],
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
            `${instruction} writes a result of two words. The sample is ${value}: the number of 1 bits in those words, plus 10 for the multiplier itself.`,
          );
        return no(
          position < wanted
            ? `That is ${instruction}, which only prepares the multiplication. Move a little to the right.`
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
        prompt: 'Choose the function to record.',
        options: {
          sha256: '`sha256`, which hashes the message that you chose',
          tangent_step: '`tangent_step`, which computes the first line from Q',
          evaluate_line: '`evaluate_line`, which finds the first line’s value at X',
        },
      },
      bench: (window = 'sha256') => ({ devices: [PLAIN], analysis: 'pairing-cpa', window, traces: 250 }),
      judge: judgeAttack({
        sha256: 'The hash works on the message alone, and never touches the key.',
        tangent_step: 'The line is computed from the message alone. The key is used only after that.',
      }),
      hints: ['CPA needs a value that depends on both the key and something that you know.'],
      solution: 'evaluate_line',
      mistake: 'tangent_step',
    }),
    step({
      id: 'noise',
      title: 'Does noise stop the attack?',
      prediction: {
        question: 'What does more noise do to this attack?',
        options: ['Enough noise stops the attack for good', 'The attack still works, but needs more traces'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: `Find a noise level, at most 8, at which ${FEW_TRACES} traces are too few.`,
        unit: 'leaked bits',
        least: 0,
        most: 8,
        fractions: true,
      },
      bench: (noise = 0) => ({ devices: [PLAIN], analysis: 'pairing-cpa', traces: FEW_TRACES, noise }),
      judge(noise, results) {
        const { isBroken, explanation } = outcomeOf(results);
        if (isBroken)
          return no(`${explanation} The signal varies by about 3, and your noise is only ${noise}.`);
        return noise >= 1
          ? yes(
              `${explanation} Each trace holds two products of the key’s x, and that was too few at this noise.`,
            )
          : no(`${explanation} But with so little noise, the attack was only unlucky. Add more noise.`);
      },
      hints: ['The signal varies by about 3. Try noise well above that.'],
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
          core: 'Move to a Cortex-M3, whose multiplications take a varying time',
          noise: 'Add a noise source, which raises the noise from 2 to 3',
          blind: 'Hold the key as (rx, ry, r), with a new random r in each call',
        },
      },
      bench: (mend = '') => ({ devices: [PLAIN], analysis: 'pairing-cpa', traces: 150, ...MENDS[mend] }),
      judge: judgeDefence({
        core: 'Each product moves by only a few cycles, and the attack easily finds it again.',
        noise: 'More noise only makes the attacker take more traces.',
      }),
      hints: ['The attack needs the same secret number in every trace.'],
      solution: 'blind',
      mistake: 'core',
    }),
  ],
};
