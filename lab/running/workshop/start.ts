// Where work on one of our devices begins: its source, and the function that is under attack.
import { functionAddress } from '../../../emulator/firmware/symbols.ts';
import type { SourceLine } from '../../../emulator/firmware/dwarf.ts';
import { LineTable } from '../../../emulator/firmware/lines.ts';
import { functionsIn, parseWindow } from '../../../emulator/tracing/window.ts';
import { callsOf, type Experiment } from '../../core/experiment.ts';
import type { CurveDevice } from '../../systems/curves/curve.ts';
import { firmwareOf } from '../../victim/images.ts';

/** The .c, .h and .S files that one of our devices was built from, by their paths. Other code has none. */
export async function builtSourcesOf({
  device,
  switches,
}: Pick<Experiment, 'device' | 'switches'>): Promise<Record<string, string>> {
  const build = device.build?.(switches);
  return build ? (await import('../../compiling/compile.ts')).sourcesOfBuild(build) : {};
}

/** The first line of the function that the analysis looks at; or, where that is no C or there is none, of what the device protects. */
export async function lineUnderAttack(experiment: Experiment, analysis: string): Promise<SourceLine> {
  const { device, switches } = experiment;
  const firmware = await firmwareOf(experiment);
  const lines = new LineTable(firmware);
  const window = experiment.window === null ? undefined : parseWindow(experiment.window);
  const names = [
    analysis === 'swap' ? (device as CurveDevice).curve.swap?.(switches) : undefined,
    window && 'function' in window ? functionsIn(window).at(-1) : undefined,
    device.windows?.(switches).core,
    callsOf(experiment).at(-1)?.name,
  ];
  const known = new Set(firmware.symbols.map(({ name }) => name));
  const places = names.map((name) =>
    name && known.has(name) ? lines.lineAt(functionAddress(firmware, name)) : undefined,
  );
  const place = places.find((each) => each?.file.endsWith('.c'));
  if (!place) throw new Error(`${device.name} has no function in C.`);
  return place;
}
