import type { Guide } from '../lesson.ts';

export const guide: Guide = {
  goals:
    'Students find the structure of AES in one trace, relate a sample to an instruction, say how averaging lowers noise, and write the averaging that gives them a key.',
  timing:
    'The first three steps go quickly once they can zoom. Show how to zoom and mark on the scope before they start. No cryptography is assumed: the text defines key, round and state. Step 6 is their first script: allow ten minutes.',
  mistakes: [
    'They count nine rounds, since the last has no mix_columns and looks different.',
    'They expect half the noise from twice the traces. It takes four times as many.',
    'They leave the call outside their loop, and so average one trace with itself.',
    'They look for the key in the trace’s shape. The shape is the program, and the data is in small differences.',
  ],
};
