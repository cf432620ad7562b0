// The faults of a trace, and where they lead it astray, as flags on the screen.
import { formatEffect, formatFault, parseFault } from '../../emulator/faults/fault.ts';
import type { Fork } from '../../lab/scope/divergence.ts';
import type { Trace } from '../../lab/scope/scope.ts';

export interface Flag {
  position: number;
  label: string;
  /** Such as `skip@c:120`, where it landed. */
  fault?: string;
}

/** In order of time. */
export function flagsOf(trace: Trace | undefined, fork?: Fork | null): Flag[] {
  if (!trace) return [];
  const flags: Flag[] = trace.call.strikes.map(({ fault, cycle }) => ({
    position: cycle - trace.origin,
    label: formatEffect(fault),
    fault: formatFault(fault),
  }));
  if (fork) flags.push({ position: fork.cycle - trace.origin, label: fork.faulted ? 'paths part' : 'ends' });
  return flags.sort((a, b) => a.position - b.position);
}

/** Which of those aimed it is: an imprecise glitcher strikes only near its aim. */
export function indexOfFault(aimed: string[], landed: string): number {
  const struck = parseFault(landed);
  const distances = aimed
    .map(parseFault)
    .map((fault) =>
      formatEffect(fault) === formatEffect(struck) && fault.unit === struck.unit
        ? Math.abs(fault.at - struck.at)
        : Infinity,
    );
  const least = Math.min(...distances);
  return least < Infinity ? distances.indexOf(least) : -1;
}
