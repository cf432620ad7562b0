// Every single skip in a window: by the command, and on one thread with snapshots and without.
import { execFileSync } from 'node:child_process';
import { formatCount } from '../common/format.ts';
import { numbersIn } from '../common/range.ts';
import { parseFault } from '../emulator/faults/fault.ts';
import { runCall } from '../emulator/tracing/recorder.ts';
import { experimentOn } from '../lab/catalogue.ts';
import { finish } from '../lab/testing/finish.ts';
import { Injector } from '../lab/victim/injector.ts';
import type { Ending } from '../lab/victim/results.ts';
import { Rig } from '../lab/victim/rig.ts';
import { survey } from '../lab/victim/survey.ts';
import { median, type Row } from './measure.ts';

/** A short call, all of it; and a long one, near its end. */
const TARGETS = [
  { device: 'aes/plain', window: null },
  { device: 'p256/uniform', window: 'field_to_bytes' },
];

function secondsOf(work: () => unknown): Promise<number> {
  return median(() => {
    const start = performance.now();
    work();
    return (performance.now() - start) / 1000;
  });
}

function fromSnapshots(rig: Rig, faults: string[]): Ending[] {
  const orders = faults.map((fault, shot) => ({ call: 0, shot, faults: [fault] }));
  return finish(new Injector(rig).fireAll(orders));
}

function fromTheStart(rig: Rig, faults: string[], limit: number): Ending[] {
  const draw = rig.draws.forCall(0);
  return faults.map((fault, shot) => {
    finish(rig.begin(draw));
    rig.arm([parseFault(fault)], shot);
    return rig.conclude(finish(runCall(rig.program, limit)));
  });
}

const summaryOf = (endings: Ending[]): string => endings.map(({ output, cycles }) => [output, cycles]).join();

async function benchTarget({ device, window }: (typeof TARGETS)[number]): Promise<Row> {
  const line = ['sweep', device, ...(window ? ['--window', window] : [])];
  const command = await secondsOf(() =>
    execFileSync(process.execPath, ['dist/node/leaklab.js', ...line, '--workers', '2'], { stdio: 'pipe' }),
  );

  const rig = await Rig.open(experimentOn({ device, window }));
  const { clean, instructions } = finish(survey(rig));
  const faults = numbersIn(instructions).map((instruction) => `skip@i:${instruction}`);
  // Untimed, so that neither pays for compiling the firmware and its faulted paths.
  let resumed = fromSnapshots(rig, faults);
  let replayed: Ending[] = [];
  const resuming = await secondsOf(() => (resumed = fromSnapshots(rig, faults)));
  const replaying = await secondsOf(() => (replayed = fromTheStart(rig, faults, rig.limitAfter(clean))));
  if (summaryOf(resumed) !== summaryOf(replayed))
    throw new Error(`Snapshots change the results of ${device}.`);

  return {
    command: `\`${line.join(' ')}\``,
    tries: formatCount(faults.length),
    'whole command': command.toFixed(2),
    'from snapshots': resuming.toFixed(2),
    'from the start': replaying.toFixed(2),
    ratio: `${(replaying / resuming).toFixed(1)}x`,
  };
}

export async function benchSweep(): Promise<Row[]> {
  const rows = [];
  for (const target of TARGETS) rows.push(await benchTarget(target));
  return rows;
}
