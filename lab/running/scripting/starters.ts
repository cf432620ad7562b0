// The script that stands in the editor until the user changes it. Each system's starter.ts has its own, by kind of device.
import { DEVICES } from '../../catalogue.ts';
import type { AnalysisRequest } from '../../core/setup.ts';

const STARTERS = new Map(
  Object.values(
    import.meta.glob<Record<string, string>>('../../systems/*/starter.ts', {
      eager: true,
      import: 'starters',
    }),
  ).flatMap((starters) => Object.entries(starters)),
);

const FIRST_LOOK = `// A first look at any device. Long traces and long calls are slow, so take few.
const most = Math.ceil(Math.min(4e6 / bench.samples, 4e8 / bench.cycles, 300));
const count = Math.min(bench.count, most);
const traces = await bench.read(count);
console.log(count, 'traces of', bench.samples, 'samples');
console.log('The first input is', hex(traces[0].input) || 'empty');

plot(mean(traces), { title: 'The mean trace', x: 'sample', y: 'power' });

// Where does the power follow the first byte of the input?
if (bench.inputSize > 0 && count >= 20) {
  const predictions = traces.map((trace) => weight(trace.input[0]));
  const curve = correlate(traces, predictions);
  plot(curve, { title: 'Input byte 0', x: 'sample', y: 'correlation' });
  console.log('It shows best at sample', peak(curve).position);
}

// Once you have the key: await bench.handIn(key);
`;

export const starterFor = (kind?: string): string => STARTERS.get(kind ?? '') ?? FIRST_LOOK;

/** Without a script of its own, a request has the starter of its first device. */
export function scriptOf({ script, devices: [entry] = [] }: AnalysisRequest): string {
  const device = entry?.firmware ? undefined : DEVICES.find(({ name }) => name === entry?.name);
  return script ?? starterFor(device?.kind);
}
