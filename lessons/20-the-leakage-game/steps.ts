import { lastProved, type Theorem, theoremsOn } from '../../lab/systems/pairing/game/bounds.ts';
import { BN254 } from '../../wasm/crypto/bn/curves.ts';
import { device, judgeAttack, judgeDefence, lastFrame, no, type Variants, yes } from '../judging.ts';
import { type Lesson, step } from '../lesson.ts';

const PLUS = device('kem/beg-plus');
const SHARED = device('mac/shared');

/** As the bench's charts have it, until it is changed. */
const QUERIES = 40;
const PROVED = lastProved(theoremsOn('kem')[0] as Theorem, BN254, QUERIES);

const ATTACKS: Variants = {
  across: { analysis: 'pairing-cpa', traces: 45 },
  within: { analysis: 'horizontal' },
};

export const lesson: Lesson = {
  title: 'The leakage game, and where proofs end',
  summary: 'Play the game that the proofs are about, find its limit, and pass that limit with one trace.',
  part: 'Leakage resilience',
  minutes: 30,
  sources: ['micali-2004', 'kiltz-2010', 'martin-2015', 'galindo-2016'],
  steps: [
    step({
      id: 'play',
      title: 'Choose your leak',
      prediction: {
        question: 'Each half will leak 16 bits in each of 16 queries. Which schemes lose?',
        options: ['All', 'Those with one fixed key', 'None'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose an opponent that you can beat with λ = 16.',
        options: {
          'kem/beg-plus': 'BEG-KEM+',
          'kem/beg': 'BEG-KEM',
          'kem/plain': 'The KEM with one fixed key',
        },
      },
      bench: (name = 'kem/beg-plus') => ({ devices: [device(name)], analysis: 'game' }),
      judge(_name, { side }) {
        const { success, explanation } = lastFrame(side, 'game');
        return success ? yes(explanation) : no(explanation);
      },
      hints: ['The bits of one query must still be true in the next.'],
      solution: 'kem/plain',
      mistake: 'kem/beg-plus',
    }),
    step({
      id: 'limit',
      title: 'How much is too much',
      task: {
        kind: 'number',
        prompt: 'Find the least λ at which two calls leak both shares whole.',
        unit: 'bits',
        least: 1,
        most: 255,
      },
      bench: (bits = 64) => ({
        devices: [PLUS],
        analysis: 'game',
        traces: 2,
        options: { strategy: 'two-calls', lambda: String(bits) },
      }),
      judge(_bits, { side }) {
        const { lambda, success, explanation } = lastFrame(side, 'game');
        if (2 * lambda < 255)
          return no(
            success ? 'That won, but only because the missing bits happened to be zeros.' : explanation,
          );
        return 2 * (lambda - 1) < 255 ? yes(explanation) : no(`${explanation} But less would do.`);
      },
      hints: ['A share has 255 bits, and you see it twice.'],
      solution: 128,
      mistake: 100,
    }),
    step({
      id: 'proof',
      title: 'What the theorem says',
      task: {
        kind: 'number',
        prompt: `Run it. With 2^${QUERIES} queries, what is the greatest λ for which the proof says anything?`,
        unit: 'bits',
        least: 0,
        most: 255,
      },
      bench: () => ({ devices: [PLUS], analysis: 'game', options: { lambda: '96' } }),
      judge(bits) {
        if (Math.abs(bits - PROVED) <= 1)
          return yes(`At λ = ${PROVED} the bound is just below 1. Each bit less divides it by 4.`);
        return no(
          bits > PROVED
            ? 'There the bound has reached 1, and every attacker’s advantage is at most 1 anyway.'
            : 'The proof holds there, and for more too. Follow the solid line to where it reaches 0.',
        );
      },
      hints: ['The first chart’s axis is a logarithm, so a bound of 1 is at its top.'],
      solution: PROVED,
      mistake: 128,
    }),
    step({
      id: 'entropy',
      title: 'Long is not the same as telling',
      prediction: {
        question: 'Which is worse for a key: a leak of 8,192 bits in each call, or one of 16?',
        options: ['The long one, always', 'The short one, always', 'The length does not say'],
        right: 2,
      },
      task: {
        kind: 'choice',
        prompt: 'You have 16 queries against one fixed key. Choose the leak that wins.',
        options: {
          trace: '8,192 bits in each: 1,024 noisy samples of the key’s weight',
          'bit-by-bit': '16 bits in each: the next 16 bits of the key itself',
        },
      },
      bench: (strategy = 'trace') => ({
        devices: [device('kem/plain')],
        analysis: 'game',
        options: { strategy, bound: 'entropy' },
        traces: 16,
      }),
      judge(_strategy, { side }) {
        const { success, explanation } = lastFrame(side, 'game');
        return success ? yes(explanation) : no(explanation);
      },
      hints: ['Suppose that you knew the weight exactly. How many keys would be left?'],
      solution: 'bit-by-bit',
      mistake: 'trace',
    }),
    step({
      id: 'one-trace',
      title: 'How much a real trace says',
      prediction: {
        question: 'How many bits of a share does one trace of its pairing give, at low noise?',
        options: ['A few', 'About 50', 'All 255'],
        right: 2,
      },
      task: {
        kind: 'choice',
        prompt: 'Back to the emulator, with no power cuts. Choose the attack that breaks BEG-KEM+.',
        options: {
          across: 'CPA on the first line of many calls',
          within: 'CPA on all the lines of one call',
        },
      },
      bench: (attack = 'across') => ({
        devices: [PLUS],
        analysis: 'pairing-cpa',
        cpu: 'm4',
        noise: 1,
        ...ATTACKS[attack],
      }),
      judge: judgeAttack({ across: 'A refresh comes between any two calls.' }),
      hints: ['A share stays the same for the whole of its Miller loop.'],
      solution: 'within',
      mistake: 'across',
    }),
    step({
      id: 'loop',
      title: 'Take away what is known',
      task: {
        kind: 'choice',
        prompt: 'Choose the change that stops the attack on one trace.',
        options: {
          blindPoint: 'Hold the secret point as (rx, ry, r)',
          randomizeLoop: 'Start the loop’s public point as (rx, ry, r)',
        },
      },
      bench: (mend) => ({
        devices: [mend ? device('mac/shared', { [mend]: 'true' }) : SHARED],
        analysis: 'horizontal',
        noise: 1,
      }),
      judge: judgeDefence({
        blindPoint: 'Within one loop r is as fixed as x was, and it meets the same known lines.',
      }),
      hints: ['CPA needs a fixed secret and a known factor. Within one call, which can you take away?'],
      solution: 'randomizeLoop',
      mistake: 'blindPoint',
    }),
  ],
};
