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
          'A wrong digit still reached `differences`. The loop must end before it sees one.',
        ),
      hints: [
        'After one turn of the loop, `differences` is still 0. What sends the loop round again?',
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
        options: ['Open the lock', 'Crash the device', 'Nothing that shows'],
        right: 2,
      },
      task: { ...ONE_SKIP, prompt: 'Press Run. Then pick a fault on the map that opens this lock.' },
      bench: () => ({ devices: [EARLY], analysis: 'sweep', ...KNOWN }),
      async judge(faults, results) {
        const verdict = await judgeOpening(faults, results, 'Look among the faults that changed the output.');
        const { counts, total, tries } = lastFrame(results.side, 'faults');
        const tally = `Of ${total} skips, ${counts.harmless} did nothing, ${counts.crashed} crashed and ${tries.filter(opens).length} opened it.`;
        return verdict.passed ? yes(`${verdict.feedback} ${tally}`) : verdict;
      },
      hints: [
        'A fault is “missed” when the output is wrong and the device does not notice.',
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
        prompt: 'Press Run. What does the search give away about the secret PIN’s first digit?',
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
            ? `With ${digit} first, every cycle was struck and the lock held. Cutting the loop short is no help if the first digit is wrong.`
            : `The search never needed to type ${digit}: the lock had opened by then. Look at the row where it did.`,
        );
      },
      hints: ['The skip that you found needs one digit to be right.', 'Find the row with the diamond.'],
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
          'Both comparisons still say “different”, and a test still acts on that.',
        ),
      hints: [
        'Each test is a `cmp` and a `bne`. The first test is just before the end of the trace.',
        'Skip its `bne`, and the trace grows: the second test now runs. Step on to its `bne`, and strike again.',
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
      task: { ...ONE_SKIP, prompt: 'Aim one skip that spoils exactly one column of the ninth round.' },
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
        if (round < 9) return no(`${result} It is too early: go to round 9, the last with a MixColumns.`);
        if (round > 9) return no(`${result} It is too late: round 10 has no MixColumns to spread it.`);
        return no(
          `${result} The round is right. Now spoil just one byte before \`mix_columns\`: skip one store.`,
        );
      },
      hints: [
        'The ribbon names each round. Zoom in on the last `plain_round`, before `plain_last_round`.',
        'In its `sub_bytes`, step to any `strb`. Skipping it leaves one byte as it was.',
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
          'Step through the first two glitches. How many will the whole key take? Leave a little to spare.',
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
        const left = `That settled ${columns.filter(({ bytes }) => bytes).length} of the four columns.`;
        return count >= ENOUGH_GLITCHES
          ? unlucky(left)
          : no(`${left} Each needs two faults, and now and then a third.`);
      },
      hints: [
        'Watch the chart of candidates. How many faults leave a column just one?',
        'Two faults settle a column, and there are four columns.',
      ],
      solution: ENOUGH_GLITCHES,
      mistake: 4,
    }),
    step({
      id: 'round',
      title: 'Fewer glitches',
      prediction: {
        question: 'Masking defeated CPA. Will it stop this attack?',
        options: ['Yes: the state is random in every call', 'No: it makes no difference'],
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
          round === '9' ? 'Each glitch reaches one column, and each column needs two.' : plain.explanation,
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
