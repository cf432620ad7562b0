// What the editor says of each name that a script can use.
import type { Bench } from '../../lab/running/scripting/api.ts';
import type { NAMES } from '../../lab/running/scripting/runtime.ts';

/** How it is written, and what it gives. */
export type Help = [usage: string, meaning: string];

export const BENCH_HELP: Record<keyof Bench, Help> = {
  read: ['await bench.read(count)', 'a list of traces; without a count, all'],
  call: ['await bench.call(input)', 'a trace of your own input, with its cycles'],
  glitch: ["await bench.glitch(input, 'skip@c:120')", 'the output and cycles of a faulted call'],
  handIn: ['await bench.handIn(key)', 'hands in a list of bytes; true if it is confirmed'],
  prepare: ["await bench.prepare('align')", 'a bench with the same traces, prepared'],
  attack: ["await bench.attack('cpa')", 'runs one of our attacks'],
  batches: ['for await (const batch of bench.batches())', 'all the traces, a megabyte at a time'],
  count: ['bench.count', 'how many traces there are, and how many calls you may make'],
  samples: ['bench.samples', 'how many samples a trace has'],
  cycles: ['bench.cycles', 'how long a call takes'],
  inputSize: ['bench.inputSize', 'the bytes of an input'],
  outputSize: ['bench.outputSize', 'the bytes of an output'],
  scale: ['bench.scale', 'the units of a batch to a leaked bit'],
};

export const TOOL_HELP: Record<Exclude<(typeof NAMES)[number], 'bench'>, Help> = {
  console: ['console.log(a, b)', 'prints a line'],
  plot: ["plot(list, { title: '…', x: '…', y: '…' })", 'draws a list of numbers, or a trace'],
  mean: ['mean(list)', 'the mean of numbers; or of traces, at each sample'],
  difference: ['difference(pile, other)', 'one pile of traces’ mean less the other’s'],
  tTest: ['tTest(pile, other)', 'Welch’s t at each sample'],
  correlate: ['correlate(traces, predictions)', 'the correlation at each sample'],
  cpa: ['cpa(traces, (input, guess) => …)', 'for each key byte: guess, score, position and scores'],
  peak: ['peak(list)', 'the position and height of the value furthest from 0'],
  smooth: ['smooth(trace, width)', 'a moving average'],
  sbox: ['sbox(x)', 'the AES S-box'],
  invSbox: ['invSbox(x)', 'its inverse'],
  weight: ['weight(x)', 'how many bits are 1'],
  distance: ['distance(a, b)', 'how many bits differ'],
  bit: ['bit(x, n)', 'bit n, from 0 at the right'],
  hex: ['hex(bytes)', 'bytes as text in hex'],
};

export const TRACE_HELP: Record<string, Help> = {
  samples: ['trace.samples', 'its power in each cycle'],
  input: ['trace.input', 'the bytes that went in'],
  output: ['trace.output', 'the bytes that came out'],
  cycles: ['trace.cycles', 'of a call: how long it took'],
};

/** What a student who knows C looks for in a list, and in a result. */
export const OTHER_MEMBER_HELP: Record<string, Help> = {
  guess: ['byte.guess', 'of cpa: the best guess'],
  score: ['byte.score', 'of cpa: that guess’s correlation'],
  scores: ['byte.scores', 'of cpa: the score of each guess'],
  position: ['peak(list).position', 'where the peak is'],
  height: ['peak(list).height', 'its size'],
  length: ['list.length', 'how many items it has'],
  push: ['list.push(item)', 'adds an item at the end'],
  slice: ['list.slice(from, to)', 'a copy of a part'],
  map: ['list.map((item) => …)', 'a new list, with a value for each item'],
  filter: ['list.filter((item) => …)', 'the items for which this is true'],
};
