import { formatCount } from '../../common/format.ts';
import { openScope } from '../../lab/scope/scope.ts';
import { device, lastFrame, no, struckCall, unlucky, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { changedPlaces, CRASHED, describeSkips, findSkips, judgeOpening, opens } from './faults.ts';
import { hardenedLock, oneColumn } from './writing.ts';

const EARLY = device('pin/early-exit');
const CONSTANT = device('pin/constant-time');
const HARDENED = device('pin/hardened');
const PLAIN = device('aes/plain');
const MASKED = device('aes/masked');

/** Only the first digit is right. */
const KNOWN = { key: '27182818', input: '20000000', noise: 0 };
const ONE_SKIP = { kind: 'faults' as const, effects: ['skip'], most: 1 };

/** Enough for the hardened lock's two tests, and its return. */
const TAIL_CYCLES = 40;
const ENOUGH_GLITCHES = 16;
const FEW_GLITCHES = 4;

const openingDigit = ({ side }: Results): number => Number(lastFrame(side, 'glitch').opening?.typed[0]);

async function roundsOf({ job, side }: Results): Promise<{ from: number; to: number }[]> {
  const scope = await openScope(job, { ...side.experiment, faults: [] });
  return scope.calls().filter(({ name }) => /^plain(_last)?_round$/.test(name));
}

/** ShiftRows has moved row r by r columns since the last MixColumns. */
const isOneColumn = (places: number[]): boolean =>
  places.length === 4 && new Set(places.map((place) => (Math.floor(place / 4) + (place % 4)) % 4)).size === 1;

/** A skip in that round which changes such bytes of the output. */
const skipIn = (round: number, isWanted: (places: number[]) => boolean) => async (results: Results) => {
  const { from = 0, to = 0 } = (await roundsOf(results))[round - 1] ?? {};
  return findSkips(results, ({ output }, clean) => isWanted(changedPlaces(output, clean)), {
    window: `${from + Math.floor((to - from) / 2)}:${to}`,
  });
};

export const lesson: Lesson = {
  title: 'A first glitch',
  summary: 'Open a lock by skipping one instruction, and take an AES key with two glitches.',
  part: 'Curves and faults',
  minutes: 40,
  sources: ['boneh-1997', 'piret-2003', 'bar-el-2006'],
  steps: [
    step({
      id: 'skip',
      title: 'Skip one instruction',
      task: { ...ONE_SKIP, prompt: 'Aim one skip that opens the lock.' },
      bench: (faults) => ({ devices: [CONSTANT], analysis: 'trace', ...KNOWN, faults }),
      judge: (faults, results) =>
        judgeOpening(
          faults,
          results,
          'The loop still compared a wrong digit. Make the loop end after the first digit.',
        ),
      hints: [
        'After one turn of the loop, `differences` is still 0. Which instruction starts the next turn?',
        'Put the cursor at the start, and step by instruction to the first `bne`. Strike there.',
      ],
      solution: (results) => findSkips(results, opens),
      mistake: ['skip@c:0'],
    }),
    step({
      id: 'map',
      title: 'Try every place',
      prediction: {
        question: 'What will most skips do?',
        options: ['Open the lock', 'Crash the device, or hang it', 'Leave the output as it is'],
        right: 2,
      },
      task: {
        ...ONE_SKIP,
        prompt: 'Press Run. Then choose a mark on the map that opens this lock, and press “Use this fault”.',
      },
      bench: () => ({ devices: [EARLY], analysis: 'sweep', ...KNOWN }),
      async judge(faults, results) {
        const verdict = await judgeOpening(
          faults,
          results,
          'Look in the lane Missed, for a skip whose output is 01.',
        );
        const { counts, total, tries } = lastFrame(results.side, 'faults');
        const tally = `Of ${total} skips, ${counts.harmless} did nothing, ${counts.crashed} crashed and ${tries.filter(opens).length} opened it.`;
        return verdict.passed ? yes(`${verdict.feedback} ${tally}`) : verdict;
      },
      hints: [
        'Opening for a wrong PIN is a wrong output, so look in the lane Missed.',
        'Choose a mark in that lane whose output is 01, and press “Use this fault”.',
      ],
      solution: (results) => findSkips(results, opens),
      mistake: (results) => findSkips(results, ({ outcome }) => outcome === 'harmless'),
    }),
    step({
      id: 'search',
      title: 'Without the PIN',
      task: {
        kind: 'number',
        prompt: 'Press Run. What is the first digit of the secret PIN?',
        unit: 'is the digit',
        least: 0,
        most: 9,
      },
      bench: () => ({ devices: [CONSTANT], analysis: 'glitch' }),
      judge(digit, results) {
        const { traces, rows, opening } = lastFrame(results.side, 'glitch');
        if (digit === openingDigit(results))
          return yes(`The lock opened for ${opening?.typed ?? ''} after ${formatCount(traces)} tries.`);
        return no(
          rows[digit]
            ? `With ${digit} first, no skip opened the lock. Ending the loop early helps only if the first digit is right.`
            : `The search never needed to type ${digit}: the lock had opened by then. Look at the row in which the lock opened.`,
        );
      },
      hints: [
        'The lock opens only if the first typed digit is right.',
        'A diamond marks the try that opened the lock. Which typed PIN is its row?',
      ],
      solution: openingDigit,
      mistake: (results) => (openingDigit(results) + 1) % 10,
    }),
    hardenedLock,
    step({
      id: 'twice',
      title: 'Two glitches',
      task: { ...ONE_SKIP, most: 2, prompt: 'Open the hardened lock with two skips in one call.' },
      bench: (faults) => ({ devices: [HARDENED], analysis: 'trace', ...KNOWN, faults }),
      judge: (faults, results) =>
        judgeOpening(
          faults,
          results,
          'Both comparisons say “different”, and at least one of the two tests still refuses. You must skip both tests.',
        ),
      hints: [
        'Each test is two instructions: `cmp` compares, and `bne` branches if the values are not equal. The first test is just before the end of the trace.',
        'Skip the first test’s `bne`. The trace grows, because the second test now runs. Step on to that test’s `bne`, and strike again.',
      ],
      async solution(results) {
        const { cycles } = await struckCall(results, []);
        return findSkips(results, opens, { coverage: 'pairs', window: `${cycles - TAIL_CYCLES}:${cycles}` });
      },
      mistake: (results) => findSkips(results, ({ outcome }) => outcome === 'caught'),
    }),
    step({
      id: 'spread',
      title: 'A fault in AES',
      prediction: {
        question: 'One byte goes wrong just before the last MixColumns. How many bytes of the output change?',
        options: ['One', 'Four', 'All sixteen'],
        right: 1,
      },
      task: {
        ...ONE_SKIP,
        prompt: 'Aim one skip that spoils exactly one byte in round 9, before its `mix_columns`.',
      },
      bench: (faults) => ({ devices: [PLAIN], analysis: 'trace', noise: 0, faults }),
      async judge(faults, results) {
        const clean = await struckCall(results, []);
        const call = await struckCall(results, faults);
        const skips = describeSkips(call);
        if (!call.output) return no(`${skips} ${CRASHED}`);
        const round =
          (await roundsOf(results)).findLastIndex(({ from }) => from <= (call.strikes[0]?.cycle ?? 0)) + 1;
        const places = changedPlaces(call.output, clean.output);
        if (isOneColumn(places))
          return yes(
            `${skips} Bytes ${places.join(', ')} of the output changed, and the other twelve did not.`,
          );
        const result = `${skips} That changed ${places.length} of the output’s 16 bytes.`;
        if (round < 9)
          return no(`${result} The skip is too early: go to round 9, the last with a MixColumns.`);
        if (round > 9)
          return no(`${result} The skip is too late: round 10 has no MixColumns to spread the error.`);
        return no(
          `${result} The round is right. Now spoil just one byte before \`mix_columns\`: skip one store.`,
        );
      },
      hints: [
        'The ribbon above the trace names each round. Round 9 is the last `plain_round`, just before `plain_last_round`. Zoom in there.',
        'In that round’s `sub_bytes`, step to any `strb`, which stores one byte. Skipping the store leaves that byte wrong.',
      ],
      solution: skipIn(9, isOneColumn),
      mistake: skipIn(8, (places) => places.length === 16),
    }),
    oneColumn,
    step({
      id: 'sieve',
      title: 'From wrong outputs to the key',
      task: {
        kind: 'number',
        prompt:
          'Step through the first two glitches. How many glitches will the whole key take? Add a few, in case of bad luck.',
        unit: 'glitches',
        least: 1,
        most: 200,
      },
      bench: (count = 2) => ({
        devices: [PLAIN],
        analysis: 'dfa',
        options: { round: '9' },
        traces: count,
      }),
      judge(count, { side }) {
        const { confirmed, traces, columns } = lastFrame(side, 'dfa');
        if (confirmed && count > ENOUGH_GLITCHES)
          return no(`The key fell after only ${traces} glitches, so ${count} is far more than you need.`);
        if (confirmed)
          return yes(`The key was confirmed after ${traces} glitches, and it decrypts the message.`);
        const left = `That solved ${columns.filter(({ bytes }) => bytes).length} of the four columns.`;
        return count >= ENOUGH_GLITCHES
          ? unlucky(left)
          : no(`${left} Each column needs two faults, and now and then a third.`);
      },
      hints: [
        'Watch the chart of candidates. After how many faults does a column have just one candidate?',
        'Two faults solve a column, and there are four columns.',
      ],
      solution: ENOUGH_GLITCHES,
      mistake: 4,
    }),
    step({
      id: 'round',
      title: 'Fewer glitches',
      prediction: {
        question: 'Masking stopped the power attack in lesson 4. Will it stop this fault attack?',
        options: ['Yes: the bytes are random in every call', 'No: the masked device falls as well'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: `You may glitch only ${FEW_GLITCHES} times. In which round?`,
        options: { 7: 'Round 7', 8: 'Round 8', 9: 'Round 9', 10: 'Round 10' },
      },
      bench: (round = '9') => ({
        devices: [PLAIN, MASKED],
        analysis: 'dfa',
        options: { round },
        traces: FEW_GLITCHES,
      }),
      judge(round, { sides }) {
        const plain = lastFrame(sides[0], 'dfa');
        const masked = lastFrame(sides[1], 'dfa');
        if (plain.confirmed && masked.confirmed)
          return yes(`Plain AES fell after ${plain.traces} glitches, and masked AES after ${masked.traces}.`);
        if (round === '8') return unlucky('Some of the glitches changed nothing.');
        return no(
          round === '9'
            ? 'A glitch in round 9 reaches one column, and each column needs two glitches. Four are not enough.'
            : plain.explanation,
        );
      },
      hints: [
        'The sieve needs exactly one wrong byte in a column, before the last MixColumns.',
        'Which round’s fault puts one wrong byte into each of the four columns?',
      ],
      solution: '8',
      mistake: '7',
    }),
  ],
};
