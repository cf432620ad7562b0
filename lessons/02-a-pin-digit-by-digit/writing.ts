import { defence } from '../defending.ts';
import { device } from '../judging.ts';
import { step } from '../lesson.ts';
import { judgeScript, scripted } from '../scripting.ts';
import lockStart from './code/lock.c?raw';
import lockHarness from './code/lock.harness.c?raw';
import lockSolution from './code/lock.solution.c?raw';
import stopwatchStart from './code/stopwatch.js?raw';
import stopwatchSolution from './code/stopwatch.solution.js?raw';

const EARLY = device('pin/early-exit');
const MOST_TRIES = 100;

export const stopwatch = step({
  id: 'stopwatch',
  title: 'Write the attack',
  task: {
    kind: 'code',
    writes: 'attack',
    prompt: `Finish the script, so that it hands in the whole PIN after at most ${MOST_TRIES} tries.`,
    start: stopwatchStart,
  },
  bench: (script) => ({ devices: [EARLY], traces: MOST_TRIES, ...scripted(script, ['glitch']) }),
  judge: judgeScript({
    praise: ({ calls }) => `Your script opened the lock after ${calls} tries.`,
    advise: ({ answer }) =>
      answer.given < answer.truth.length
        ? 'Take the digit whose try took longest, add it to `known`, and do that eight times.'
        : 'The right digit takes the most cycles. Start each position with an empty list of times.',
  }),
  hints: [
    'Press Run, and look at the chart. The right digit is the one with the most cycles.',
    '`times.indexOf(Math.max(...times))` is the index of the longest time, which is the right digit. Add it with `known += …`.',
    'Put the timing and that line inside `while (known.length < 8) { … }`. Hand in after the loop.',
  ],
  solution: stopwatchSolution,
  mistake: stopwatchStart,
});

export const constantTime = defence({
  id: 'defence',
  title: 'Mend the lock',
  task: {
    prompt: 'Rewrite `pins_match`, so that no branch depends on a digit.',
    path: 'lock.c',
    start: lockStart,
  },
  device: EARLY,
  harness: { 'wasm/crypto/pin/early-exit.c': lockHarness },
  attack: { analysis: 'timing', window: 'pin_check_early_exit' },
  // A lock that stops early from the other end defeats this one attack, and is no safer.
  rules: { mostCycles: 300, also: [{ analysis: 'constant-time' }] },
  hints: [
    'The loop must look at all eight digits, with no `if` and no `return` inside it.',
    '`typed[i] ^ pin[i]` is 0 only when the two digits are equal. OR all eight of those into one variable.',
    'Start with `uint8_t differences = 0`. In the loop, write `differences |= typed[i] ^ pin[i]`. End with `return differences == 0`.',
  ],
  solution: lockSolution,
});
