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
  summary: 'Break a provably leakage-resilient KEM through its refresh, mend it, and weigh two small leaks.',
  part: 'Leakage resilience',
  minutes: 25,
  sources: ['kiltz-2010', 'galindo-2016', 'fouque-2012', 'grossschadl-2009'],
  steps: [
    step({
      id: 'keygen',
      title: 'Before the proof begins',
      task: {
        kind: 'text',
        prompt: 'Run it. What are the highest eight hex digits of t?',
        pattern: /^[\da-f]{8}$/,
        form: 'eight hex digits',
      },
      bench: () => ({ devices: [device('kem/keygen')], analysis: 'keygen-spa' }),
      judge(word, results) {
        const { confirmed, explanation } = lastFrame(results.side, 'point');
        if (!confirmed) return unlucky(explanation);
        return word === topWord(results)
          ? yes(explanation)
          : no('That is not it. The attack shows each scalar as eight words, and t is the upper row.');
      },
      hints: ['It is the first word in the first row.'],
      solution: topWord,
      mistake: 'ffffffff',
    }),
    step({
      id: 'rollback',
      title: 'Cut the power again',
      prediction: {
        question: 'The attacker reads every t. Without power cuts, is that enough for CPA?',
        options: ['Yes: the shares can be followed', 'No: the share’s x is still new in each call'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'You may cut the power in every call. Choose what to measure.',
        options: {
          pairing: 'The first line of each pairing, as for the MAC',
          refresh: 'Each refresh: the multiplication, and the addition after it',
        },
      },
      bench: (target = 'pairing') => ({
        devices: [BEG],
        analysis: 'pairing-cpa',
        ...QUICK,
        ...TARGETS[target],
      }),
      judge: judgeAttack({
        pairing: 'The pairing is given S + [t]G, with a new t in each call, whether that is stored or not.',
      }),
      hints: ['Where is the stored share itself used?'],
      solution: 'refresh',
      mistake: 'pairing',
    }),
    step({
      id: 'plus',
      title: 'A refresh with no scalar',
      task: {
        kind: 'choice',
        prompt: 'Choose the change that stops this attack.',
        options: {
          blind: 'Blind the pairing’s point, and randomise its loop too',
          plus: 'Refresh by the sum of two encodings: BEG-KEM+',
        },
      },
      bench: (mend = '') => ({ devices: [BEG], ...ROLLBACK, ...MENDS[mend] }),
      judge: judgeDefence({ blind: 'This attack never looks at a pairing.' }),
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
          `${took} ${byte > least ? 'It subtracted, and would for a smaller b too.' : 'It did not subtract, so a + b is below p.'}`,
        );
      },
      hints: ['Halve the range with each try: six are enough.'],
      solution: leastTopByte,
      mistake: 0,
    }),
    step({
      id: 'multiplier',
      title: 'A multiplier in a hurry',
      prediction: {
        question: 'The product has no branch. Can its time depend on its data?',
        options: ['No', 'Yes, on some cores'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose the known factor that makes the product at least 50 cycles quicker.',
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
          : no(`${took} What counts is whether a limb’s upper half is empty.`);
      },
      hints: ['The multiplier works on 16 bits at a time, and stops when the rest are zeros.'],
      solution: 'short',
      mistake: 'even',
    }),
  ],
};
