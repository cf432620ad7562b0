// The paper's Table 3.
import {
  BYTES,
  type Column,
  type Figure,
  OVERHEAD,
  overhead,
  PAPER_OVERHEAD,
  type Row,
  type Run,
  under,
} from '../../../evaluation/costs/paper.ts';
import { X25519 } from '../../x25519/tables.ts';
import { p256, type System, SYSTEM_NAMES, SYSTEMS } from './p256.ts';

/** The paper's overheads in code and in RAM. */
type Cited = [code: number, ram: number];

interface Entry {
  label: string;
  runs: [Run, ...Run[]];
  cited: Cited;
  note: string;
}

const PAPER: Record<System, Record<'counter' | 'uniform' | 'ends' | 'all' | 'alwaysAdd', Cited>> = {
  projective: {
    counter: [2.3, 2.4],
    uniform: [2.1, 2.2],
    ends: [2.1, 2.2],
    all: [4.8, 5],
    alwaysAdd: [0.4, 0.2],
  },
  jacobian: {
    counter: [2.5, 2.6],
    uniform: [2.9, 2.6],
    ends: [3.9, 4],
    all: [5.6, 5.8],
    alwaysAdd: [0.4, 0.4],
  },
};

const NOTES = {
  counter:
    'Our counter makes its own noise, and compares four sums where the paper’s compares one. Its reference, and on P-256 its four words, are written even when it is off, so their RAM is in the plain row.',
  x25519Ends:
    'Ours holds the twist test, the test for low order and the test of the result. They work on the stack, and go little deeper than the inversion does anyway.',
  x25519Checked: 'Besides the tests at both ends, ours keeps the witness and its prediction in variables.',
  p256Ends: 'Our tests work on the stack, and go no deeper than the inversion does anyway.',
  uniform:
    'Ours is a table of operands in flash, in place of the two formulas. It keeps the result of every row, where a real device would reuse that space.',
  answer:
    'Our answer to an alarm also makes a random point, since a late alarm leaves most of the key in use.',
  alwaysAdd: 'Ours keeps the sum in a point of its own, and chooses between the two without a branch.',
};

/** The second run's input is not on the curve, so the answer to an alarm is counted too. */
const answering = (run: Run, refused: string): Entry['runs'] => [run, { ...run, refused }];

const GROUPS: { group: string; base: Run; baseLabel: string; entries: Entry[] }[] = [
  {
    group: 'X25519',
    base: X25519.plain,
    baseLabel: 'Plain ladder',
    entries: [
      { label: 'Iteration counter', runs: [X25519.counter], cited: [2.7, 2.8], note: NOTES.counter },
      { label: 'Verified at both ends', runs: [X25519.ends], cited: [10.6, 11], note: NOTES.x25519Ends },
      {
        label: 'Verified at every step',
        runs: [X25519.checked],
        cited: [12.6, 13.2],
        note: NOTES.x25519Checked,
      },
      {
        label: 'Every step, counter and answer',
        runs: answering(X25519.all, '02'.padEnd(64, '0')),
        cited: [17.3, 16.9],
        note: NOTES.answer,
      },
    ],
  },
  ...SYSTEMS.map((system) => {
    const runs = p256(system);
    const paper = PAPER[system];
    const entries: Entry[] = [
      { label: 'Iteration counter', runs: [runs.counter], cited: paper.counter, note: NOTES.counter },
      { label: 'Verified at both ends', runs: [runs.ends], cited: paper.ends, note: NOTES.p256Ends },
      { label: 'Always-add', runs: [runs.alwaysAdd], cited: paper.alwaysAdd, note: NOTES.alwaysAdd },
      { label: 'Uniform', runs: [runs.uniform], cited: paper.uniform, note: NOTES.uniform },
      {
        label: 'Uniform, counter and answer',
        runs: answering(runs.all, '01'.repeat(64)),
        cited: paper.all,
        note: NOTES.answer,
      },
    ];
    return {
      group: `P-256, ${SYSTEM_NAMES[system]}`,
      base: runs.plain,
      baseLabel: 'Double-and-add',
      entries,
    };
  }),
];

export const sizeColumns = (key: 'code' | 'ram'): Column[] => [
  { ...BYTES, key },
  { ...OVERHEAD, key: `${key}Overhead` },
];

export const sizes: Figure = {
  name: 'sizes',
  title: 'Code and RAM',
  caption:
    'Code is the functions that ran and the constants that they needed. RAM is the variables that were written and the deepest stack. The paper gives only percentages. It does not say of what, and the same bytes are a smaller share of a larger program. One firmware holds all our variants, and the branches that choose among them count in every row.',
  timed: [],
  sized: GROUPS.flatMap(({ base, entries }) => [base, ...entries.flatMap(({ runs }) => runs)]),
  fill: (measured) => ({
    columns: [
      ...under('Code', ...sizeColumns('code'), { ...PAPER_OVERHEAD, key: 'paperCode' }),
      ...under('RAM', ...sizeColumns('ram'), { ...PAPER_OVERHEAD, key: 'paperRam' }),
    ],
    rows: GROUPS.flatMap(({ group, base, baseLabel, entries }): Row[] => {
      const plain = measured.sizes(base);
      const rows = entries.map(({ label, runs, cited: [paperCode, paperRam], note }) => {
        const { code, ram } = measured.sizes(...runs);
        const overheads = { codeOverhead: overhead(code, plain.code), ramOverhead: overhead(ram, plain.ram) };
        return { group, label, run: runs[0], values: { code, ram, ...overheads, paperCode, paperRam }, note };
      });
      return [{ group, label: baseLabel, run: base, values: { code: plain.code, ram: plain.ram } }, ...rows];
    }),
  }),
};
