import { formatCount, listOf } from '../../common/format.ts';
import { coreName } from '../../emulator/machine.ts';
import { fileNameOf } from '../../lab/core/code.ts';
import type { Setup } from '../../lab/core/setup.ts';

const MOST_CHARACTERS = 60;

function shortened(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > MOST_CHARACTERS ? `${line.slice(0, MOST_CHARACTERS)}…` : line;
}

/** What tells one run from another of the same analysis on the same devices. */
export function describeSetup(setup: Setup): string {
  const { options, cpu, model, noise, jitter, window, traces, seed, key, input, prediction } = setup;
  const parts = [
    ...setup.devices.flatMap(({ firmware }) =>
      firmware
        ? [
            `build ${firmware.hash?.slice(0, 8)}`,
            ...firmware.calls.map(shortened),
            firmware.cpu && coreName(firmware.cpu),
          ]
        : [],
    ),
    ...setup.devices.map(
      ({ code }) => code && `${listOf(Object.keys(code.files).map(fileNameOf))} at -O${code.level}`,
    ),
    ...Object.entries(options).map(([name, value]) => `${name} ${value}`),
    prediction !== null && `predicting ${shortened(prediction)}`,
    setup.analysis === 'script' && setup.script && `running ${shortened(setup.script)}`,
    cpu && coreName(cpu),
    `${model} model`,
    `noise ${noise}`,
    jitter !== null && `jitter ${jitter}`,
    window && `window ${window}`,
    traces !== null && `${formatCount(traces)} traces`,
    ...(setup.prepare ?? []),
    ...(setup.faults ?? []),
    setup.faultJitter && `timing error ±${setup.faultJitter}`,
    setup.faultSuccess !== undefined && `${setup.faultSuccess} of faults land`,
    key && `key ${shortened(key)}`,
    input && `input ${shortened(input)}`,
    `seed ${seed}`,
  ];
  return parts.filter(Boolean).join(', ');
}
