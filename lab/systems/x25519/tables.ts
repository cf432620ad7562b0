// The paper's Montgomery curve: its sections 5.1.2 and 6.
import { callsTo, cyclesOfEach, someCallsTo } from '../../evaluation/costs/call-tree.ts';
import {
  type Cost,
  costOf,
  OPERATION_COLUMNS,
  plus,
  priced,
  priceRows,
  pricesIn,
} from '../../evaluation/costs/operations.ts';
import {
  costWithTwist,
  type Figure,
  type Measured,
  PAPER_OVERHEAD,
  type Row,
  type Run,
  TWIST_COLUMNS,
  under,
  withSwitches,
} from '../../evaluation/costs/paper.ts';

const PAPER = {
  atEnds: 2.3,
  atEveryStep: 62,
  checkedSteps: 128,
  step: { M: 5, S: 4, A: 8, Ma: 1 },
  check: { M: 8, S: 4, A: 7, Ma: 1 },
  inputTest: { M: 1, S: 2, A: 3, Ma: 1 },
};

const LETTERS = {
  M: ['f25519_multiply'],
  S: ['f25519_square'],
  A: ['f25519_add', 'f25519_subtract'],
  Ma: ['f25519_add_a24_times'],
};
const TWIST_TEST = 'x25519_test_twist';
const CHECKED_STEP = 'ladder_checked_pair';

const plain: Run = { device: 'x25519/ladder', switches: {} };
const checked: Run = { device: 'x25519/checked', switches: {} };
const checkedEvery = (verifyEvery: string): Run => withSwitches(checked, { verifyEvery });

export const X25519 = {
  plain,
  counter: withSwitches(plain, { counter: 'true' }),
  ends: checkedEvery('ends'),
  checked,
  all: withSwitches(checked, { counter: 'true' }),
};

function cost({ calls }: Measured, run: Run): Row['values'] {
  return costWithTwist(calls(run).cycles, callsTo(calls(run), TWIST_TEST).cycles, calls(plain).cycles);
}

export const x25519Cycles: Figure = {
  name: 'x25519-cycles',
  title: 'X25519: what each protection costs',
  caption:
    'One scalar multiplication. The paper is given y, and tests its input with a few products. We need a long twist test instead, so compare its figures with those that set that apart.',
  timed: Object.values(X25519),
  fill(measured) {
    const row = (label: string, run: Run, paper?: number, note?: string): Row => ({
      label,
      run,
      note,
      values: { ...cost(measured, run), paper },
    });
    const base = measured.calls(plain);
    const twist = someCallsTo(measured.calls(checked), TWIST_TEST).cycles;
    const counted = PAPER.checkedSteps * priced(PAPER.check, pricesIn(base, LETTERS));
    return {
      columns: [...TWIST_COLUMNS, ...under('The twist test apart', PAPER_OVERHEAD)],
      rows: [
        { label: 'Plain ladder', run: plain, values: { wholeCycles: base.cycles, cycles: base.cycles } },
        row('Iteration counter', X25519.counter),
        row(
          'Verified at both ends',
          X25519.ends,
          PAPER.atEnds,
          'Ours are two doublings to refuse an input of low order, and one equation on the result. The paper does not itemise its figure, which includes its test of the input. Ours has that in the last row.',
        ),
        row(
          'Verified at every step',
          checked,
          PAPER.atEveryStep,
          `The paper’s count of extra field operations comes to ${((100 * counted) / base.cycles).toFixed(1)}% at our cycles for each. We add tests that no point has both coordinates zero, which would pass the paper’s comparison. The rest is a few sums, the calls, the checks at both ends, and a 256th bit to fill the last pair.`,
        ),
        row('Every step, and the counter', X25519.all),
        {
          label: 'The twist test alone',
          values: { cycles: twist, overhead: (100 * twist) / base.cycles },
          note: 'The paper is given the input’s y, and tests the curve’s equation. RFC 7748 sends only x, so finding whether a y exists takes an exponentiation.',
        },
      ],
    };
  },
};

const SERIES = ['ends', '8', '4', '2', '1'].map(checkedEvery);

export const x25519Chart: Figure = {
  name: 'x25519-verifications',
  title: 'X25519: cost against the number of verifications',
  caption:
    'A step takes two key bits, so there are 128. Both ends are always verified, and the twist test is left out. The paper says that the cost is linear, so its line joins the two figures that it states.',
  timed: [plain, ...SERIES],
  fill: (measured) => ({
    axes: { x: 'Verifications in the loop', y: 'Overhead (% of cycles)' },
    lines: [
      {
        name: 'Ours',
        family: 0,
        points: SERIES.map((run) => ({
          x: callsTo(measured.calls(run), CHECKED_STEP).count,
          y: Number(cost(measured, run).overhead),
        })),
      },
      {
        name: 'Paper',
        family: 0,
        cited: true,
        points: [
          { x: 0, y: PAPER.atEnds },
          { x: PAPER.checkedSteps, y: PAPER.atEveryStep },
        ],
      },
    ],
  }),
};

export const x25519Operations: Figure = {
  name: 'x25519-operations',
  title: 'X25519: field operations',
  caption:
    'Ours are the calls that the emulator saw. ML_V is the paper’s checked step, which takes two key bits.',
  timed: [checked],
  fill({ calls }) {
    const tree = calls(checked);
    const of = (name: string): Cost => costOf(tree, name, LETTERS);
    const step = of('ladder_step');
    const pair = of(CHECKED_STEP);
    const prices = pricesIn(tree, LETTERS);
    return {
      columns: OPERATION_COLUMNS,
      rows: [
        ...priceRows(prices),
        ...[
          {
            label: 'Ladder step',
            values: { ...step, paper: PAPER.step },
            note: 'Our Ma also makes the sum that follows it.',
          },
          {
            label: 'What ML_V adds to two steps',
            values: {
              cycles: pair.cycles - 2 * (step.cycles + cyclesOfEach(tree, 'ladder_take_bit')),
              operations: plus(pair.operations, step.operations, -2),
              paper: PAPER.check,
            },
            note: 'Ours also forms x + 1 and x − 1 each time, and compares by a subtraction.',
          },
          {
            label: 'Testing the input',
            values: { ...of(TWIST_TEST), paper: PAPER.inputTest },
            note: 'Without y, ours is a Legendre symbol.',
          },
          {
            label: 'Testing the result',
            values: of('x25519_test_result'),
            note: 'The paper gives no count for a test at the end. Without one, a fault after the last step would pass.',
          },
        ].map((row) => ({ group: 'On the curve', ...row })),
      ],
    };
  },
};
