import type { Command } from 'commander';
import { countOf } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import { ROLES, shapeOf } from '../../lab/traces/tables/table.ts';
import { limitsOf, type TraceSet } from '../../lab/traces/trace-set.ts';
import { withJob } from '../../lab/workers/pool.ts';
import {
  addFileOptions,
  adviceOn,
  arrangeAsTold,
  type FileOptions,
  openFiles,
} from '../support/file-subject.ts';
import { report, table } from '../support/report.ts';

const SAMPLES_SHOWN = 8;

async function firstRowOf({
  roles,
}: TraceSet): Promise<{ samples: number[]; input: string; output: string }> {
  const first = { from: 0, to: 1 };
  const hexOf = async (role: 'inputs' | 'outputs'): Promise<string> =>
    toHex(new Uint8Array((await roles[role]?.read(first)) ?? []));
  const samples = [...(await roles.traces.read(first)).subarray(0, SAMPLES_SHOWN)];
  return { samples, input: await hexOf('inputs'), output: await hexOf('outputs') };
}

function inspect(files: string[], options: FileOptions & { json?: boolean }): Promise<void> {
  return withJob(1, async (job) => {
    const contents = await openFiles(job, files, options);
    const set = await arrangeAsTold(contents, options);
    const { roles, notes } = set;
    const first = await firstRowOf(set);
    const used = ROLES.flatMap((role) => (roles[role] ? [[role, roles[role]] as const] : []));
    const tables = contents.tables.map(({ name, count, width, element, refusal }) => ({
      name,
      rows: count,
      columns: width,
      type: element.name,
      problem: refusal?.message,
    }));
    report(
      options.json,
      {
        format: contents.format,
        traces: roles.traces.count,
        samples: roles.traces.width,
        first,
        tables,
        notes,
        roles: Object.fromEntries(used.map(([role, { name }]) => [role, name])),
      },
      `${contents.format}: ${countOf(roles.traces.count, 'trace')} of ${countOf(roles.traces.width, 'sample')}.`,
      table([
        ['role', 'table', 'shape', 'type'],
        ...used.map(([role, each]) => [role, each.name, shapeOf(each), each.element.name]),
      ]),
      table([
        [
          'first trace',
          first.samples.map((value) => Number(value.toPrecision(6))).join(' ') +
            (roles.traces.width > SAMPLES_SHOWN ? ' …' : ''),
        ],
        ...Object.entries({ 'its input': first.input, 'its output': first.output }).filter(([, hex]) => hex),
      ]),
      [...notes, ...tables.flatMap(({ problem }) => problem ?? []), ...limitsOf(set)].join('\n'),
      adviceOn(set),
    );
  });
}

export function addInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description('say what trace files hold, and how they are understood')
    .argument('<file...>', 'one set, or traces, inputs and outputs')
    .option('--json', 'print the result as JSON');
  addFileOptions(command, false).action(inspect);
}
