import { Instance } from '../../wasm/instance.ts';
import { experimentOn } from '../catalogue.ts';
import { callsOf } from '../core/experiment.ts';
import { loadModule } from '../platform/binaries.ts';
import { Draws } from '../victim/draws.ts';

/** Makes an experiment's first call in the build of its device's C for the host. */
export async function callOnHost(settings) {
  const experiment = experimentOn(settings);
  const { build, openSender } = experiment.device;
  const instance = new Instance(await loadModule(`${build(experiment.switches)}/core`));
  const draws = new Draws(experiment, await openSender?.());
  const { input, random } = draws.forCall(0);
  const unused = { key: [...draws.key], once: [...draws.once], input: [...input], random: [...random] };

  const calls = callsOf(experiment);
  const idOf = (argument) => (argument.kind === 'buf' ? argument.name : argument);
  const buffers = new Map();
  for (const argument of calls.flatMap(({ args }) => args)) {
    const { kind, size, bytes } = argument;
    if (size) buffers.set(idOf(argument), bytes ?? new Uint8Array(unused[kind]?.splice(0, size) ?? size));
  }
  const output = [];
  instance.with([...buffers.values()], [], (...pointers) => {
    const places = new Map([...buffers.keys()].map((id, index) => [id, pointers[index]]));
    for (const { name, args } of calls)
      instance.exports[name](...args.map((argument) => places.get(idOf(argument)) ?? Number(argument.value)));
    for (const [{ kind, size }, at] of places)
      if (kind === 'out') output.push(...new Uint8Array(instance.exports.memory.buffer, at, size));
  });
  return { key: draws.key, input, output: Uint8Array.from(output) };
}
