import { describeAnswers, withBody } from '../testing/answers.ts';
import { maskedLookUp, ownMasks } from './writing.ts';

const lookUp = (body, before) => withBody(maskedLookUp, 'masked_look_up', body, before);
const perByte = (body, before) => withBody(ownMasks, 'masked_look_up', body, before);

const WRONG = /the code gives the wrong answer/;
const LEAKS = /The power here depends on the input/;

describeAnswers(maskedLookUp, {
  right: {
    'a scan of the whole S-box, with no table': lookUp(`
      for (int i = 0; i < 16; i++) {
        uint32_t found = 0;
        for (uint32_t masked = 0; masked < 256; masked++) {
          uint32_t is_it = ((masked ^ state[i]) - 1) >> 8 & 1;
          __asm__ volatile("" : "+r"(is_it));
          found += is_it * (sbox[masked ^ in] ^ out);
        }
        state[i] = found;
      }`),
  },
  wrong: {
    'the starting code': [maskedLookUp.task.start, LEAKS, 'sbox[x]'],
    'code that does nothing': [lookUp(''), WRONG],
    'the hard-coded answer for a state of zeros': [
      lookUp('for (int i = 0; i < 16; i++) state[i] = 0x63 ^ out;'),
      WRONG,
    ],
    'a table that leaves the output bare': [
      lookUp(`
        uint8_t table[256];
        for (int value = 0; value < 256; value++) table[value ^ in] = sbox[value];
        for (int i = 0; i < 16; i++) state[i] = table[state[i]] ^ out;`),
      LEAKS,
      'table[state[i]]',
    ],
  },
});

describeAnswers(ownMasks, {
  right: {
    'one table, which goes from the masks of one byte to those of the next': perByte(
      `
      uint8_t in_step[16], out_step[16];
      for (int i = 0; i < 16; i++) {
        in_step[i] = in[i] ^ (i > 0 ? in[i - 1] : 0);
        out_step[i] = out[i] ^ (i > 0 ? out[i - 1] : 0);
      }
      const uint8_t *last = sbox;
      for (int i = 0; i < 16; i++) {
        uint8_t *next = i % 2 ? table : other;
        remask(next, last, in_step[i], out_step[i]);
        /* The first step is a whole mask, so its byte waits. */
        if (i == 0) remask(first, sbox, in[0], out[0]);
        else state[i] = next[state[i]];
        last = next;
      }
      state[0] = first[state[0]];`,
      `static uint8_t other[256], first[256];
      __attribute__((noinline)) static void remask(uint8_t *to, const uint8_t *from, uint8_t in, uint8_t out) {
        for (int value = 0; value < 256; value++) to[value ^ in] = from[value] ^ out;
      }`,
    ),
  },
  wrong: {
    'the starting code': [ownMasks.task.start, LEAKS, 'table[state[i]]'],
    'code that does nothing': [perByte(''), WRONG],
    'the hard-coded answer for a state of zeros': [
      perByte('for (int i = 0; i < 16; i++) state[i] = 0x63 ^ out[i];'),
      WRONG,
    ],
    'a look-up of the bare byte': [
      perByte('for (int i = 0; i < 16; i++) state[i] = sbox[state[i] ^ in[i]] ^ out[i];'),
      LEAKS,
      'sbox[state[i] ^ in[i]]',
    ],
  },
});
