// A set-up's script as a program for Node. The script stands in it unchanged.
import type { Experiment } from '../../core/experiment.ts';
import type { Setup } from '../../core/setup.ts';
import { NAMES } from './runtime.ts';
import { scriptOf } from './starters.ts';

const IMPORTED = NAMES.filter((name) => name !== 'bench' && name !== 'console');

/** As `lab.capture` takes them. JSON leaves out those that are undefined. */
function optionsOf(experiment: Experiment): object {
  const { device, switches, cpu, model, noise, jitter, window, traces, seed, key, input, faults } =
    experiment;
  const { calls, stubs, memory, symbols, base } = device.own ?? {};
  return {
    traces,
    seed,
    switches: Object.keys(switches).length > 0 ? switches : undefined,
    cpu,
    model: model.name,
    noise,
    jitter: jitter === model.jitter ? undefined : jitter,
    window: window ?? undefined,
    key: key ?? undefined,
    input: input ?? undefined,
    fault: faults.length > 0 ? faults : undefined,
    faultJitter: experiment.faultJitter || undefined,
    faultSuccess: experiment.faultSuccess < 1 ? experiment.faultSuccess : undefined,
    calls,
    stubs,
    regions: memory,
    symbols,
    base,
  };
}

export function nodeProgramFor(setup: Setup, experiments: Experiment[]): string {
  const steps = setup.prepare?.map((step) => JSON.stringify(step)).join(', ');
  const runs = experiments.map((experiment) => {
    const { name, own } = experiment.device;
    const device = JSON.stringify(own ? `./${own.name ?? name}` : name);
    const capture = `await lab.capture(${device}, ${JSON.stringify(optionsOf(experiment))})`;
    return `  await attackOn(${device}, ${steps ? `await (${capture}).prepare(${steps})` : capture});`;
  });
  return `import { openLab, ${IMPORTED.join(', ')} } from 'leaklab';

async function attack(bench) {
${scriptOf(setup).trimEnd()}
}

async function attackOn(device, bench) {
  await attack(bench);
  console.log(device, bench.confirmedKey ? 'is broken: its key is ' + bench.confirmedKey : 'is not broken');
}

const lab = openLab();
try {
${runs.join('\n')}
} finally {
  lab.close();
}
`;
}
