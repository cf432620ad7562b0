// The paper's Weierstrass curve: its section 5.1.1, and the randomisations of section 4.1.
import { callsTo, someCallsTo } from '../../../evaluation/costs/call-tree.ts';
import {
  costOf,
  OPERATION_COLUMNS,
  plus,
  priced,
  priceRows,
  pricesIn,
} from '../../../evaluation/costs/operations.ts';
import {
  CYCLES,
  type Figure,
  type Line,
  type Measured,
  type Operations,
  OVERHEAD,
  overhead,
  PAPER_OVERHEAD,
  type Row,
  type Run,
  under,
  withSwitches,
} from '../../../evaluation/costs/paper.ts';

export const SYSTEMS = ['projective', 'jacobian'] as const;
export type System = (typeof SYSTEMS)[number];

export const SYSTEM_NAMES = { projective: 'Projective', jacobian: 'Jacobian' };

/** Its Table 1. `verify` stands alone, and `fill` is the V that fills DBL out to the size of ADD. */
const PAPER = {
  projective: {
    add: { M: 11, S: 6, A: 18 },
    double: { M: 5, S: 6, A: 14 },
    verify: { M: 4, S: 3, A: 5, Mb: 1 },
    fill: { M: 6, A: 4, Mb: 2 },
  },
  jacobian: {
    add: { M: 11, S: 5, A: 13 },
    double: { M: 3, S: 6, A: 15 },
    verify: { M: 1, A: 6, Mb: 1 },
    fill: { M: 7, A: 7, Mb: 2 },
  },
};

const LETTERS = {
  M: ['field_multiply'],
  S: ['field_square'],
  A: ['field_add', 'field_subtract'],
  Ma: ['field_multiply_word'],
};

/** The time of two variants follows the key's weight, so this has 256 bits of which half are ones. */
const KEY = 'aa'.repeat(32);

type Variant = 'plain' | 'counter' | 'ends' | 'verified' | 'alwaysAdd' | 'uniform' | 'all';

export function p256(coordinates: System): Record<Variant, Run> {
  const run = (variant: string, switches = {}): Run => ({
    device: `p256/${variant}`,
    switches: { coordinates, ...switches },
    key: KEY,
  });
  return {
    plain: run('double-and-add'),
    counter: run('double-and-add', { counter: 'true' }),
    ends: run('double-and-add', { verifyEvery: 'ends' }),
    verified: run('double-and-add', { verifyEvery: '1' }),
    alwaysAdd: run('always-add'),
    uniform: run('uniform'),
    all: run('uniform', { counter: 'true' }),
  };
}

/** What the paper's counts come to at our cycles for each operation, as multiples of its double-and-add. */
function paperCosts(
  { calls }: Measured,
  system: System,
): Record<'verified' | 'alwaysAdd' | 'uniform', number> & { doublings: number } {
  const tree = calls(p256(system).plain);
  const price = (operations: Operations): number => priced(operations, pricesIn(tree, LETTERS));
  const { add, double, verify, fill } = PAPER[system];
  const doublings = someCallsTo(tree, 'point_double').count;
  const additions = someCallsTo(tree, 'point_add').count;
  const plain = doublings * price(double) + additions * price(add);
  const withExtra = (count: number, operations: Operations): number =>
    1 + (count * price(operations)) / plain;
  return {
    doublings,
    verified: withExtra(doublings, verify),
    alwaysAdd: withExtra(doublings - additions, add),
    uniform: withExtra(doublings, fill),
  };
}

const SHORT_V =
  'The paper’s Jacobian V has too few products to test a point on its own, so it must share the doubling’s. Ours stands alone.';

const FACTORED_V = 'Our V takes Z² out of two terms, which saves a product.';

const NOTES = {
  verified: {
    projective: FACTORED_V,
    jacobian: SHORT_V,
  },
  alwaysAdd:
    'Our ADD is nearer in cost to our DBL than the paper’s is, so a dummy one is a smaller share. The paper’s figure here is from half of its ADD for each bit, so 5.5M where its Table 2 has 6.5M.',
  uniform:
    'The paper does not print its schedules, so ours are our own, and have fewer products and squares in all. Our gain on always-add shrinks for a key with more ones. The paper’s counts give a small gain or none, as we price a product by P-256’s b like any other.',
};

function cycleRows(measured: Measured, system: System): Row[] {
  const runs = p256(system);
  const paper = paperCosts(measured, system);
  const cyclesOf = (variant: Variant): number => measured.calls(runs[variant]).cycles;
  const row = (label: string, variant: Variant, values: Row['values'] = {}, note?: string): Row => ({
    group: SYSTEM_NAMES[system],
    label,
    run: runs[variant],
    note,
    values: {
      cycles: cyclesOf(variant),
      overhead: variant === 'plain' ? undefined : overhead(cyclesOf(variant), cyclesOf('plain')),
      ...values,
    },
  });
  const againstAlwaysAdd = (variant: Variant): number => overhead(cyclesOf(variant), cyclesOf('alwaysAdd'));
  return [
    row('Double-and-add', 'plain'),
    row('Iteration counter', 'counter'),
    row('Verified at both ends', 'ends'),
    row('Verified at every step', 'verified', { paper: overhead(paper.verified, 1) }, NOTES.verified[system]),
    row('Always-add', 'alwaysAdd', { paper: overhead(paper.alwaysAdd, 1) }, NOTES.alwaysAdd),
    row(
      'Uniform',
      'uniform',
      {
        paper: overhead(paper.uniform, 1),
        againstAlwaysAdd: againstAlwaysAdd('uniform'),
        paperAgainstAlwaysAdd: overhead(paper.uniform, paper.alwaysAdd),
      },
      NOTES.uniform,
    ),
    row('Uniform, and the counter', 'all', { againstAlwaysAdd: againstAlwaysAdd('all') }),
  ];
}

const OURS = { ...OVERHEAD, title: 'Ours' };
const COUNTED = { ...PAPER_OVERHEAD, title: 'Paper’s counts' };

export const p256Cycles: Figure = {
  name: 'p256-cycles',
  title: 'P-256: what each protection costs',
  caption:
    'One scalar multiplication, by a key of 256 bits of which half are ones. The paper only plots these cycles, and says that uniform is faster than always-add. So its columns are its counts of field operations, at our cycles for each. They leave out the final inversion.',
  timed: SYSTEMS.flatMap((system) => Object.values(p256(system))),
  fill: (measured) => ({
    columns: [
      CYCLES,
      ...under('Over double-and-add', OURS, COUNTED),
      ...under(
        'Over always-add',
        { ...OURS, key: 'againstAlwaysAdd' },
        { ...COUNTED, key: 'paperAgainstAlwaysAdd' },
      ),
    ],
    rows: SYSTEMS.flatMap((system) => cycleRows(measured, system)),
  }),
};

const seriesOf = (system: System): Run[] =>
  ['ends', '4', '2', '1'].map((verifyEvery) => withSwitches(p256(system).plain, { verifyEvery }));

function linesOf(measured: Measured, system: System, family: number): Line[] {
  const { calls } = measured;
  const { doublings, verified } = paperCosts(measured, system);
  const points = seriesOf(system).map((run) => ({
    x: callsTo(calls(run), 'point_verify').count,
    y: overhead(calls(run).cycles, calls(p256(system).plain).cycles),
  }));
  const counted = [
    { x: 0, y: 0 },
    { x: doublings, y: overhead(verified, 1) },
  ];
  return [
    { name: SYSTEM_NAMES[system], family, points },
    { name: `${SYSTEM_NAMES[system]}, paper’s counts`, family, cited: true, points: counted },
  ];
}

export const p256Chart: Figure = {
  name: 'p256-verifications',
  title: 'P-256: cost against the number of verifications',
  caption: `Double-and-add, with a verification (V) after every so many doublings and at both ends. The uniform loop has no such choice, as each of its doublings holds a V. ${SHORT_V}`,
  timed: SYSTEMS.flatMap((system) => [p256(system).plain, ...seriesOf(system)]),
  fill: (measured) => ({
    axes: { x: 'Verifications in the loop', y: 'Overhead (% of cycles)' },
    lines: SYSTEMS.flatMap((system, family) => linesOf(measured, system, family)),
  }),
};

function operationRows({ calls }: Measured, system: System): Row[] {
  const { verified, uniform } = p256(system);
  const { add, double, verify, fill } = PAPER[system];
  const row = (label: string, run: Run, name: string, paper: Operations, note?: string): Row => ({
    group: SYSTEM_NAMES[system],
    label,
    note,
    values: { ...costOf(calls(run), name, LETTERS), paper },
  });
  const notes = {
    add: `Ours is the textbook formula${system === 'jacobian' ? ' for a base with Z = 1' : ''}. The paper gives only the count of its own.`,
    double:
      'Ours multiplies by the curve’s a (Ma), which is kept in RAM for a fault to reach. The paper gives only the count of its own.',
  };
  return [
    row('ADD', verified, 'point_add', add, notes.add),
    row('DBL', verified, 'point_double', double, notes.double),
    row('V', verified, 'point_verify', verify, NOTES.verified[system]),
    row(
      'Uniform DBL+V, or ADD',
      uniform,
      'uniform_block',
      plus(double, fill),
      'One routine runs both, so ours are equal. The paper’s count here is the sum of its table’s DBL and V, which does not quite equal its ADD. Its text says that the two are made equal.',
    ),
  ];
}

export const p256Operations: Figure = {
  name: 'p256-operations',
  title: 'P-256: field operations',
  caption:
    'Ours are the calls that the emulator saw. ADD adds two points, DBL doubles one, and V verifies that one is on the curve. The paper’s Mb is a product by the curve’s b, which we count as an M.',
  timed: SYSTEMS.flatMap((system) => [p256(system).verified, p256(system).uniform]),
  fill(measured) {
    const prices = pricesIn(measured.calls(p256('projective').verified), LETTERS);
    return {
      columns: OPERATION_COLUMNS,
      rows: [...priceRows(prices), ...SYSTEMS.flatMap((system) => operationRows(measured, system))],
    };
  },
};
