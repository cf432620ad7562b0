// The figures of the paper on Curve448, with ours beside them.
import { callsTo, cyclesOfEach, someCallsTo } from '../../evaluation/costs/call-tree.ts';
import {
  BYTES,
  type Column,
  costWithTwist,
  CYCLES,
  type Figure,
  type Paper,
  PAPER_OVERHEAD,
  type Row,
  type Run,
  TWIST_COLUMNS,
  under,
  withSwitches,
} from '../../evaluation/costs/paper.ts';

const ladder: Run = { device: 'x448/ladder', switches: {} };
const alwaysAdd: Run = { device: 'x448/always-add', switches: {} };
const portable = withSwitches(ladder, { field: 'c' });

const TWIST_TEST = 'is_on_twist';

const MODELLED = { ...CYCLES, title: 'Modelled' };
const AT_FULL_SPEED: Column = { key: 'paperCycles', title: 'Paper, 168 MHz', unit: 'cycles', cited: true };

const VARIANTS = [
  {
    label: 'Montgomery ladder',
    run: ladder,
    cited: { paperSlow: 3_740_000, paperFast: 3_917_000, paperMemory: 788 },
    note: 'Ours has a routine of its own for squares, which the slides do not mention. The model also leaves out some of a board’s stalls, so the comparison flatters us. The slides do not say what their memory counts.',
  },
  {
    label: 'Double-and-always-add',
    run: alwaysAdd,
    cited: { paperSlow: 5_269_000, paperFast: 5_532_000, paperMemory: 564 },
    note: 'With x alone, a sum needs the difference of its points. So ours keeps Q − P beside Q and the dummy sum, and takes more memory than our ladder, where the paper’s takes less. The paper does not give its formulas.',
  },
];

const multiplication: Figure = {
  name: 'scalar-multiplication',
  title: 'Scalar multiplication',
  caption:
    'The paper measures at two clock rates. Compare ours with 24 MHz, where the board’s flash needs no wait states. Our RAM is the variables that were written and the deepest stack.',
  timed: [ladder, alwaysAdd],
  sized: [ladder, alwaysAdd],
  fill: ({ calls, sizes }) => ({
    columns: [
      ...under(
        'Cycles',
        MODELLED,
        { key: 'paperSlow', title: 'Paper, 24 MHz', unit: 'cycles', cited: true },
        { ...AT_FULL_SPEED, key: 'paperFast' },
      ),
      ...under('Code', { ...BYTES, key: 'code' }),
      ...under(
        'RAM',
        { ...BYTES, key: 'ram' },
        { ...BYTES, key: 'stack', title: 'Of which stack' },
        { ...BYTES, key: 'paperMemory', title: 'Paper', cited: true },
      ),
    ],
    rows: [
      ...VARIANTS.map(({ label, run, cited, note }) => {
        const { code, stack, ram } = sizes(run);
        return { label, run, values: { cycles: calls(run).cycles, code, stack, ram, ...cited }, note };
      }),
      {
        label: 'The paper’s baseline',
        values: { paperSlow: 6_218_000, paperFast: 6_286_000 },
        note: 'Seo and Azarderakhsh’s code of 2020, in extended coordinates. We have not built it.',
      },
    ],
  }),
};

const POINT = { randomizePoint: 'true' };
const SHORT_BLIND = { blindBits: '64' };
const LONG_BLIND = { blindBits: '256' };

const BLIND_NOTE =
  'The paper does not give its blind’s length, but its cost fits 64 bits. Ours adds a step for each bit and one more, as the twist’s order is just above a power of two. What is left of the difference may be the inversion’s share, which no blind lengthens.';
const LONG_NOTE =
  'The paper has no such row. The order is so near a power of two that a 64-bit blind leaves the key’s top third as it is.';

const CHOICES: { label: string; switches: Run['switches']; cited?: Row['values']; note: string }[] = [
  {
    label: 'Point randomisation',
    switches: POINT,
    cited: { paperCycles: 4_222_000, paper: 7.8 },
    note: 'Both add one product to each step. That is a larger share of our step, whose four squares are cheaper than products.',
  },
  {
    label: 'Scalar blinding, 64 bits',
    switches: SHORT_BLIND,
    cited: { paperCycles: 4_417_000, paper: 12.7 },
    note: BLIND_NOTE,
  },
  {
    label: 'Both, 64 bits',
    switches: { ...POINT, ...SHORT_BLIND },
    cited: { paperCycles: 4_789_000, paper: 22.2 },
    note: BLIND_NOTE,
  },
  { label: 'Scalar blinding, 256 bits', switches: LONG_BLIND, note: LONG_NOTE },
  { label: 'Both, 256 bits', switches: { ...POINT, ...LONG_BLIND }, note: LONG_NOTE },
  { label: 'Flow counter', switches: { flowCounter: 'true' }, note: 'The paper calls its cost negligible.' },
  {
    label: 'Masked swap',
    switches: { maskedSwap: 'true' },
    note: 'The paper has none, and its countermeasures leave the swap’s mask readable.',
  },
];
const COUNTERMEASURES = CHOICES.map(({ switches, ...rest }) => ({
  ...rest,
  run: withSwitches(ladder, switches),
}));

const countermeasures: Figure = {
  name: 'countermeasures',
  title: 'What each countermeasure costs',
  caption:
    'On the ladder. The paper gives these at 168 MHz only, so compare the overheads. It has no twist test, which our blind needs, so compare them with those that set it apart. The lessons quote the whole call.',
  timed: [ladder, ...COUNTERMEASURES.map(({ run }) => run)],
  fill({ calls }) {
    const base = calls(ladder).cycles;
    const twist = someCallsTo(calls(withSwitches(ladder, SHORT_BLIND)), TWIST_TEST).cycles;
    const rows = COUNTERMEASURES.map(({ label, run, cited, note }): Row => {
      const cost = costWithTwist(calls(run).cycles, callsTo(calls(run), TWIST_TEST).cycles, base);
      return { label, run, values: { ...cost, ...cited }, note };
    });
    return {
      columns: [
        ...TWIST_COLUMNS,
        ...under(
          'Paper',
          { ...PAPER_OVERHEAD, title: 'Overhead' },
          { ...AT_FULL_SPEED, title: 'Cycles, 168 MHz' },
        ),
      ],
      rows: [
        {
          label: 'Unprotected',
          run: ladder,
          values: { wholeCycles: base, cycles: base, paperCycles: VARIANTS[0]?.cited.paperFast },
        },
        ...rows,
        {
          label: 'The twist test alone',
          values: { cycles: twist, overhead: (100 * twist) / base },
          note: 'A blind must be a multiple of the order of the input’s group, and RFC 7748 allows inputs on the twist. So our blinding first finds which group it is. A multiple of both orders would need no test, but 448 more steps. The paper does not mention this.',
        },
      ],
    };
  },
};

const FIELD_OPERATIONS = {
  multiply: 'Product',
  square: 'Square',
  add_subtract: 'Sum and difference together',
  subtract: 'Difference',
  add_multiple: 'Sum with a small multiple',
};
const BUILT_ON_THEM = {
  ladder_step: 'Ladder step',
  field_invert: 'Inversion',
  x448_ladder: 'Scalar multiplication',
};

const field: Figure = {
  name: 'field',
  title: 'Field operations: what the assembly buys',
  caption:
    'The C twin gives the same limbs, and serves the cores that have no UMAAL. The paper gives no cycles for a field operation, only that they are 18% faster than in earlier work.',
  timed: [ladder, portable],
  fill({ calls }) {
    function row(group: string, label: string, inAssembly: string, inC = inAssembly): Row {
      const cycles = cyclesOfEach(calls(ladder), inAssembly);
      const c = cyclesOfEach(calls(portable), inC);
      return { group, label, values: { cycles, c, speedUp: c / cycles } };
    }
    return {
      columns: [
        ...under('Modelled cycles', { ...CYCLES, title: 'Assembly' }, { ...CYCLES, key: 'c', title: 'C' }),
        { key: 'speedUp', title: 'Speed-up', unit: 'ratio' },
      ],
      rows: [
        ...Object.entries(FIELD_OPERATIONS).map(([name, label]) =>
          row('In the field', label, `m4_${name}`, `portable_${name}`),
        ),
        ...Object.entries(BUILT_ON_THEM).map(([name, label]) => row('Built on those', label, name)),
      ],
    };
  },
};

const OTHERS: [label: string, core: string, megahertz: number, cycles: number][] = [
  ['FourQ (Liu and others)', 'M4', 168, 511_000],
  ['Curve25519 (Fujii and others)', 'M4', 48, 907_000],
  ['P-256 (Lenngren)', 'M4', 64, 994_000],
  ['Curve448 (the paper)', 'M4', 168, 3_917_000],
  ['P-384 (Tschofenig and others)', 'M3', 100, 20_200_000],
  ['P-521 (Tschofenig and others)', 'M3', 100, 35_100_000],
  ['SIKEp434 (Anastasova and others)', 'M4', 24, 68_260_000],
];

const others: Figure = {
  name: 'other-curves',
  title: 'Other key agreements on small cores',
  caption: 'These figures are all the paper’s, which takes them from the works that it names.',
  timed: [],
  fill: () => ({
    columns: under(
      'Paper',
      { key: 'core', title: 'Core', unit: 'text', cited: true },
      { key: 'megahertz', title: 'MHz', unit: 'count', cited: true },
      { key: 'cycles', title: 'Cycles', unit: 'cycles', cited: true },
    ),
    rows: OTHERS.map(([label, core, megahertz, cycles]) => ({ label, values: { core, megahertz, cycles } })),
  }),
};

export const paper: Paper = {
  name: 'curve448',
  title: 'Curve448 on Cortex-M4',
  source:
    'Mojtaba Bisheh-Niasar, Mila Anastasova, Abubakr Abdulgadir, Hwajeong Seo and Reza Azarderakhsh, “Side-Channel Analysis and Countermeasure Design for Implementation of Curve448 on Cortex-M4”, HASP 2022 (the talk’s slides)',
  firstLesson: 12,
  exhibits: [multiplication, countermeasures, field, others],
};
