import { bytesToNumberLE, numberToBytesLE } from '@noble/curves/utils.js';
import { formatCount } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import { openScope } from '../../lab/scope/scope.ts';
import { trueKey } from '../../lab/victim/draws.ts';
import { BN254 } from '../../wasm/crypto/bn/curves.ts';
import { device, judgeAttack, judgeDefence, lastFrame, no, unlucky, type Variants, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';

const BEG = device('kem/beg');

/** The M4 needs half the cycles of the paper's M3, and these attacks make a hundred calls. */
const QUICK = { cpu: 'm4', noise: 1 } as const;
const ROLLBACK = { ...QUICK, analysis: 'refresh-rollback' };

const TARGETS: Variants = {
  pairing: { analysis: 'pairing-cpa', options: { rollback: 'true' }, traces: 90 },
  refresh: ROLLBACK,
};

const MENDS: Variants = {
  blind: { devices: [device('kem/beg', { blindPoint: 'true', randomizeLoop: 'true' })] },
  plus: { devices: [device('kem/beg-plus')] },
};

const TOP_BYTE = 2n ** 248n;
/** No limb of it is short. */
const LONG = 3n ** 159n;
const hexOf = (number: bigint): string => toHex(numberToBytesLE(number, BN254.size));

const FACTORS: Partial<Record<string, bigint>> = {
  ones: 2n ** 253n - 1n,
  short: BigInt(`0x${'0000beef'.repeat(8)}`),
  even: BigInt(`0x${'1eef0000'.repeat(8)}`),
};

const topWord = ({ side }: Results): string => lastFrame(side, 'point').secrets[0]?.words[0] ?? '';

const leastTopByte = ({ side }: Results): number =>
  Number((BN254.p - bytesToNumberLE(trueKey(side.experiment)) + TOP_BYTE - 1n) / TOP_BYTE);

const cyclesWith = async ({ job, side }: Results, input: bigint): Promise<number> =>
  (await openScope(job, { ...side.experiment, input: hexOf(input) })).sampleCount;

export const lesson: Lesson = {
  title: 'BEG-KEM and BEG-KEM+',
  summary: 'Break a proven encryption scheme through its refresh, mend it, and measure two small leaks.',
  part: 'Leakage resilience',
  minutes: 25,
  sources: ['kiltz-2010', 'galindo-2016', 'fouque-2012', 'grossschadl-2009'],
  steps: [
    step({
      id: 'keygen',
      title: 'Watch the key being made',
      task: {
        kind: 'text',
        prompt: 'Run the attack. What are the highest eight hex digits of t?',
        pattern: /^[\da-f]{8}$/,
        form: 'eight hex digits',
      },
      bench: () => ({ devices: [device('kem/keygen')], analysis: 'keygen-spa' }),
      judge(word, results) {
        const { confirmed, explanation } = lastFrame(results.side, 'point');
        if (!confirmed) return unlucky(explanation);
        return word === topWord(results)
          ? yes(explanation)
          : no(
              'Those are not t’s highest digits. The bench shows each number as eight words of hex digits, and t is the upper row.',
            );
      },
      hints: ['On the bench, copy the first eight digits of the scalar t.'],
      solution: topWord,
      mistake: 'ffffffff',
    }),
    step({
      id: 'rollback',
      title: 'Attack an ordinary call',
      prediction: {
        question: 'The attacker reads every t. Without power cuts, is that enough to find a share by CPA?',
        options: ['Yes: every step of the share is known', 'No: the share is still different in each call'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'You may cut the power in every call. Choose what to measure.',
        options: {
          pairing: 'The start of each pairing, as in lesson 17',
          refresh: 'Each refresh: computing the step, and adding it',
        },
      },
      bench: (target = 'pairing') => ({
        devices: [BEG],
        analysis: 'pairing-cpa',
        ...QUICK,
        ...TARGETS[target],
      }),
      judge: judgeAttack({
        pairing:
          'The pairing gets the refreshed share, S + tG. That is new in each call, even if it is never stored.',
      }),
      hints: ['A power cut keeps the stored share fixed. Which code works on the stored share itself?'],
      solution: 'refresh',
      mistake: 'pairing',
    }),
    step({
      id: 'plus',
      title: 'Mend BEG-KEM',
      task: {
        kind: 'choice',
        prompt: 'Choose the change that stops this attack.',
        options: {
          blind: 'Blind both of the points that go into each pairing',
          plus: 'Draw the step with the encoding, in place of tG, in each call',
        },
      },
      bench: (mend = '') => ({ devices: [BEG], ...ROLLBACK, ...MENDS[mend] }),
      judge: judgeDefence({
        blind: 'This attack measures only the refresh, so protecting the pairing changes nothing.',
      }),
      hints: ['The attack needs to know the point that is added.'],
      solution: 'plus',
      mistake: 'blind',
    }),
    step({
      id: 'subtraction',
      title: 'One bit from a sum',
      task: {
        kind: 'number',
        prompt: 'Find the least top byte of b for which the device subtracts p. Each number is one call.',
        unit: 'from 0 to 38',
        least: 0,
        most: 38,
      },
      bench: (byte = 0) => ({
        devices: [device('field/add')],
        analysis: 'trace',
        noise: 0,
        window: 'add_vartime',
        input: hexOf(BigInt(byte) * TOP_BYTE),
      }),
      scope: { details: false },
      async judge(byte, results) {
        const least = leastTopByte(results);
        const cycles = await cyclesWith(results, BigInt(byte) * TOP_BYTE);
        const bare = await cyclesWith(results, 0n);
        const took = `The sum took ${cycles} modelled cycles, against ${bare} for b = 0.`;
        if (byte === least)
          return yes(`${took} So the secret’s top byte is ${Math.max(0, 37 - byte)} or one more.`);
        return no(
          `${took} ${byte > least ? 'The device subtracted p, but a smaller b would do that too.' : 'The device did not subtract, so a + b is below p. Try a larger b.'}`,
        );
      },
      hints: ['Try 19 first. If the device subtracts, go lower; if not, go higher. Six tries are enough.'],
      solution: leastTopByte,
      mistake: 0,
    }),
    step({
      id: 'multiplier',
      title: 'Inside a multiplication',
      prediction: {
        question: 'This code has no branch. Can its time still depend on the numbers?',
        options: ['No: the same instructions always run', 'Yes: on some processors it can'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the known number that makes the product at least 50 cycles quicker.',
        options: {
          ones: 'Nearly every limb is `ffffffff`',
          even: 'Every limb is `1eef0000`',
          short: 'Every limb is `0000beef`',
        },
      },
      bench: (factor = '') => ({
        devices: [device('field/multiply')],
        analysis: 'trace',
        noise: 0,
        window: 'fp_multiply',
        input: hexOf(FACTORS[factor] ?? LONG),
      }),
      scope: { details: false },
      async judge(factor, results) {
        const cycles = await cyclesWith(results, FACTORS[factor] ?? LONG);
        const usual = await cyclesWith(results, LONG);
        const took = `It took ${formatCount(cycles)} modelled cycles, against the usual ${formatCount(usual)}.`;
        return usual - cycles >= 50
          ? yes(took)
          : no(`${took} The multiplier is quicker only when a limb’s upper 16 bits are all zero.`);
      },
      hints: [
        'The multiplier starts with a limb’s lower 16 bits. It stops early if the upper 16 are all zero.',
      ],
      solution: 'short',
      mistake: 'even',
    }),
  ],
};
