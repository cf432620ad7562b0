// The figures of the paper on the leakage-resilient MAC, with ours beside them.
import { itemAt } from '../../../common/arrays.ts';
import { cyclesOfEach } from '../../evaluation/costs/call-tree.ts';
import {
  type Column,
  CYCLES,
  type Figure,
  type Paper,
  type Row,
  type Run,
  under,
} from '../../evaluation/costs/paper.ts';
import { meanOf } from '../../techniques/vectors.ts';
import { MODELLED, PAPER, RATIO_COLUMNS } from '../pairing/columns.ts';

const LEVELS = ['128', '192'] as const;

/** The paper gives milliseconds at 168 MHz. */
const CYCLES_PER_MS = 168_000;

/** A sampler's time is random, so it is the mean of this many calls. */
const DRAWS = 8;

const runOf = (device: string, level: string, switches = {}): Run => ({
  device: `mac/${device}`,
  switches: { ...switches, level },
});

const LIBRARY = 'The paper’s figures are MIRACL’s portable code on a board, with its flash’s wait states.';
const NOTES = {
  128: `${LIBRARY} Our field is assembly.`,
  192: `${LIBRARY} Our field is C here too. The paper’s curve parameter for this level seems misprinted, as it gives no prime. Ours has 2² in place of its term 2³.`,
};

/** What to read from which device, and the paper's milliseconds at each level. */
const PARTS: [label: string, device: string, name: string, ms?: [number, number]][] = [
  ['Hash of 21 bytes', 'plain', 'hash_to_g2', [280, 3987]],
  ['Pairing', 'plain', 'pairing', [1864, 26_327]],
  ['Square in GT', 'plain', 'gt_square'],
  ['Tag with one key, or verification', 'plain', 'mac_plain', [2146, 30_317]],
  ['First half', 'shared', 'mac_first_half', [2183, 30_883]],
  ['Second half', 'shared', 'mac_second_half', [1874, 26_382]],
  ['Tag with two shares', 'shared', 'mac_shared', [4059, 57_274]],
  ['Key generation', 'keygen', 'mac_generate', [72, 1126]],
  ['Share', 'keygen', 'split_key', [34, 566]],
  ['Recombine', 'keygen', 'recombine_shares', [2, 11]],
];

const tagging: Figure = {
  name: 'tagging',
  title: 'The MAC, with one key and with two shares',
  caption:
    'The paper’s milliseconds on the M4 are given as cycles at its 168 MHz. The ratio is of the shared tag to the plain one. Key generation and Share draw points, in a time that is random: ours are of one call, and the paper’s are medians. Our Recombine includes an inversion, which is an exponentiation here.',
  timed: LEVELS.flatMap((level) => ['plain', 'shared', 'keygen'].map((device) => runOf(device, level))),
  fill: ({ calls }) => ({
    columns: RATIO_COLUMNS,
    rows: LEVELS.flatMap((level, index) => {
      const rows = PARTS.map(([label, device, name, ms]): Row => {
        const run = runOf(device, level);
        const paper = ms?.[index];
        const values = {
          cycles: cyclesOfEach(calls(run), name),
          ...(paper && { paper: paper * CYCLES_PER_MS }),
        };
        return {
          group: `${level} bits`,
          label,
          run,
          part: name,
          values,
          note: paper ? NOTES[level] : undefined,
        };
      });
      const valuesOf = (name: string): Row['values'] =>
        (rows.find(({ part }) => part === name) as Row).values;
      const plain = valuesOf('mac_plain');
      const shared = valuesOf('mac_shared');
      Object.assign(shared, {
        ratio: Number(shared.cycles) / Number(plain.cycles),
        paperRatio: Number(shared.paper) / Number(plain.paper),
      });
      return rows;
    }),
  }),
};

const SAMPLERS: [label: string, sampler: string, name: string, ms: [number, number]][] = [
  ['Random x', 'random-x', 'draw_point', [36, 588]],
  ['Try and increment', 'try-increment', 'draw_point', [34, 569]],
  ['Random scalar', 'random-scalar', 'draw_point', [173, 2827]],
  ['One encoding, of the two that a point takes', 'fouque-tibouchi', 'encode_point', [30, 616]],
];

const drawsOf = (sampler: string, level: string, blindSampler: string): Run[] =>
  Array.from({ length: DRAWS }, (_, repeat) => ({
    ...runOf('sampler', level, { sampler, blindSampler }),
    repeat,
  }));

const samplers: Figure = {
  name: 'samplers',
  title: 'Four ways to draw a point',
  caption: `Ours are the means of ${DRAWS} calls, and the paper’s are medians, without blinding. Ours include stretching a seed with SHA-256. Where the number of tries is random, so few calls can make a blinded mean the lower one.`,
  timed: SAMPLERS.flatMap(([, sampler]) => [
    ...LEVELS.flatMap((level) => drawsOf(sampler, level, 'false')),
    ...drawsOf(sampler, '128', 'true'),
  ]),
  fill({ calls }) {
    const meanCycles = (runs: Run[], name: string): number =>
      meanOf(runs.map((run) => cyclesOfEach(calls(run), name)));
    return {
      columns: under('Cycles', MODELLED, { ...CYCLES, key: 'blinded', title: 'Blinded' }, PAPER),
      rows: LEVELS.flatMap((level, index) =>
        SAMPLERS.map(([label, sampler, name, ms]): Row => ({
          group: `${level} bits`,
          label,
          run: runOf('sampler', level, { sampler }),
          part: name,
          note: NOTES[level],
          values: {
            cycles: meanCycles(drawsOf(sampler, level, 'false'), name),
            ...(level === '128' && { blinded: meanCycles(drawsOf(sampler, level, 'true'), name) }),
            paper: itemAt(ms, index) * CYCLES_PER_MS,
          },
        })),
      ),
    };
  },
};

const SCHEMES: [label: string, leakage: string, key: string, tag: string, work: string][] = [
  ['This MAC', '50 a call', '320', '228', '2 pairings'],
  ['Hazay and others’ MAC', '512 in all', '2¹⁸', '2¹⁹', '512 AES'],
  ['Dodis and Pietrzak’s PRF', '22 a call', '509', '762', '774 AES'],
  ['Faust, Pietrzak and Schipper’s PRF', '32 a call', '128, and 16,383 public', '256', '258 AES'],
  ['Faust and others’ signature', '40 a call', 'varies', 'varies', '2l powers'],
  ['Galindo and Vivek’s signature', '60 a call', '800', '320', '2 multiples'],
];

const text = (key: string, title: string): Column => ({ key, title, unit: 'text', cited: true });

const schemes: Figure = {
  name: 'schemes',
  title: 'Other schemes that bear leakage',
  caption:
    'These figures are all the paper’s, and are approximate. It takes a group of 160 bits, and AES-128 where a scheme needs a pseudorandom function (PRF). The two PRFs need their leakage functions fixed in advance. We have built only the first scheme, whose tag here is a whole element of GT.',
  timed: [],
  fill: () => ({
    columns: [
      ...under('Bits', text('leakage', 'May leak'), text('key', 'Key'), text('tag', 'Tag')),
      text('work', 'Main work for a tag'),
    ],
    rows: SCHEMES.map(([label, leakage, key, tag, work]) => ({ label, values: { leakage, key, tag, work } })),
  }),
};

export const paper: Paper = {
  name: 'mac',
  title: 'A leakage-resilient MAC',
  source:
    'Daniel P. Martin, Elisabeth Oswald, Martijn Stam and Marcin Wójcik, “A Leakage Resilient MAC”, IMACC 2015',
  firstLesson: 16,
  exhibits: [samplers, tagging, schemes],
};
