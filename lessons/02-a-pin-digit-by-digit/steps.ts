import { formatCount } from '../../common/format.ts';
import { openScope } from '../../lab/scope/scope.ts';
import { device, lastFrame, no, scoreOf, unlucky, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { constantTime, stopwatch } from './writing.ts';

const EARLY = device('pin/early-exit');
const CONSTANT = device('pin/constant-time');
const KNOWN_PIN = '27182818';
const NOISY = { noise: 6, most: 20_000 };

async function cyclesOf({ job, side }: Results, input: string): Promise<number> {
  const hex = input.replace(/\d/g, '3$&');
  return (await openScope(job, { ...side.experiment, input: hex })).call.cycles;
}

const firstDigit = ({ side }: Results): number => Number(lastFrame(side, 'timing').known[0]);

export const lesson: Lesson = {
  title: 'A PIN, digit by digit',
  summary: 'Open a lock with a stopwatch. Make it constant-time, and open it again with power.',
  part: 'First steps',
  minutes: 30,
  sources: ['kocher-1996', 'brier-2004'],
  steps: [
    step({
      id: 'early-exit',
      title: 'A check that stops early',
      prediction: {
        question: 'Which wrong PIN takes longest to refuse?',
        options: [
          'One with its first digit wrong',
          'One with only its last digit wrong',
          'Every wrong PIN takes the same time',
        ],
        right: 1,
      },
      task: {
        kind: 'text',
        prompt: 'Give a wrong PIN that keeps the device busy for as long as you can.',
        pattern: /^\d{8}$/,
        form: 'eight digits',
      },
      bench: (input = '00000000') => ({
        devices: [EARLY],
        analysis: 'trace',
        noise: 0,
        key: KNOWN_PIN,
        input,
      }),
      scope: { details: false },
      async judge(input, results) {
        if (input === KNOWN_PIN) return no('That is the right PIN, and the lock opens. Try a wrong one.');
        const own = await cyclesOf(results, input);
        const shortest = await cyclesOf(results, '00000000');
        const longest = await cyclesOf(results, '27182810');
        if (own >= longest)
          return yes(`It took ${own} modelled cycles, where a wrong first digit takes ${shortest}.`);
        return no(
          `It took ${own} modelled cycles, and ${longest} is possible. The loop stopped at your first wrong digit, and never looked at the rest.`,
        );
      },
      hints: [
        'The loop goes on only while the digits are right.',
        'Change just one digit of the real PIN: the digit that the loop reaches last.',
      ],
      solution: '27182819',
      mistake: '97182818',
    }),
    step({
      id: 'outlier',
      title: 'Ten tries',
      task: {
        kind: 'number',
        prompt: 'Press Step. What is the first digit of the secret PIN?',
        unit: 'is the digit',
        least: 0,
        most: 9,
      },
      bench: () => ({ devices: [EARLY], analysis: 'timing' }),
      mostSteps: 1,
      judge(digit, results) {
        const times = lastFrame(results.side, 'timing').tries.map(({ cycles }) => cycles);
        const least = Math.min(...times);
        const most = Math.max(...times);
        if (digit === firstDigit(results))
          return yes(`That try took ${most} modelled cycles, and the other nine took ${least}.`);
        return no(
          `Starting with ${digit} took ${least} modelled cycles, as most tries did: the loop stopped in its first turn. Look for the one try that took longer.`,
        );
      },
      hints: [
        'A right digit makes the loop run at least one more turn.',
        'Read the digit under the tallest bar.',
      ],
      solution: firstDigit,
      mistake: (results) => (firstDigit(results) + 1) % 10,
    }),
    step({
      id: 'budget',
      title: 'All eight digits',
      prediction: {
        question: 'Suppose that the PIN had a ninth digit. How many tries would the attack need?',
        options: ['Ten times as many', 'Twice as many', 'Ten more'],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt: 'How many tries does the attack need for all eight digits? Ask for no more than you need.',
        unit: 'tries',
        least: 1,
        most: 10_000_000,
      },
      bench: (traces = 10) => ({ devices: [EARLY], analysis: 'timing', traces }),
      judge(tries, { side }) {
        const { confirmed, traces, known } = lastFrame(side, 'timing');
        if (!confirmed) return no(`The tries ran out with ${known.length} of the 8 digits found.`);
        if (tries > 100)
          return no(
            `The lock opened after only ${traces} tries, so ${formatCount(tries)} is more than you need. The digits are found one at a time.`,
          );
        return yes(`The lock accepted ${known} after ${traces} tries, out of 100,000,000 possible PINs.`);
      },
      hints: [
        'The first digit took ten tries.',
        'Each further digit takes ten more. Add them up for eight digits.',
      ],
      solution: 80,
      mistake: 1_000_000,
    }),
    stopwatch,
    constantTime,
    step({
      id: 'power',
      title: 'Attack the mended lock',
      prediction: {
        question: 'Is a constant-time check safe from someone who can measure its power?',
        options: [
          'Yes: every try runs the same instructions',
          'No: the same instructions handle different data',
        ],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose an attack that opens the mended lock.',
        options: {
          timing: 'Time each try many times, with a more precise clock',
          'pin-cpa': 'Compare the power with the weight of `typed ^ guess`',
        },
      },
      bench: (attack = 'timing') => ({ devices: [CONSTANT], analysis: attack }),
      judge(attack, { side }) {
        if (attack === 'timing') return no(`No stopwatch can help. ${lastFrame(side, 'timing').explanation}`);
        const { broken, traces, right } = scoreOf(side);
        return broken
          ? yes(`The lock accepted the PIN found from ${traces} random tries.`)
          : unlucky(`Only ${right} of the 8 digits were found.`);
      },
      hints: [
        'The times are exactly equal, so measuring them better gives nothing.',
        'In lesson 1, a sample rose with the number of ones in a value.',
      ],
      solution: 'pin-cpa',
      mistake: 'timing',
    }),
    step({
      id: 'noisy',
      title: 'A noisier chip',
      task: {
        kind: 'number',
        prompt: 'Choose a number of traces that still opens the lock.',
        unit: 'traces',
        least: 3,
        most: NOISY.most,
      },
      bench: (traces = 20) => ({
        devices: [CONSTANT],
        analysis: 'pin-cpa',
        noise: NOISY.noise,
        traces,
      }),
      judge(count, { side }) {
        const { broken, traces, right } = scoreOf(side);
        if (broken) return yes(`The PIN was first right at ${traces} traces.`);
        const found = `With ${traces} traces, ${right} of the 8 digits are right.`;
        return count >= NOISY.most
          ? unlucky(found)
          : no(`${found} The right guesses do not yet score higher than luck can. Take more traces.`);
      },
      hints: [
        'The noise is three times what it was.',
        'Three times the noise needs about nine times the traces. Take at least ten times what the last step took.',
      ],
      solution: NOISY.most,
      mistake: 5,
    }),
  ],
};
