import { formatCount } from '../../common/format.ts';
import type { Range } from '../../common/range.ts';
import { openScope, type Span } from '../../lab/scope/scope.ts';
import { attackAlso, bitsRight, callWith, judgeKeyRead, PREVIEW } from '../faulting.ts';
import { agreement, device, firstTurns, lastFrame, no, type Variants, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { judgeScript, scripted } from '../scripting.ts';
import { BITS_STRUCK, striking } from './scripts.ts';

const PLAIN = device('p256/double-and-add');
const ALWAYS = device('p256/always-add');
const UNIFORM = device('p256/uniform');

/** It begins 1101 0101. */
const KNOWN_KEY = 'd5'.repeat(32);
/** Always-add's first five turns. */
const FIVE_BITS = { window: '0:213500', count: 5 };
/** Enough to see whether the attack works: three clean calls, 48 bits, and 16 of those again. */
const TRIAL = { analysis: 'safe-error', window: PREVIEW, traces: 68 };

const REDESIGNS: Variants = {
  plain: { devices: [PLAIN] },
  random: { devices: [device(ALWAYS.name, { randomizePoint: 'true' })] },
  uniform: { devices: [UNIFORM] },
};

async function operations({ job, side }: Results): Promise<Span[]> {
  const calls = (await openScope(job, side.experiment)).calls();
  return calls.filter(({ name }) => name === 'point_double' || name === 'point_add');
}

/** Doublings have the even numbers, from 0. */
const operation = (index: number) => async (results: Results) => {
  const { from, to } = (await operations(results))[index] as Range;
  return { from, to };
};

const firstBits = firstTurns(FIVE_BITS.count);

const complement = (bits: string): string => bits.replace(/./g, (bit) => (bit === '0' ? '1' : '0'));

async function percentOfAlwaysAdd(results: Results): Promise<number> {
  const [always = 1, uniform = 0] = await Promise.all(
    results.sides.map(async (side) => (await callWith({ ...results, side })).cycles),
  );
  return Math.round((100 * uniform) / always);
}

export const lesson: Lesson = {
  title: 'The dummy that betrays: safe errors',
  summary:
    'Dummy additions hide the key from a trace. But a fault in a dummy does no harm, and that gives the bit away.',
  part: 'Curves and faults',
  minutes: 30,
  sources: ['coron-1999', 'yen-2000', 'lucas-2018'],
  steps: [
    step({
      id: 'dummy',
      title: 'A fault that does no harm',
      task: {
        kind: 'range',
        prompt: 'Mark one operation whose result can be spoilt without changing the output.',
      },
      bench: () => ({ devices: [ALWAYS], analysis: 'trace', key: KNOWN_KEY, window: FIVE_BITS.window }),
      scope: { details: false },
      async judge(mark, results) {
        const all = await operations(results);
        const index = all.findIndex((each) => agreement(mark, each) >= 0.5);
        const marked = all[index];
        if (!marked) return no('Mark just one `point_double` or one `point_add`, about from end to end.');
        const isSum = marked.name === 'point_add';
        const faults = [`flip:${isSum ? 'point_sum' : 'running_point'}:0@c:${marked.to}`];
        const clean = await callWith(results);
        const struck = await callWith(results, { faults });
        const changed = clean.output?.filter((byte, at) => byte !== struck.output?.[at]).length ?? 0;
        const what = `One bit was flipped in the result of ${isSum ? 'addition' : 'doubling'} ${(index >> 1) + 1}`;
        if (changed === 0) return yes(`${what}, and all 64 bytes of the output stayed as they were.`);
        const reason = isSum ? 'That turn’s bit is 1, so its sum is kept.' : 'Every doubling is needed.';
        return no(`${what}, and ${changed} of the output’s 64 bytes changed. ${reason}`);
      },
      hints: [
        'The ribbon above the trace names the operations. Each turn has a doubling and then an addition.',
        'The five turns are for the bits 1, 0, 1, 0, 1. Which sums are dropped?',
      ],
      solution: operation(3),
      mistake: operation(1),
    }),
    step({
      id: 'map',
      title: 'Read a fault map',
      task: {
        kind: 'text',
        prompt: 'Press Run. Which five bits do these turns handle?',
        pattern: /^[01]{5}$/,
        form: 'five bits, such as 01101',
      },
      bench: () => ({ devices: [ALWAYS], analysis: 'sweep', window: FIVE_BITS.window, traces: 160 }),
      judge(bits, results) {
        const truth = firstBits(results);
        const { counts } = lastFrame(results.side, 'faults');
        if (bits === truth)
          return yes(
            `After its leading 1, the key goes on ${truth}. You read that from where the ${counts.missed} wrong outputs fall.`,
          );
        if (bits === complement(truth))
          return no(
            'You have every bit the wrong way round. A gap in the wrong outputs shows a dummy addition, which means a 0.',
          );
        const turn = Array.from(bits).findIndex((bit, index) => bit !== truth[index]);
        return no(
          `Look again at turn ${turn + 1}. Under its addition, the lane Missed has ${truth[turn] === '0' ? 'a gap' : 'wrong outputs'}.`,
        );
      },
      hints: [
        'The ribbon above the lanes shows the five calls of `point_add`.',
        'Look only at the lane Missed. Where it is empty under an addition, the bit is 0.',
      ],
      solution: firstBits,
      mistake: (results) => complement(firstBits(results)),
    }),
    step({
      id: 'victim',
      title: 'One fault, one bit',
      prediction: {
        question: 'About how many faulted calls will a key of 256 bits take?',
        options: ['3', '256', '65,536'],
        right: 1,
      },
      task: {
        kind: 'code',
        writes: 'attack',
        prompt: `Strike each turn once, and read the key’s first ${BITS_STRUCK} bits.`,
        start: striking.start,
      },
      bench: (script) => ({
        devices: [ALWAYS],
        window: PREVIEW,
        traces: 2 * BITS_STRUCK,
        ...scripted(script),
      }),
      judge: judgeScript({
        form: 'bits',
        parts: BITS_STRUCK,
        praise: ({ answer, calls }) =>
          `${calls} faulted calls gave the key’s first ${answer.given} bits, and the rest would follow in the same way.`,
        advise({ answer: { parts, given, right } }) {
          if (given < BITS_STRUCK) return 'Push one bit in every turn.';
          if (right === 1)
            return 'Every bit that you read is the wrong way round. A fault that changes nothing met a dummy, and that means 0.';
          if (new Set(parts.slice(1)).size === 1)
            return 'Every turn gave the same bit. Aim at each turn’s own sum, and compare the output with `rightOutput`.';
          return 'Some faults missed their sum. Each turn comes 42,358 cycles after the one before.';
        },
      }),
      hints: [
        'Turn 0’s sum is waiting at cycle 41,000. Turn 1’s is 42,358 cycles later.',
        '`output === rightOutput` is true if the fault did no harm.',
        'No harm means that the sum was dropped. For which bit does that happen?',
      ],
      solution: striking.solution,
      mistake: striking.mistake,
    }),
    step({
      id: 'alarm',
      title: 'Raise the alarm',
      prediction: {
        question: 'If no wrong result ever leaves the device, is the key safe?',
        options: ['Yes: there is no wrong result to analyse', 'No: the attack does not need wrong results'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose what the device does on an alarm, so that the attack ends early.',
        options: {
          stop: 'Stop, and output zeros',
          'carry-on': 'Carry on, and output a random point',
          recompute: 'Compute again, and output the right point',
          erase: 'Erase the key, and output zeros',
        },
      },
      bench: (onAlarm = 'stop') => ({
        ...TRIAL,
        devices: [device(ALWAYS.name, { verifyEvery: '1', onAlarm })],
      }),
      judge(onAlarm, { side }) {
        const { traces, explanation } = lastFrame(side, 'scalar');
        if (traces < TRIAL.traces) return yes(`It was over after ${traces} calls. ${explanation}`);
        const sign = {
          stop: 'Zeros differ from the right output, so the attacker sees that the fault mattered.',
          recompute: 'Every output was right, but look at the times: a second attempt takes longer.',
        }[onAlarm];
        return no(
          `In ${traces} calls the attack read ${bitsRight(side)} bits, and would go on. ${sign ?? 'A random point differs from the right output, so the attacker sees that the fault mattered.'}`,
        );
      },
      hints: [
        'The attacker needs only to tell a call with an alarm from one without.',
        'Each bit takes a call of its own. After which reaction is a further call useless?',
      ],
      solution: 'erase',
      mistake: 'recompute',
    }),
    step({
      id: 'redesign',
      title: 'Stop both attacks',
      task: {
        kind: 'choice',
        prompt: 'Choose a design that neither attack breaks.',
        options: {
          plain: 'Go back to double-and-add, which adds only for a 1',
          random: 'Keep the dummy additions, and give the points random coordinates',
          uniform: 'Fill out each doubling with a check, to look like an addition',
        },
      },
      bench: (design) => ({ ...TRIAL, devices: [ALWAYS], ...REDESIGNS[design ?? ''] }),
      async judge(_design, results) {
        const { traces } = lastFrame(results.side, 'scalar');
        if (traces === TRIAL.traces) {
          return no(
            `The safe errors have read ${bitsRight(results.side)} bits, and would go on. Random coordinates change the numbers in a sum, but the sum is still dropped for a 0.`,
          );
        }
        const { confirmed, explanation } = await attackAlso(results, 'spa');
        return confirmed
          ? no(
              'The safe errors found no dummy. But SPA, which was run next, read the whole key from one trace.',
            )
          : yes(
              `Every fault did harm, so the safe-error attack read nothing. SPA failed too. ${explanation}`,
            );
      },
      hints: [
        'One design adds only for a 1, and still makes both operations look alike.',
        'Any extra work must have a result that the device uses.',
      ],
      solution: 'uniform',
      mistake: 'random',
    }),
    step({
      id: 'price',
      title: 'The price',
      prediction: {
        question:
          'The uniform code is safer than always-add. How many cycles does it take, compared with always-add?',
        options: ['About twice as many', 'Somewhat more', 'Slightly fewer'],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt:
          'Read both devices’ cycles. What percentage of always-add’s cycles does the uniform code take?',
        unit: '%',
        least: 1,
        most: 1000,
        fractions: true,
      },
      bench: () => ({ devices: [ALWAYS, UNIFORM], analysis: 'sweep', window: FIVE_BITS.window, traces: 100 }),
      async judge(percent, results) {
        const truth = await percentOfAlwaysAdd(results);
        if (Math.abs(percent - truth) > 3)
          return no(
            `It is ${percent > truth ? 'less' : 'more'} than that. Divide the second device’s cycles by the first’s.`,
          );
        const [always, uniform] = results.sides.map((side) => lastFrame(side, 'faults').counts);
        return yes(
          `It is ${truth}% for this key. Of the faults in the maps, always-add let ${formatCount(always?.missed ?? 0)} through as wrong outputs. The uniform code caught ${uniform?.caught ?? 0}, and let ${uniform?.missed ?? 0} through.`,
        );
      },
      hints: [
        'Each device’s modelled cycles stand under its name.',
        'Divide the second by the first, and multiply by 100.',
      ],
      solution: percentOfAlwaysAdd,
      mistake: 200,
    }),
    step({
      id: 'stopwatch',
      title: 'When the alarm comes',
      prediction: {
        question:
          'This fault raises the alarm in both kinds of block. Can the alarm still give away a key bit?',
        options: [
          'No: the output is wrong for a 0 and for a 1',
          'Yes: the two cases can still be told apart',
        ],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose what the uniform code does on an alarm, so that a stopwatch reads no bit.',
        options: {
          stop: 'Stop the loop at once, and output only zeros',
          recompute: 'Start again from the first bit, and output the right point',
          'carry-on': 'Carry on with a random key, and output a random point',
        },
      },
      bench: (onAlarm = 'stop') => ({
        analysis: 'alarm-timing',
        devices: [device(UNIFORM.name, { onAlarm })],
      }),
      judge(onAlarm, { side }) {
        const { confirmed, traces, explanation } = lastFrame(side, 'scalar');
        if (!confirmed && onAlarm === 'carry-on') return yes(`The stopwatch read no bit. ${explanation}`);
        const why =
          onAlarm === 'stop'
            ? 'The call ends in the block that raised the alarm, so its length shows which block that was.'
            : 'The call is longer by the time of the first attempt, which shows when the alarm came.';
        return no(`In ${traces} calls the stopwatch read ${bitsRight(side)} bits. ${why}`);
      },
      hints: ['The length of the call must not tell in which block the alarm came.'],
      solution: 'carry-on',
      mistake: 'stop',
    }),
    step({
      id: 'memory',
      title: 'A value that nobody reads',
      task: {
        kind: 'choice',
        prompt: 'The device now carries on after an alarm. Choose the fault that still reads its key.',
        options: {
          'safe-error': 'Spoil the result of a multiplication, and watch the output',
          'alarm-timing': 'Spoil the point as a block begins, and watch the time',
          'idle-operand': 'Spoil Y in the middle of a block, and watch the output',
        },
      },
      bench: (analysis = 'safe-error') => ({ analysis, window: PREVIEW, devices: [UNIFORM] }),
      judge: judgeKeyRead,
      hints: [
        'The uniform code uses every result, and carrying on hides the time of the alarm.',
        'A fault in a value is harmless if the value is overwritten before it is read again.',
      ],
      solution: 'idle-operand',
      mistake: 'alarm-timing',
    }),
  ],
};
