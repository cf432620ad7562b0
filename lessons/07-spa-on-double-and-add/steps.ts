import { formatCount } from '../../common/format.ts';
import { callOf, callsIn, device, firstTurns, judgeMark, lastFrame, no, unlucky, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { judgeScript, scripted } from '../scripting.ts';
import { reading } from './scripts.ts';

const NAIVE = device('p256/double-and-add');
const UNIFORM = device('p256/uniform');

/** It has all 256 bits, and begins 1101. */
const KNOWN_KEY = 'd3a41f6c90b7e2585c0e8d71a6f349b2078be5c1d94a6f3e21c7b08d5e96f4a3';

const BITS_READ = 6;
const HIGH_NOISE = 10;

const FIXES = {
  blindScalar: device('p256/double-and-add', { blindScalar: 'true' }),
  randomizePoint: device('p256/double-and-add', { randomizePoint: 'true' }),
  'always-add': device('p256/always-add'),
};

const nextBits = firstTurns(BITS_READ);

const blocksSeen = ({ side }: Results): number => Number(lastFrame(side, 'scalar').findings[0]?.blocks);

export const lesson: Lesson = {
  title: 'SPA on double-and-add',
  summary:
    'Read an elliptic-curve key from one trace. Then hide the operations, and attack the numbers inside them.',
  part: 'Curves and faults',
  minutes: 30,
  sources: ['kocher-1999', 'coron-1999', 'fouque-2003', 'goubin-2003', 'lucas-2018'],
  steps: [
    step({
      id: 'operations',
      title: 'Two operations, two shapes',
      task: { kind: 'range', prompt: 'Mark the first addition of two points, `point_add`.' },
      bench: () => ({ devices: [NAIVE], analysis: 'trace', key: KNOWN_KEY, window: '0:125000' }),
      scope: { initialView: 'smoothed', details: false },
      judge: async (mark, results) =>
        judgeMark(mark, await callsIn(results), 'point_add', {
          point_double:
            'That is a doubling. Every turn of the loop starts with one, and the addition follows it.',
          field_multiply:
            'That is one multiplication of two numbers. Adding two points takes more than a dozen of those.',
        }),
      hints: ['The ribbon above the trace names each function.', 'The addition follows the first doubling.'],
      solution: callOf('point_add'),
      mistake: callOf('point_double'),
    }),
    step({
      id: 'by-eye',
      title: 'Read the key by eye',
      task: {
        kind: 'text',
        prompt: `Which ${BITS_READ} bits follow the key’s leading 1?`,
        pattern: new RegExp(`^[01]{${BITS_READ}}$`),
        form: `${BITS_READ} bits, such as 011010`,
      },
      bench: () => ({ devices: [NAIVE], analysis: 'trace', window: '0:270000' }),
      scope: { initialView: 'smoothed', ribbonLocked: true, details: false },
      judge(bits, results) {
        const truth = nextBits(results);
        if (bits === truth)
          return yes(`The key does begin 1${truth}. You read that from the shape of the trace alone.`);
        const wrong = Array.from(truth).findIndex((bit, index) => bit !== bits[index]);
        const before =
          wrong === 0 ? 'The first bit is wrong.' : `You are right up to bit ${wrong}, but not at the next.`;
        return no(`${before} Find doubling number ${wrong + 1}, and see whether an addition follows it.`);
      },
      hints: [
        'Write D for the ragged dip at the far left. After it, write D for each narrow dip and A for each wide one.',
        'D then A is a 1. D then another D is a 0.',
      ],
      solution: nextBits,
      mistake: (results) => nextBits(results).replace(/.$/, (bit) => (bit === '0' ? '1' : '0')),
    }),
    step({
      id: 'by-program',
      title: 'Read the whole key',
      task: {
        kind: 'code',
        writes: 'attack',
        prompt: 'Turn the dips into bits, so that the script gets the whole key from one trace.',
        start: reading.start,
      },
      bench: (script) => ({ devices: [NAIVE], traces: 1, ...scripted(script, ['glitch']) }),
      judge: judgeScript({
        form: 'bits',
        praise: ({ answer }) => `Your ${answer.given} bits give the device’s public key.`,
        advise({ answer: { given, truth } }) {
          if (given > truth.length)
            return `The key has only ${truth.length} bits. An addition starts no new bit: it turns the last one into a 1.`;
          return 'Each narrow dip starts a new bit, which is 0 unless a wide dip follows. To tell them apart, compare `width` with a number between the two rows of dots.';
        },
      }),
      hints: [
        'Run it, and look at the dots. Which width lies between the narrow dips and the wide ones?',
        'A narrow dip pushes a 0. A wide dip pushes nothing, but changes the last bit.',
        'The last bit is `bits[bits.length - 1]`.',
      ],
      solution: reading.solution,
      mistake: reading.mistake,
    }),
    step({
      id: 'noise',
      title: 'Read it through noise',
      prediction: {
        question: 'With five times the usual noise, how many traces will the whole key take?',
        options: ['Still one', 'About twenty-five', 'Several thousand'],
        right: 0,
      },
      task: {
        kind: 'number',
        prompt: `Set a noise of ${HIGH_NOISE} or more at which the attack still gets the key.`,
        unit: 'leaked bits',
        least: 0,
        most: 1000,
        fractions: true,
      },
      bench: (noise = 2) => ({ devices: [NAIVE], analysis: 'spa', noise }),
      judge(noise, { side }) {
        const { confirmed, explanation, findings } = lastFrame(side, 'scalar');
        if (!confirmed) return no(`${explanation} Try less noise.`);
        const seen = `It found ${findings[0]?.doublings} doublings and ${findings[0]?.additions} additions, and the key is confirmed.`;
        return noise >= HIGH_NOISE ? yes(seen) : no(`${seen} Now make it harder, with more noise.`);
      },
      hints: ['The attack fails at about 20. Stay well below that.'],
      solution: HIGH_NOISE,
      mistake: 100,
    }),
    step({
      id: 'hide',
      title: 'Hide the shape',
      task: {
        kind: 'choice',
        prompt: 'Which protection stops SPA?',
        options: {
          blindScalar: 'Blind the scalar: multiply by k + r·n',
          randomizePoint: 'Use random coordinates for the point',
          'always-add': 'Always add, and drop the sum for a 0 bit',
        },
      },
      bench: (fix) => ({
        devices: [Object.entries(FIXES).find(([name]) => name === fix)?.[1] ?? NAIVE],
        analysis: 'spa',
      }),
      judge(fix, { side }) {
        const { confirmed, explanation, findings } = lastFrame(side, 'scalar');
        if (!confirmed)
          return yes(`${explanation} The call now takes ${formatCount(side.cycles ?? 0)} modelled cycles.`);
        return no(
          fix === 'blindScalar'
            ? `SPA read k + r·n from the trace, all ${Number(findings[0]?.doublings) + 1} bits of it. That number gives the same points as k, so it is as good as the key. A new r helps only against attacks that need several traces.`
            : 'The key still came out. Random coordinates change every number, but not the order of the operations.',
        );
      },
      hints: ['SPA never looks at a number. It sees only which operations run.'],
      solution: 'always-add',
      mistake: 'blindScalar',
    }),
    step({
      id: 'uniform',
      title: 'One shape for both',
      prediction: {
        question: 'What does a series of identical blocks say about the key?',
        options: [
          'Nothing, as all look alike',
          'How many of its bits are ones',
          'Which of its bits are ones',
        ],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Run the attack, which counts the blocks. This key has 256 bits. How many of them are 1?',
        unit: 'ones',
        least: 0,
        most: 1000,
      },
      bench: () => ({ devices: [UNIFORM], analysis: 'spa', key: KNOWN_KEY }),
      judge(ones, results) {
        const blocks = blocksSeen(results);
        const additions = blocks - 255;
        if (ones === additions + 1)
          return yes(
            `Of the ${blocks} blocks, 255 are doublings and ${additions} are additions. With the leading 1, that makes ${ones} ones.`,
          );
        return no(
          Math.abs(ones - additions - 1) <= 2
            ? 'Nearly. The key’s leading 1 takes no doubling and no addition, but you must count it as a 1.'
            : `There are ${blocks} blocks. Take away the doublings, and what is left are additions.`,
        );
      },
      hints: [
        'Each bit after the leading 1 takes a doubling.',
        'Each 1 after the leading 1 takes an addition too.',
      ],
      solution: (results) => blocksSeen(results) - 254,
      mistake: (results) => blocksSeen(results) - 255,
    }),
    step({
      id: 'running-point',
      title: 'Predict the running point',
      task: {
        kind: 'number',
        prompt:
          'Another key begins 101, so its running point is 5P. If its next bit is 1, the device doubles, adds P, and doubles again. Which point does that give?',
        unit: 'times P',
        least: 0,
        most: 1000,
      },
      bench: () => ({ devices: [UNIFORM], analysis: 'point-cpa' }),
      judge(multiple, { side }) {
        const { confirmed, traces, explanation } = lastFrame(side, 'scalar');
        if (multiple === 22)
          return confirmed
            ? yes(
                `For a 0, the point would be 20P. Testing two such guesses at every bit gave the key from ${traces} traces.`,
              )
            : unlucky(explanation);
        if (multiple === 11)
          return no('That is the running point after the addition. One more doubling follows.');
        if (multiple === 20) return no('That is what a 0 predicts: two doublings, and no addition between.');
        return no('After 101 the running point is 5P. Double it, add P, and double again.');
      },
      hints: [
        'Follow the lower path of the picture, but start from 5P.',
        'Doubling 5P gives 10P, and adding P gives 11P.',
      ],
      solution: 22,
      mistake: 11,
    }),
    step({
      id: 'randomise',
      title: 'Make it unpredictable',
      prediction: {
        question: 'How many of those four protections will stop the attack?',
        options: ['One', 'Three', 'All four'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose a protection that stops CPA on the uniform code. Then try the other protections too.',
        options: {
          counter: 'Keep a checksum of the key bits that the loop has used',
          blindScalar: 'Blind the scalar: multiply by k + r·n',
          blindPoint: 'Blind the point: multiply P + R, then subtract kR',
          randomizePoint: 'Random coordinates: start from (rX, rY, rZ)',
        },
      },
      bench: (name) => ({
        devices: [device('p256/uniform', name ? { [name]: 'true' } : {})],
        analysis: 'point-cpa',
      }),
      judge(_name, { side }) {
        const { confirmed, traces, explanation } = lastFrame(side, 'scalar');
        if (!confirmed) return yes(explanation);
        return no(
          `The key came out of ${traces} traces. A checksum catches faults. It changes none of the numbers that the attacker predicts.`,
        );
      },
      hints: ['Which options change the numbers that the device computes with, from one call to the next?'],
      solution: 'randomizePoint',
      alsoRight: ['blindScalar', 'blindPoint'],
      mistake: 'counter',
    }),
  ],
};
