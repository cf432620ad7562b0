import { defence } from '../defending.ts';
import { device } from '../judging.ts';
import { step } from '../lesson.ts';
import { judgeScript, scripted } from '../scripting.ts';
import columnStart from './code/column.js?raw';
import columnSolution from './code/column.solution.js?raw';
import lockStart from './code/lock.c?raw';
import lockHarness from './code/lock.harness.c?raw';
import lockSolution from './code/lock.solution.c?raw';

export const hardenedLock = defence({
  id: 'harden',
  title: 'Harden the lock',
  task: {
    prompt: 'Rewrite `check_pin`, so that no one skip opens the lock for a wrong PIN.',
    path: 'lock.c',
    start: lockStart,
  },
  device: device('pin/constant-time'),
  harness: { 'wasm/crypto/pin/constant-time.c': lockHarness },
  attack: { analysis: 'sweep', window: 'pin_check_constant_time' },
  rules: { mostCycles: 600 },
  hints: [
    'One skip can spoil one call of `compare`, but not two. It can also skip one `if`, but not two.',
    'Joining two results with `&&` into one value leaves one instruction that decides. Give each result an `if` of its own.',
    'Start with `*accepted = 0`. Then write `if (compare(pin, typed) != SAME) return;` twice. Only after both, write `*accepted = 1`.',
  ],
  solution: lockSolution,
});

export const oneColumn = step({
  id: 'column',
  title: 'Write the sieve',
  task: {
    kind: 'code',
    writes: 'attack',
    prompt:
      'Mend the two functions `errorBefore` and `pattern`, so that the script finds four bytes of the last round key.',
    start: columnStart,
  },
  bench: (script) => ({ devices: [device('aes/plain')], traces: 40, ...scripted(script) }),
  judge: judgeScript({
    parts: 4,
    form: 'last round key',
    praise: ({ calls, answer }) => `${calls} calls gave ${answer.given} bytes of the last round key.`,
    advise: ({ answer }) =>
      answer.given === 0
        ? 'No guess fitted all four glitches. `errorBefore` must undo the key and then the S-box, on both bytes, and `pattern` must give 2e, e, e and 3e.'
        : 'Wrong guesses got through the sieve. `errorBefore` must depend on the guess, which it does only through `invSbox`.',
  }),
  hints: [
    'The last round gave `sbox(x) ^ key`. So `invSbox(clean ^ guess)` is the clean x. Do the same for the faulted byte.',
    'In AES’s arithmetic, adding is XOR. So 2e is `twice(e)`, and 3e is `twice(e) ^ e`.',
    'Return `invSbox(clean ^ guess) ^ invSbox(faulted ^ guess)`, and `[twice(e), e, e, twice(e) ^ e]`.',
  ],
  solution: columnSolution,
  mistake: columnStart,
});
