// What the core has found, as places in the source.
import type { Disassembler, InstructionAt } from '../../../emulator/debugging/disassembler.ts';
import type { Program } from '../../../emulator/firmware/program.ts';
import { type Reached, type Sink, SINKS } from '../../../emulator/taint/findings.ts';
import { type Secret, SECRETS } from '../../../emulator/taint/secrets.ts';
import { isConditionalReturn, type Place } from '../../scope/track.ts';
import type { Location, Locations } from '../taint/locations.ts';

export interface Finding extends Place {
  kind: Sink;
  dependsOn: Secret[];
  /** Where it was called from, if it lies in a library. */
  caller: Place | null;
  /** How one of the secrets got there: the lines that handed it on, in order. Null stands for some that are left out. */
  way: { from: Secret; through: (Location | null)[] };
  /** The secret that two calls differed in, which really differed here. Null if no such two were met. */
  witness: Secret | null;
}

/** One step for each line, or for each function where there are no lines. */
function stepsOf(way: Reached['way'], locations: Locations): (Location | null)[] {
  const steps = new Map<string | null, Location | null>();
  for (const address of way) {
    const location = address === null ? null : locations.at(address);
    const name =
      location && (location.file === null ? `${location.function}` : `${location.file}:${location.line}`);
    if (!steps.has(name)) steps.set(name, location);
  }
  return [...steps.values()];
}

export class FindingNamer {
  constructor(
    private readonly program: Program,
    private readonly locations: Locations,
    private readonly disassemble: Disassembler,
  ) {}

  private placeOf(at: InstructionAt): Place {
    const { machine, firmware } = this.program;
    return { ...this.locations.at(at.address), instruction: this.disassemble(machine, firmware, at) };
  }

  private findingOf(reached: Reached): Finding {
    const { locations } = this;
    const { address, sink, secrets, source, callers, way } = reached;
    const place = this.placeOf(reached);
    const decided = way.findLast((step) => step !== address) ?? address;
    const { file, line } = locations.at(isConditionalReturn(place.instruction) ? decided : address);
    const call = locations.isInLibrary(address)
      ? callers.find((caller) => !locations.isInLibrary(caller))
      : undefined;
    return {
      ...place,
      file,
      line,
      kind: sink,
      dependsOn: secrets,
      caller: call === undefined ? null : this.placeOf({ address: call, itState: 0 }),
      way: { from: source, through: stepsOf(way, locations) },
      witness: null,
    };
  }

  /** One for each instruction; and in a library, for each place that called it. Branches come first. */
  name(all: Reached[]): Finding[] {
    const findings = new Map<string, Finding>();
    for (const reached of all.toSorted((a, b) => SINKS.indexOf(a.sink) - SINKS.indexOf(b.sink))) {
      const finding = this.findingOf(reached);
      const name = `${finding.address} ${finding.caller?.address}`;
      const first = findings.get(name) ?? finding;
      const dependsOn = SECRETS.filter((secret) => [...first.dependsOn, ...reached.secrets].includes(secret));
      findings.set(name, { ...first, dependsOn });
    }
    return [...findings.values()].sort(
      (a, b) => SINKS.indexOf(a.kind) - SINKS.indexOf(b.kind) || a.address - b.address,
    );
  }
}
