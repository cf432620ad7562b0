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
  summary:
    'Play the game that the proofs are about, find how much may leak, and see one power trace leak more.',
  part: 'Leakage resilience',
  minutes: 30,
  sources: ['micali-2004', 'kiltz-2010', 'martin-2015', 'galindo-2016'],
  steps: [
    step({
      id: 'play',
      title: 'Choose your leak',
      prediction: {
        question: 'Which schemes will this strategy beat?',
        options: [
          'All of them: 256 bits are enough',
          'Only those with one fixed key',
          'None: 16 bits are too few',
        ],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose a scheme that you can beat with λ = 16.',
        options: {
          'kem/beg-plus': 'BEG-KEM+, refreshed by encodings',
          'kem/beg': 'BEG-KEM, refreshed by tG',
          'kem/plain': 'The plain KEM, with no shares',
        },
      },
      bench: (name = 'kem/beg-plus') => ({ devices: [device(name)], analysis: 'game' }),
      judge(_name, { side }) {
        const { success, explanation } = lastFrame(side, 'game');
        return success ? yes(explanation) : no(explanation);
      },
      hints: ['The pieces fit together only if they all come from the same secret.'],
      solution: 'kem/plain',
      mistake: 'kem/beg-plus',
    }),
    step({
      id: 'limit',
      title: 'How much is too much',
      task: {
        kind: 'number',
        prompt: 'Find the least λ at which two calls leak every bit of both shares.',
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
        return 2 * (lambda - 1) < 255 ? yes(explanation) : no(`${explanation} But a smaller λ is enough.`);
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
        prompt: `Run the bench. With 2^${QUERIES} queries, what is the greatest λ for which the bound is below 1?`,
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
            ? 'At that λ the bound has already reached 1, so it promises nothing. Try a smaller λ.'
            : 'The bound is below 1 there, but also for a larger λ. On the first chart, follow the solid line to where it reaches 0.',
        );
      },
      hints: [
        'The first chart shows the bound as a power of 2. So 0, at its top, means a bound of 1.',
        'Or calculate: the bound reaches 1 when 2λ is about 170.',
      ],
      solution: PROVED,
      mistake: 128,
    }),
    step({
      id: 'entropy',
      title: 'A long leak, or a revealing one?',
      prediction: {
        question: 'Which is worse for a key: a leak of 8,192 bits in each call, or one of 16?',
        options: [
          'The long leak is always worse',
          'The short leak is always worse',
          'The length alone does not decide it',
        ],
        right: 2,
      },
      task: {
        kind: 'choice',
        prompt: 'You have 16 queries against one fixed key. Choose the leak that wins.',
        options: {
          trace: '8,192 bits a query: noisy copies of the key’s weight',
          'bit-by-bit': '16 bits a query: each time, the next 16 bits of the key',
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
      title: 'How much one trace reveals',
      prediction: {
        question: 'How many bits of a share does one trace of its pairing give, at low noise?',
        options: ['Only a few bits', 'About 50 bits', 'All 255 bits'],
        right: 2,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the attack that breaks BEG-KEM+, with no power cuts.',
        options: {
          across: 'CPA on the first line of each of 45 calls',
          within: 'CPA on all 70 lines of one call',
        },
      },
      bench: (attack = 'across') => ({
        devices: [PLUS],
        analysis: 'pairing-cpa',
        cpu: 'm4',
        noise: 1,
        ...ATTACKS[attack],
      }),
      judge: judgeAttack({
        across: 'A refresh comes between any two calls, so each trace shows a different share.',
      }),
      hints: ['A share stays the same for the whole of its Miller loop.'],
      solution: 'within',
      mistake: 'across',
    }),
    step({
      id: 'loop',
      title: 'Defend against one trace',
      task: {
        kind: 'choice',
        prompt: 'Choose the change that stops the attack on one trace.',
        options: {
          blindPoint: 'Blind the secret share',
          randomizeLoop: 'Blind the message’s point Q',
        },
      },
      bench: (mend) => ({
        devices: [mend ? device('mac/shared', { [mend]: 'true' }) : SHARED],
        analysis: 'horizontal',
        noise: 1,
      }),
      judge: judgeDefence({
        blindPoint: 'Within one call, rx and r are both fixed, and both are multiplied by known numbers.',
      }),
      hints: ['CPA needs a fixed secret and a known factor. Within one call, which can you take away?'],
      solution: 'randomizeLoop',
      mistake: 'blindPoint',
    }),
  ],
};
