// The figures of the paper on BEG-KEM, with ours beside them.
import { cyclesOfEach } from '../../evaluation/costs/call-tree.ts';
import { type Figure, type Paper, type Run, withSwitches } from '../../evaluation/costs/paper.ts';
import { CYCLE_COLUMNS, RATIO_COLUMNS } from '../pairing/columns.ts';

const runOf = (name: string): Run => ({ device: `kem/${name}`, switches: {} });
const plain = runOf('plain');
const beg = runOf('beg');
const plus = runOf('beg-plus');
const keygen = runOf('keygen');
const sender = runOf('sender');

const LIBRARY = 'The paper’s field is MIRACL’s, for any prime. Ours is assembly for this one.';
const BY_BITS =
  'Ours goes a bit at a time, with no endomorphism and no windows, so that a trace reads like the textbook.';

const OPERATIONS: [label: string, run: Run, name: string, paper: number | undefined, note?: string][] = [
  ['Product in the field', plain, 'fp_multiply', undefined],
  ['Square root', plus, 'fp_square_root', 700_000, LIBRARY],
  [
    'Masked inversion',
    plus,
    'invert_masked',
    87_000,
    'Ours is the binary form of Euclid’s algorithm in C, and includes drawing its mask.',
  ],
  ['Encoding to G1', plus, 'encode_point', 3_700_000, 'The paper’s row says G2, but the encoding is to G1.'],
  ['Multiplication in G1', beg, 'g1_multiply_vartime', 4_500_000, BY_BITS],
  ['Multiplication in G2', sender, 'g2_multiply_vartime', 10_000_000, BY_BITS],
  ['Power in GT', sender, 'gt_power_vartime', 27_100_000, BY_BITS],
  ['Pairing', plain, 'pairing', 65_000_000, LIBRARY],
  ['Reading and checking a ciphertext', plain, 'g2_from_bytes', undefined],
];

const operations: Figure = {
  name: 'operations',
  title: 'Operations in the field and the groups',
  caption:
    'Each is the mean of its calls within one run. Those with a scalar vary by a few per cent with its weight.',
  timed: [plain, beg, plus, sender],
  fill: ({ calls }) => ({
    columns: CYCLE_COLUMNS,
    rows: OPERATIONS.map(([label, run, name, paper, note]) => ({
      label,
      run,
      part: name,
      note,
      values: { cycles: cyclesOfEach(calls(run), name), ...(paper && { paper }) },
    })),
  }),
};

const CHECKS = 'Ours includes reading the ciphertext, and checking that it is in G2.';

const SCHEMES: { label: string; run: Run; paper?: number; note?: string }[] = [
  {
    label: 'Key generation',
    run: keygen,
    paper: 108e6,
    note: 'Both compute the pairing of the generators anew. Ours never forms the whole key.',
  },
  { label: 'Encapsulation', run: sender, paper: 34e6, note: 'The paper’s own parts add up to 37.1 million.' },
  { label: 'Decapsulation with one key', run: plain },
  {
    label: 'BEG-KEM',
    run: beg,
    paper: 131e6,
    note: `${CHECKS} Each half computes [t]G1, as the scheme is stated. By the paper’s own parts that would be 139 million.`,
  },
  {
    label: 'BEG-KEM+',
    run: plus,
    paper: 140e6,
    note: 'Ours is the quicker of the two, since two encodings cost less than two multiplications. The paper’s own parts say the same: 137.4 million against 139.',
  },
  { label: 'BEG-KEM+ with a random loop', run: withSwitches(plus, { randomizeLoop: 'true' }) },
  { label: 'BEG-KEM+ with a blinded point', run: withSwitches(plus, { blindPoint: 'true' }) },
];

const schemes: Figure = {
  name: 'schemes',
  title: 'The schemes',
  caption: 'The ratios are to BEG-KEM’s decapsulation.',
  timed: SCHEMES.map(({ run }) => run),
  fill: ({ calls }) => ({
    columns: RATIO_COLUMNS,
    rows: SCHEMES.map(({ label, run, paper, note }) => {
      const { cycles } = calls(run);
      const ratios = { ratio: cycles / calls(beg).cycles, ...(paper && { paperRatio: paper / 131e6 }) };
      return {
        label,
        run,
        note,
        values: { cycles, ...(paper && { paper }), ...(run !== keygen && run !== sender && ratios) },
      };
    }),
  }),
};

export const paper: Paper = {
  name: 'kem',
  title: 'BEG-KEM and BEG-KEM+',
  source:
    'David Galindo, Johann Großschädl, Zhe Liu, Praveen Kumar Vadnala and Srinivas Vivek, “Implementation of a leakage-resilient ElGamal key encapsulation mechanism”, Journal of Cryptographic Engineering, 2016',
  firstLesson: 19,
  exhibits: [operations, schemes],
};
