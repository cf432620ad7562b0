import { formatCount } from '../../common/format.ts';
import {
  callOf,
  callsIn,
  device,
  judgeAttack,
  judgeDefence,
  judgeMark,
  lastFrame,
  no,
  scoreOf,
  unlucky,
  yes,
} from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';

const ONE_TIME = device('otp/aes');

const MISTAKES: Record<string, Record<string, string>> = {
  holdOff: { holdOff: 'none' },
  reuse: { reuseGarbling: 'true' },
};

const priceOf = ({ sides: [plain, garbled] }: Results): number =>
  (garbled?.cycles ?? 0) / (plain?.cycles ?? 1);

const SLOW_MEMORY = 1000;

const withLatency = (cycles: number, switches = {}): ReturnType<typeof device> =>
  device('otp/aes', { memoryLatency: String(cycles), ...switches });

const percent = (share: number): string => `${(100 * share).toFixed(0)}%`;

function percentSaved({ sides: [without, cached] }: Results): number {
  return Math.round(100 * (1 - lastFrame(cached, 'cycles').cycles / lastFrame(without, 'cycles').cycles));
}

/** How many tables the attack had opened by the end. */
const openedIn = ({ side }: Results): number => lastFrame(side, 'point').evidence[0]?.x.length ?? 0;

export const lesson: Lesson = {
  title: 'AES that runs once',
  summary:
    'See power analysis fail on a garbled AES, count the cost, and then break it by reading one memory twice.',
  part: 'One-time programs',
  minutes: 30,
  sources: ['goldwasser-2008', 'kolesnikov-2008', 'jarvinen-2010'],
  steps: [
    step({
      id: 'table',
      title: 'One table, one hash',
      task: { kind: 'range', prompt: 'On the trace, mark where the device opens the first table.' },
      bench: () => ({ devices: [device('otp/comparator')], analysis: 'trace', noise: 1 }),
      scope: { ribbonLocked: true, details: false, initialView: 'smoothed' },
      judge: async (mark, results) =>
        judgeMark(mark, await callsIn(results), 'evaluate_table', {
          query_memories: 'There the device only fetches its labels. A hash keeps the core far busier.',
          evaluate_table: 'That is a table, but not the first.',
          decode_output: 'That hash is the output’s. The tables come before it.',
          hash_labels: 'That is a hash, but not the first.',
        }),
      hints: ['The pattern of a hash comes five times: for four ANDs and one output. Mark the first.'],
      solution: callOf('evaluate_table'),
      mistake: callOf('query_memories'),
    }),
    step({
      id: 'probe',
      title: 'A perfect probe',
      prediction: {
        question: 'There is no noise at all. What will CPA find in the one-time AES?',
        options: ['The whole key', 'Some of the key’s bytes', 'Nothing'],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt:
          'Press Run, and see which device loses its key. Then compare their cycles: how many plain encryptions take as long as one garbled encryption?',
        unit: 'encryptions',
        least: 1,
        most: 1_000_000,
        fractions: true,
      },
      bench: () => ({ devices: [device('aes/plain'), ONE_TIME], analysis: 'cpa', noise: 0, traces: 100 }),
      judge(answer, results) {
        const price = priceOf(results);
        const { meanRank, traces } = scoreOf(results.sides[1]);
        const found = `After ${traces} traces, the true key’s bytes have a mean rank of ${meanRank} among 256.`;
        return Math.abs(answer / price - 1) <= 0.1
          ? yes(`${formatCount(Math.round(price))}, in modelled cycles. ${found}`)
          : no(
              `It is ${answer < price ? 'more' : 'fewer'} than that. Each device has its modelled cycles under its name. ${found}`,
            );
      },
      hints: ['Each device’s heading gives its modelled cycles. Divide the larger number by the smaller.'],
      solution: (results) => Math.round(priceOf(results)),
      mistake: 4,
    }),
    step({
      id: 'control',
      title: 'Check that the attack works',
      task: {
        kind: 'choice',
        prompt: 'Choose the sender’s shortcut that lets the same CPA win.',
        options: {
          holdOff: 'She leaves the hold-off out of every token',
          reuse: 'She uses the same garbling for every block she allows',
        },
      },
      bench: (mistake = '') => ({
        devices: [device('otp/aes', MISTAKES[mistake])],
        analysis: 'cpa',
        noise: 0,
        traces: 1000,
      }),
      judge(mistake, { side }) {
        const { broken, traces, right, meanRank } = scoreOf(side);
        if (broken) return yes(`The key is confirmed after ${traces} traces.`);
        const found = `After ${traces} traces, ${right} of 16 bytes are right, and the mean rank is ${meanRank}.`;
        return mistake === 'reuse'
          ? unlucky(found)
          : no(`${found} The hold-off only guards the outputs. The labels are still new in every trace.`);
      },
      hints: ['CPA needs a value to look the same in one trace as in the next.'],
      solution: 'reuse',
      mistake: 'holdOff',
    }),
    step({
      id: 'latency',
      title: 'Where the time goes',
      prediction: {
        question: 'On the paper’s own hardware, what share of the time went on hashing?',
        options: ['Over 80%', 'About half', 'Under 10%'],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt:
          'Press Run to see how many cycles hashing takes. Then give a latency at which waiting takes longer than hashing, but not twice as long.',
        unit: 'cycles for each trip',
        least: 0,
        most: 5000,
      },
      bench: (latency = 0) => ({ devices: [withLatency(latency)], analysis: 'cycles' }),
      judge(_latency, { side }) {
        const { byFunction, cycles } = lastFrame(side, 'cycles');
        const cyclesIn = (wanted: string): number =>
          byFunction.find(({ name }) => name === wanted)?.cycles ?? 0;
        const hashing = cyclesIn('hash_labels');
        const waiting = cyclesIn('wait_for_memory');
        const found = `Hashing takes ${percent(hashing / cycles)} of the modelled cycles, and waiting ${percent(waiting / cycles)}.`;
        if (waiting <= hashing) return no(`${found} Try a higher latency.`);
        return waiting < 2 * hashing
          ? yes(found)
          : no(`${found} That is over twice as long. Try a lower latency.`);
      },
      hints: [
        'Waiting takes 72,000 times the latency.',
        'Divide the cycles of `hash_labels` by 72,000, and add a little.',
      ],
      solution: 400,
      mistake: 50,
    }),
    step({
      id: 'cache',
      title: 'What three registers are worth',
      task: {
        kind: 'number',
        prompt: 'Press Run. What percentage of the first device’s cycles does caching save?',
        unit: '%',
        least: 0,
        most: 100,
        fractions: true,
      },
      bench: () => ({
        devices: [withLatency(SLOW_MEMORY, { cacheRegisters: 'false' }), withLatency(SLOW_MEMORY)],
        analysis: 'cycles',
      }),
      judge(answer, results) {
        const saved = percentSaved(results);
        return Math.abs(answer - saved) <= 2
          ? yes(`It saves ${saved}%, although both devices compute the same hashes.`)
          : no(
              `It is ${answer < saved ? 'more' : 'less'} than that. Divide the difference by the cycles without caching.`,
            );
      },
      hints: ['The first line under each device gives its cycles.'],
      solution: percentSaved,
      mistake: 71,
    }),
    step({
      id: 'cut',
      title: 'The order of two steps',
      task: {
        kind: 'choice',
        prompt: 'You can cut the power at any moment. Choose the memory that you can read twice.',
        options: {
          sound: 'It sets its used bit, and then answers',
          late: 'It answers, and then sets its used bit',
        },
      },
      bench: (memory = 'sound') => ({ devices: [ONE_TIME], analysis: 'read-twice', options: { memory } }),
      judge: judgeAttack({ sound: 'This memory has already set its used bit when the label appears.' }),
      hints: [
        'Suppose that only the first action happens. What do you have, and will the memory answer again?',
      ],
      solution: 'late',
      mistake: 'sound',
    }),
    step({
      id: 'offset',
      title: 'One wire opens all',
      prediction: {
        question: 'Just one of the 128 memories can be read twice. How much of the key is lost?',
        options: ['One bit of it', 'One byte of it', 'All 128 bits of it'],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt: 'Press Run. How many of the 7,200 tables does the attacker open before he has the whole key?',
        unit: 'tables',
        least: 0,
        most: 7200,
      },
      bench: () => ({ devices: [ONE_TIME], analysis: 'read-twice' }),
      judge(answer, results) {
        const opened = openedIn(results);
        if (Math.abs(answer - opened) <= 40)
          return yes(
            `${opened}, all in the first 20 S-boxes: four for the round key, and sixteen for the block.`,
          );
        return no(
          answer > opened
            ? 'It takes fewer. Each of the first round’s S-boxes is fed a byte of the key XOR a known byte.'
            : 'It takes more. See where the chart reaches 128 bits.',
        );
      },
      hints: ['See where the chart reaches 128 bits. The first round has 20 S-boxes, with 36 tables each.'],
      solution: openedIn,
      mistake: 7200,
    }),
    step({
      id: 'second-block',
      title: 'A second block',
      task: {
        kind: 'choice',
        prompt: 'Choose the most that the two tokens can safely share.',
        options: { true: 'The circuit, its program and its tables', false: 'The circuit and its program' },
      },
      bench: (reuseGarbling = 'true') => ({
        devices: [device('otp/aes', { reuseGarbling })],
        analysis: 'reuse',
      }),
      judge: judgeDefence({
        true: 'The same tables need the same labels. So the attacker can take one label of a wire from each token.',
      }),
      hints: ['What would the second token’s memories have to hold?'],
      solution: 'false',
      mistake: 'true',
    }),
  ],
};
