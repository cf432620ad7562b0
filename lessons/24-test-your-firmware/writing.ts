import { defence } from '../defending.ts';
import { device } from '../judging.ts';
import digitStart from './code/digit.c?raw';
import digitHarness from './code/digit.harness.c?raw';
import digitSolution from './code/digit.solution.c?raw';
import twiceStart from './code/twice.c?raw';
import twiceHarness from './code/twice.harness.c?raw';
import twiceSolution from './code/twice.solution.c?raw';

const LICENCE = device('example/licence', { version: 'arithmetic' });
const ITS_FILE = 'wasm/crypto/licence/arithmetic.c';
const WHOLE_CALL = 'licence_arithmetic';

export const undoneMask = defence({
  id: 'mend',
  title: 'The optimiser undoes a mask',
  task: {
    prompt:
      'Press Check, and find the branch among the instructions. Then make `hex_digit` pass on the Cortex-M0.',
    path: 'digit.c',
    start: digitStart,
    showsInstructions: true,
  },
  device: LICENCE,
  harness: { [ITS_FILE]: digitHarness },
  attack: { analysis: 'constant-time', cpu: 'm0', window: WHOLE_CALL },
  rules: { mostCycles: 1500 },
  hints: [
    'The optimiser knows that `n > 9` is 0 or 1, and so that the mask only chooses between 0 and 39. Get `is_letter` without a comparison.',
    'For n from 0 to 15, look at bit 4 of `n + 6`.',
    'Write `uint32_t is_letter = (n + 6) >> 4`.',
  ],
  solution: digitSolution,
});

export const undoneCheck = defence({
  id: 'harden',
  title: 'The optimiser removes a check',
  task: {
    prompt:
      'Press Check, and count the calls of `matches` among the instructions. Then make the code survive every skip.',
    path: 'twice.c',
    start: twiceStart,
    showsInstructions: true,
  },
  device: LICENCE,
  harness: { [ITS_FILE]: twiceHarness },
  attack: { analysis: 'sweep', window: WHOLE_CALL },
  rules: { mostCycles: 2000 },
  hints: [
    'The optimiser sees that `matches` only reads memory, and that nothing changes that memory between the calls. So it keeps the first result.',
    'The compiler must perform every access to something `volatile`, each time that the C asks for it.',
    'Declare the two parameters of `matches` as `const volatile uint8_t *`.',
  ],
  solution: twiceSolution,
});
