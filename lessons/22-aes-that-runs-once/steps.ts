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
  summary: 'Probe a garbled AES in vain, count what that costs, and then break it with one second look.',
  part: 'One-time programs',
  minutes: 30,
  sources: ['goldwasser-2008', 'kolesnikov-2008', 'jarvinen-2010'],
  steps: [
    step({
      id: 'table',
      title: 'One table, one hash',
      task: { kind: 'range', prompt: 'Mark the evaluation of the first table.' },
      bench: () => ({ devices: [device('otp/comparator')], analysis: 'trace', noise: 1 }),
      scope: { ribbonLocked: true, details: false, initialView: 'smoothed' },
      judge: async (mark, results) =>
        judgeMark(mark, await callsIn(results), 'evaluate_table', {
          query_memories: 'There the device only fetches its labels. A hash keeps the core far busier.',
          evaluate_table: 'That is a table, but not the first.',
          decode_output: 'That hash is the output’s. The tables come before it.',
          hash_labels: 'That is a hash, but not the first.',
        }),
      hints: ['One pattern comes five times: for four ANDs and one output.'],
      solution: callOf('evaluate_table'),
      mistake: callOf('query_memories'),
    }),
    step({
      id: 'probe',
      title: 'A perfect probe',
      prediction: {
        question: 'There is no noise at all. What will CPA find in the one-time AES?',
        options: ['The key', 'Some of its bytes', 'Nothing'],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt:
          'Run it, and reveal the key. Then give the price: how many plain encryptions take as long as one garbled?',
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
      hints: ['Compare the modelled cycles in the two headings.'],
      solution: (results) => Math.round(priceOf(results)),
      mistake: 4,
    }),
    step({
      id: 'control',
      title: 'Is the attack even sound?',
      task: {
        kind: 'choice',
        prompt: 'Choose the sender’s shortcut that lets the same CPA win.',
        options: {
          holdOff: 'She leaves out the hold-off',
          reuse: 'She garbles once, and refills the memories for each block',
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
          : no(`${found} The hold-off guards the outputs. The labels are as fresh as before.`);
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
          'Press Run to see the cycles of hashing. Then give a latency at which waiting takes more than that, but not twice as much.',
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
        if (waiting <= hashing) return no(`${found} The memory is still too quick.`);
        return waiting < 2 * hashing ? yes(found) : no(`${found} Hashing lost its lead long before that.`);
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
        prompt: 'Press Run. What share of the first device’s cycles does the cache save?',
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
          ? yes(`It saves ${saved}%, and not one hash.`)
          : no(
              `It is ${answer < saved ? 'more' : 'less'} than that. Divide the difference by the cycles without the cache.`,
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
      judge: judgeAttack({ sound: 'By the time there is anything to see, it is already spent.' }),
      hints: ['What is left if only the first step happens?'],
      solution: 'late',
      mistake: 'sound',
    }),
    step({
      id: 'offset',
      title: 'One wire opens all',
      prediction: {
        question: 'Just one of the 128 memories can be read twice. How much of the key is lost?',
        options: ['One bit', 'One byte', 'All of it'],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt: 'Step through it. How many of the 7,200 tables must be opened for the whole key?',
        unit: 'tables',
        least: 0,
        most: 7200,
      },
      bench: () => ({ devices: [ONE_TIME], analysis: 'read-twice' }),
      judge(answer, results) {
        const opened = openedIn(results);
        if (Math.abs(answer - opened) <= 40)
          return yes(
            `${opened}, all in the key schedule’s first four S-boxes and the first round’s sixteen.`,
          );
        return no(
          answer > opened
            ? 'It takes fewer. Each of the first round’s S-boxes is fed a byte of the key XOR a known byte.'
            : 'It takes more. See where the chart reaches 128 bits.',
        );
      },
      hints: ['An S-box has 36 tables.'],
      solution: openedIn,
      mistake: 7200,
    }),
    step({
      id: 'second-block',
      title: 'A second block',
      task: {
        kind: 'choice',
        prompt:
          'The sender allows two blocks, and has sound memories for both. Choose the most that the two tokens may share.',
        options: { true: 'The circuit, its program and its tables', false: 'The circuit and its program' },
      },
      bench: (reuseGarbling = 'true') => ({
        devices: [device('otp/aes', { reuseGarbling })],
        analysis: 'reuse',
      }),
      judge: judgeDefence({ true: 'The same tables need the same labels, so two memories hold each pair.' }),
      hints: ['What would the second token’s memories have to hold?'],
      solution: 'false',
      mistake: 'true',
    }),
  ],
};
