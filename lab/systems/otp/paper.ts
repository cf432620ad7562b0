// The figures of the paper on one-time programs, with ours beside them.
import { itemAt } from '../../../common/arrays.ts';
import { LABEL_BYTES } from '../../../wasm/crypto/otp/otp.ts';
import { callsTo } from '../../evaluation/costs/call-tree.ts';
import {
  BYTES,
  type Column,
  CYCLES,
  type Figure,
  type Paper,
  type Row,
  type Run,
  under,
} from '../../evaluation/costs/paper.ts';
import { aes128 } from './circuits/aes.ts';
import { countGates } from './circuits/circuit.ts';
import { compile, type Optimizations, OPTIMIZED, type ProgramSize, sizeOf } from './circuits/compiler.ts';
import {
  type ByClass,
  countClasses,
  cyclesOn,
  inferClasses,
  type InstructionClass,
  SOFT_PROCESSOR,
  STAND_ALONE,
} from './circuits/fpga.ts';
import type { Multiplier } from './circuits/tower.ts';
import { shareBytesOf } from './design.ts';

type Counts = ProgramSize & Record<'and' | 'xor', number> & { classes: ByClass };

/** Compiled when first wanted, and only once. */
function program(multiplier: Multiplier, optimizations: Optimizations): () => Counts {
  let counts: Counts | undefined;
  function measure(): Counts {
    const circuit = aes128(multiplier);
    const compiled = compile(circuit, optimizations);
    return { ...countGates(circuit), ...sizeOf(compiled), classes: countClasses(compiled.instructions) };
  }
  return () => {
    counts ??= measure();
    return counts;
  };
}

const NEITHER = { cacheRegisters: false, reuseMemory: false };
const OURS = {
  baseline: program('schoolbook', NEITHER),
  fewerAnds: program('karatsuba', NEITHER),
  cached: program('karatsuba', { ...NEITHER, cacheRegisters: true }),
  optimized: program('karatsuba', OPTIMIZED),
};

const KIB = 1024;
const THEIRS = {
  baseline: {
    and: 11_286,
    unary: 0,
    xor: 22_594,
    instructions: 113_054,
    reads: 67_760,
    writes: 33_880,
    outputs: 128,
    labels: 34_136,
    tableBytes: 529 * KIB,
    programBytes: 442 * KIB,
    memoryBytes: 533 * KIB,
    reported: { soft: 94_675_402, alone: 11_235_118, hashing: 744_876 },
  },
  optimized: {
    and: 7200,
    unary: 40,
    xor: 26_680,
    instructions: 73_583,
    reads: 42_853,
    writes: 22_650,
    outputs: 128,
    labels: 17_315,
    tableBytes: 338 * KIB,
    programBytes: 287 * KIB,
    memoryBytes: 271 * KIB,
    reported: { soft: 62_629_261, alone: 7_201_150, hashing: 477_840 },
  },
};

const count = (key: string, title: string): Column => ({ key, title, unit: 'count' });
const cited = (column: Column): Column => ({ ...column, cited: true });

const HASHING_SHARE: Column = { key: 'hashingShare', title: 'Its share', unit: 'share' };

const QUANTITIES = [
  ['ANDs', 'and'],
  ['XORs', 'xor'],
  ['Tables, KiB', 'tableBytes'],
  ['Instructions', 'instructions'],
  ['Program, KiB', 'programBytes'],
  ['Reads', 'reads'],
  ['Writes', 'writes'],
  ['Labels in memory', 'labels'],
  ['Memory, KiB', 'memoryBytes'],
] as const;

const NOTES: Partial<Record<string, string>> = {
  and: 'Our baseline has the schoolbook’s multiplication in the same tower; the paper’s is another circuit. Its optimised one also has 40 tables with one input, for NOTs that cost us nothing.',
  labels: 'We give a label’s place to another after its last read.',
};

const circuits: Figure = {
  name: 'circuits',
  title: 'AES as a garbled circuit',
  caption:
    'Each of our columns adds one optimisation to the one before it. These are counts of the compiled program.',
  timed: [],
  fill: () => ({
    columns: [
      ...under(
        'Ours',
        count('baseline', 'Baseline'),
        count('fewerAnds', 'Fewer ANDs'),
        count('cached', 'Registers'),
        count('optimized', 'Reuse'),
      ),
      ...under(
        'Paper',
        cited(count('paper-baseline', 'Baseline')),
        cited(count('paper-optimized', 'Optimised')),
      ),
    ],
    rows: QUANTITIES.map(([label, key]) => {
      const unit = key.endsWith('Bytes') ? KIB : 1;
      const ours = Object.entries(OURS).map(([name, counts]) => [name, counts()[key] / unit] as const);
      const theirs = Object.entries(THEIRS).map(
        ([name, counts]) => [`paper-${name}`, counts[key] / unit] as const,
      );
      return { label, values: Object.fromEntries<number>([...ours, ...theirs]), note: NOTES[key] };
    }),
  }),
};

const DESIGNS = [
  ['Soft processor', SOFT_PROCESSOR, 'soft'],
  ['Stand-alone unit', STAND_ALONE, 'alone'],
] as const;

const fpgas: Figure = {
  name: 'fpgas',
  title: 'The paper’s two FPGA designs',
  caption:
    'The model multiplies the paper’s average cycles for each class of instruction by a program’s counts. No hardware is simulated. Hashing is a small share of the measured time: most of the rest is spent on memory.',
  timed: [],
  fill: () => ({
    columns: [
      ...under(
        'Modelled cycles',
        { ...CYCLES, key: 'ours', title: 'Our program' },
        cited({ ...CYCLES, key: 'theirs', title: 'The paper’s' }),
      ),
      ...under(
        'Paper',
        cited({ ...CYCLES, key: 'reported', title: 'Measured' }),
        cited({ ...CYCLES, key: 'hashing', title: 'In SHA-256' }),
        cited(HASHING_SHARE),
      ),
    ],
    rows: DESIGNS.flatMap(([group, design, name]) =>
      (['baseline', 'optimized'] as const).map((which) => ({
        group,
        label: which === 'baseline' ? 'Baseline' : 'Optimised',
        values: {
          ours: cyclesOn(design, OURS[which]().classes),
          theirs: cyclesOn(design, inferClasses(THEIRS[which])),
          reported: THEIRS[which].reported[name],
          hashing: THEIRS[which].reported.hashing,
          hashingShare: (100 * THEIRS[which].reported.hashing) / THEIRS[which].reported[name],
        },
        note: 'The paper’s own averages and counts do not add up to its measured totals. So the model can rank programs, but cannot predict a time.',
      })),
    ),
  }),
};

const INSTRUCTIONS: [label: string, name: InstructionClass][] = [
  ['Load a label', 'LOAD'],
  ['Store a label', 'STORE'],
  ['XOR with a label in memory', 'XOR1'],
  ['XOR of two registers', 'XOR2'],
  ['Table with one input', 'EVAL1'],
  ['Table with two inputs', 'EVAL2'],
  ['Output', 'OUT'],
];

const instructions: Figure = {
  name: 'instructions',
  title: 'What an instruction costs on them',
  caption:
    'These averages are all the paper’s. On the stand-alone unit, fetching a label takes two thirds as long as opening a gate.',
  timed: [],
  fill: () => ({
    columns: under('Paper’s cycles', ...DESIGNS.map(([title, , key]) => cited({ ...CYCLES, key, title }))),
    rows: INSTRUCTIONS.map(([label, name]) => ({
      label,
      values: { soft: SOFT_PROCESSOR[name], alone: STAND_ALONE[name] },
    })),
  }),
};

const SPEEDS: [label: string, time: string, microseconds: number][] = [
  ['Unprotected AES in hardware', '0.15 µs', 0.15],
  ['AES in hardware that resists DPA (Tiri and others)', '0.58 µs', 0.58],
  ['One-time AES on the stand-alone unit', '144 ms', 144_023],
  ['One-time AES on the soft processor', '1.25 s', 1_252_585],
  ['Garbled AES on a 3 GHz PC (Pinkas and others)', '2 s', 2_000_000],
];

const speeds: Figure = {
  name: 'speeds',
  title: 'One block of AES, five ways',
  caption: 'These figures are all the paper’s, or those that it cites.',
  timed: [],
  fill: () => ({
    columns: under(
      'Paper',
      cited({ key: 'time', title: 'Time', unit: 'text' }),
      cited(count('slower', 'Times as long as unprotected')),
    ),
    rows: SPEEDS.map(([label, time, microseconds]) => ({
      label,
      values: { time, slower: microseconds / itemAt(SPEEDS, 0)[2] },
    })),
  }),
};

const AREAS: [label: string, cells: number, flipFlops: number, blocks: number][] = [
  ['Soft processor', 7501, 4364, 22],
  ['… its NIOS II', 1104, 493, 4],
  ['… its SHA-256', 2918, 2300, 8],
  ['Stand-alone unit', 6252, 3274, 8],
  ['… its SHA-256', 3161, 2300, 8],
  ['Unprotected AES', 2418, 431, 0],
];

const area: Figure = {
  name: 'area',
  title: 'Their area on a Cyclone II',
  caption: 'These figures are all the paper’s. We have built no hardware.',
  timed: [],
  fill: () => ({
    columns: under(
      'Paper',
      ...[count('cells', 'Logic cells'), count('flipFlops', 'Flip-flops'), count('blocks', 'M4K blocks')].map(
        cited,
      ),
    ),
    rows: AREAS.map(([label, cells, flipFlops, blocks]) => ({ label, values: { cells, flipFlops, blocks } })),
  }),
};

const holdOffs: Figure = {
  name: 'hold-offs',
  title: 'One memory, under each hold-off',
  caption:
    'A memory holds two labels and its share. The earlier hold-off’s share has a bit for each output, and the paper’s is one key.',
  timed: [],
  fill: () => ({
    columns: under(
      'Bytes',
      { ...BYTES, key: 'perOutput', title: 'Per output' },
      { ...BYTES, key: 'key', title: 'One key' },
    ),
    rows: (
      [
        ['The adder’s 5 outputs', 5],
        ['AES’s 128', 128],
        ['4,096', 4096],
      ] as const
    ).map(([label, bits]) => ({
      label,
      values: {
        perOutput: 2 * LABEL_BYTES + shareBytesOf('per-output', bits),
        key: 2 * LABEL_BYTES + shareBytesOf('key', bits),
      },
    })),
  }),
};

const PLAIN: Run = { device: 'aes/plain', switches: {} };
const SLOW = { memoryLatency: '4000' };
const PRICED: [label: string, run: Run, sent?: () => Counts][] = [
  ['Plain AES', PLAIN],
  ['Masked AES', { device: 'aes/masked', switches: {} }],
  ['One-time AES', { device: 'otp/aes', switches: {} }, OURS.optimized],
  [
    '… without register caching',
    { device: 'otp/aes', switches: { cacheRegisters: 'false' } },
    OURS.fewerAnds,
  ],
  ['… on the baseline circuit', { device: 'otp/aes', switches: { baseline: 'true' } }, OURS.baseline],
  ['One-time AES, with a latency of 4,000 cycles', { device: 'otp/aes', switches: SLOW }, OURS.optimized],
  [
    '… without register caching, at that latency',
    { device: 'otp/aes', switches: { ...SLOW, cacheRegisters: 'false' } },
    OURS.fewerAnds,
  ],
];

const price: Figure = {
  name: 'price',
  title: 'The price of one block',
  caption:
    'One-time AES also runs the key schedule, and uses up 128 one-time memories. Its SHA-256 is partly unrolled. Its labels and tables come at once, except in the last two rows, where each read or write of one waits, as on the paper’s boards.',
  timed: PRICED.map(([, run]) => run),
  fill: ({ calls }) => ({
    columns: [
      ...under(
        'Modelled cycles',
        { ...CYCLES, title: 'In all' },
        { ...CYCLES, key: 'hashing', title: 'In SHA-256' },
        HASHING_SHARE,
      ),
      { key: 'ratio', title: 'Against plain', unit: 'ratio' },
      { ...BYTES, key: 'tables', title: 'Fresh tables, bytes' },
    ],
    rows: PRICED.map(([label, run, sent]): Row => {
      const { cycles } = calls(run);
      const hashing = callsTo(calls(run), 'hash_labels').cycles;
      const garbled = sent && { hashing, hashingShare: (100 * hashing) / cycles, tables: sent().tableBytes };
      return { label, run, values: { cycles, ratio: cycles / calls(PLAIN).cycles, ...garbled } };
    }),
  }),
};

export const paper: Paper = {
  name: 'one-time-programs',
  title: 'One-time programs',
  source:
    'Kimmo Järvinen, Vladimir Kolesnikov, Ahmad-Reza Sadeghi and Thomas Schneider, “Garbled Circuits for Leakage-Resilience: Hardware Implementation and Evaluation of One-Time Programs”, CHES 2010',
  firstLesson: 21,
  exhibits: [price, circuits, fpgas, instructions, speeds, area, holdOffs],
};
