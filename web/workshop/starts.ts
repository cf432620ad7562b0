// The set-ups that work in the workshop begins with, and the changes to their code.
import { UserError } from '../../common/errors.ts';
import { ATTACKS } from '../../lab/catalogue.ts';
import { type Analysis, isAttack } from '../../lab/core/analysis.ts';
import type { Code } from '../../lab/core/code.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import { type CodeEntry, DEFAULT_SETUP, type DeviceEntry, isOwn, type Setup } from '../../lab/core/setup.ts';
import { ANALYSES, findAnalysis } from '../../lab/running/analyses.ts';
import { experimentsOf } from '../../lab/running/setups.ts';
import { builtSourcesOf, lineUnderAttack } from '../../lab/running/workshop/start.ts';
import { suitsAll, withAnalysis } from '../setup/changes.ts';

const TESTS = ['constant-time', 'tvla', 'sweep', 'cycles'];

const EXAMPLE = `/* Your own C. The lab calls it as the field "Calls" above says:
 * key:4 is four secret bytes, input:4 is four that the attacker knows,
 * and out:4 is room for the result. random:N gives fresh masks. */
#include <stdint.h>

#include "firmware.h"

/* base^exponent modulo 2^32, by square and multiply. Run finds its leak. */
ENTRY void power(const uint32_t *exponent, const uint32_t *base, uint32_t *result) {
    uint32_t value = 1;
    for (int bit = 31; bit >= 0; bit--) {
        value *= value;
        if ((*exponent >> bit) & 1) value *= *base;
    }
    *result = value;
}
`;

export const OWN_FILE: Setup = {
  ...DEFAULT_SETUP,
  analysis: 'constant-time',
  devices: [
    {
      name: 'mine.c',
      switches: {},
      code: { files: { 'mine.c': EXAMPLE }, level: '2', calls: ['power(key:4, input:4, out:4)'] },
    },
  ],
};

export const entryOf = ({ devices }: Setup): CodeEntry => devices.at(-1) as CodeEntry;

export function withEntry(setup: Setup, changes: Partial<DeviceEntry>): Setup {
  return { ...setup, devices: setup.devices.with(-1, { ...entryOf(setup), ...changes }) };
}

export const withCode = (setup: Setup, changes: Partial<Code>): Setup =>
  withEntry(setup, { code: { ...entryOf(setup).code, ...changes } });

/** The attacks and tests that give a verdict on the set-up's devices, and the count of cycles. */
export function checksFor(setup: Setup): Analysis[] {
  return [...TESTS.map(findAnalysis), ...ANALYSES.filter(isAttack)].filter((each) => suitsAll(each, setup));
}

/** The set-up with an attack that breaks its device; or else with the usual one, or a test. */
function withUsualCheck(setup: Setup): Setup {
  const { name } = entryOf(setup);
  const offered = checksFor(setup);
  const attacks = isOwn(entryOf(setup)) ? [] : ATTACKS.filter((attack) => offered.includes(attack));
  const breaking = attacks.filter(({ breaks }) => breaks.device === name && !breaks.switches);
  const [first] = [
    ...breaking.filter(({ isUsual }) => isUsual),
    ...breaking.filter(({ name: attack }) => attack === 'timing'),
    ...attacks.filter(({ isUsual }) => isUsual),
    ...breaking,
    ...offered,
  ];
  return withAnalysis(setup, (first as Analysis).name);
}

export const setupOn = (name: string): Setup =>
  withUsualCheck({ ...DEFAULT_SETUP, devices: [{ name, switches: {} }] });

export interface Start {
  setup: Setup;
  /** Where to open it, if not at its first file. */
  path?: string;
  line?: number;
}

/** From any set-up whose last device is C or one of ours. `path` is the file that was asked for, if any. */
export async function startFrom(given: Setup, path?: string): Promise<Start> {
  const entry = given.devices.at(-1) as DeviceEntry;
  if (given.devices.some(({ firmware }) => firmware))
    throw new UserError(
      'This link is of a firmware file, which has no C to edit. Open it in the playground.',
    );
  const plain = { ...given, prediction: null, script: undefined };
  const setup = checksFor(plain).some(({ name }) => name === given.analysis) ? plain : withUsualCheck(plain);
  if (entry.code && Object.keys(entry.code.files).length > 0) return { setup, path };

  const asBuilt = { name: entry.name, switches: entry.switches };
  const [experiment] = experimentsOf({ ...setup, devices: [asBuilt] }) as [Experiment];
  const built = await builtSourcesOf(experiment);
  const attacked = await lineUnderAttack(experiment, setup.analysis);
  const file = path?.endsWith('.c') && Object.hasOwn(built, path) ? path : attacked.file;
  const code = { files: { [file]: built[file] ?? '' }, level: '2' as const };
  return {
    setup: withEntry(setup, { code }),
    path: path ?? file,
    line: file === attacked.file ? attacked.line : undefined,
  };
}
