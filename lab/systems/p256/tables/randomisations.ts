// The randomisations that the paper recalls in its section 4.1.
import {
  CYCLES,
  type Figure,
  OVERHEAD,
  overhead,
  type Row,
  type Run,
  under,
  withSwitches,
} from '../../../evaluation/costs/paper.ts';
import { p256, type System, SYSTEM_NAMES, SYSTEMS } from './p256.ts';
import { sizeColumns } from './sizes.ts';

const CHOICES: { label: string; switches: Run['switches']; note?: string }[] = [
  { label: 'Uniform', switches: {} },
  { label: 'Random coordinates', switches: { randomizePoint: 'true' } },
  {
    label: 'Scalar blinding',
    switches: { blindScalar: 'true' },
    note: 'The scalar is longer, and its weight changes from call to call. So its time moves by a few points with the seed. Room for it is kept in every variant.',
  },
  {
    label: 'Point blinding',
    switches: { blindPoint: 'true' },
    note: 'Nothing lasts from one call to the next, so each call makes a fresh pair R and [k]R from the stored one, with a short random multiplier.',
  },
];

const runOf = (system: System, switches: Run['switches']): Run =>
  withSwitches(p256(system).uniform, switches);
const RUNS = SYSTEMS.flatMap((system) => CHOICES.map(({ switches }) => runOf(system, switches)));

export const randomisations: Figure = {
  name: 'p256-randomisations',
  title: 'P-256: the three randomisations',
  caption:
    'The paper says that these can go on top of its protections, and gives no cost. Each is added to the uniform loop.',
  timed: RUNS,
  sized: RUNS,
  fill: ({ calls, sizes }) => ({
    columns: [
      ...under('Time', CYCLES, OVERHEAD),
      ...under('Code', ...sizeColumns('code')),
      ...under('RAM', ...sizeColumns('ram')),
    ],
    rows: SYSTEMS.flatMap((system) =>
      CHOICES.map(({ label, switches, note }, index): Row => {
        const run = runOf(system, switches);
        const base = p256(system).uniform;
        const { cycles } = calls(run);
        const { code, ram } = sizes(run);
        const overheads = {
          overhead: overhead(cycles, calls(base).cycles),
          codeOverhead: overhead(code, sizes(base).code),
          ramOverhead: overhead(ram, sizes(base).ram),
        };
        const values = { cycles, code, ram, ...(index > 0 && overheads) };
        return { group: SYSTEM_NAMES[system], label, run, values, note };
      }),
    ),
  }),
};
