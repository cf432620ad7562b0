import { defence } from '../defending.ts';
import { device } from '../judging.ts';
import lookUpStart from './code/look-up.c?raw';
import lookUpHarness from './code/look-up.harness.c?raw';
import lookUpSolution from './code/look-up.solution.c?raw';
import transitionsStart from './code/transitions.c?raw';
import transitionsHarness from './code/transitions.harness.c?raw';
import transitionsSolution from './code/transitions.solution.c?raw';

const TEST = { analysis: 'tvla', window: 'masked_look_up', noise: 1, traces: 1000 };

export const maskedLookUp = defence({
  id: 'look-up',
  title: 'Mask an S-box yourself',
  task: {
    prompt: 'Rewrite the look-up, so that it never holds a secret `x` or `sbox[x]` without a mask.',
    path: 'look-up.c',
    start: lookUpStart,
  },
  device: device('aes/masked'),
  harness: { 'wasm/crypto/aes/harness.c': lookUpHarness },
  attack: TEST,
  rules: { mostCycles: 100_000 },
  hints: [
    'You may never compute `state[i] ^ in`. So you need a table that takes the masked byte itself as its index.',
    'Fill the table before you touch the state. For every `value` from 0 to 255, the entry at `value ^ in` must hold `sbox[value] ^ out`.',
    'Declare `uint8_t table[256]`, and fill it with `table[value ^ in] = sbox[value] ^ out`. Then each byte needs only `state[i] = table[state[i]]`.',
  ],
  solution: lookUpSolution,
});

export const ownMasks = defence({
  id: 'mend',
  title: 'Mend the masking',
  task: {
    prompt: 'Rewrite the look-up, so that it passes the test on this chip.',
    path: 'transitions.c',
    start: transitionsStart,
  },
  device: device('aes/masked', { masks: 'per-byte' }),
  harness: { 'wasm/crypto/aes/masked-per-byte.c': transitionsHarness },
  attack: { ...TEST, model: 'distance' },
  rules: { mostCycles: 100_000, still: [{ model: 'weight' }] },
  hints: [
    'Each byte must keep its own masks from start to end. Then each byte needs a table of its own.',
    'A mask that replaces its own byte in a register flips just the bits of x. So build all 16 tables first, and touch the state only afterwards.',
    'Declare `static uint8_t tables[16][256]`. Fill them with `tables[i][value ^ in[i]] = sbox[value] ^ out[i]`. In a second loop, write `state[i] = tables[i][state[i]]`.',
  ],
  solution: transitionsSolution,
});
