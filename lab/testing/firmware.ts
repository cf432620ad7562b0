import { defineExperiment } from '../core/experiment.ts';
import { firmwareDevice } from '../core/firmware.ts';

/** An experiment on this file, with one call or several. */
export function onFirmware(file, calls, { stubs, memory, symbols, base, ...settings } = {}) {
  const device = firmwareDevice({ file, calls: [calls].flat(), stubs, memory, symbols, base });
  return defineExperiment({ device, ...settings });
}
