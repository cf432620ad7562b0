// The lines of a Bristol Fashion file, each checked by itself and against the header.
import { itemAt, sumOf } from '../../../../common/arrays.ts';
import { UserError } from '../../../../common/errors.ts';
import { formatCount } from '../../../../common/format.ts';

/** A circuit may have so many gates, and as many input bits and output bits. */
export const MOST_GATES = 1_000_000;

export interface Header {
  gateCount: number;
  wireCount: number;
  inputWidths: number[];
  outputWidths: number[];
  /** Where the counts, and the outputs, are given. */
  lines: { counts: number; outputs: number };
}

/** What drives one wire. A MAND is several of these. */
export interface Driver {
  line: number;
  kind: 'XOR' | 'AND' | 'INV' | 'EQW' | 'ZERO' | 'ONE';
  operands: number[];
}

export interface Netlist extends Header {
  /** By the wire that each drives, in the file's order. */
  drivers: Map<number, Driver>;
}

interface Line {
  number: number;
  words: string[];
}

const OPERANDS = new Map([
  ['XOR', 2],
  ['AND', 2],
  ['INV', 1],
  ['EQ', 1],
  ['EQW', 1],
  ['MAND', 2],
]);

const CONSTANTS = ['ZERO', 'ONE'] as const;

export const mistake = (line: number, message: string): UserError =>
  new UserError(`Line ${formatCount(line)}: ${message}`);

const quoted = (word: string): string => `"${word.length > 20 ? `${word.slice(0, 20)}…` : word}"`;
const tooMany = (what: string): string => `a circuit may have at most ${formatCount(MOST_GATES)} ${what}.`;

/** Lazily, so that a header can be refused before the rest is read. */
function* linesOf(text: string): Generator<Line, undefined> {
  let number = 0;
  for (const [, content = ''] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    const words = content.match(/\S+/g);
    if (words) yield { number, words };
  }
}

function numbersOf({ number, words }: Line): number[] {
  const odd = words.find((word) => !/^\d{1,15}$/.test(word));
  if (odd !== undefined) throw mistake(number, `${quoted(odd)} is not a count or a wire’s number.`);
  return words.map(Number);
}

function readWidths(line: Line, what: 'input' | 'output'): number[] {
  if (OPERANDS.has(line.words.at(-1) ?? ''))
    throw mistake(
      line.number,
      `a gate stands where the ${what}s’ widths should. Bristol Fashion has three header lines; the older Bristol format has two.`,
    );
  const [count = 0, ...widths] = numbersOf(line);
  if (count !== widths.length)
    throw mistake(
      line.number,
      `the count of ${what}s is ${formatCount(count)}, and that of their widths ${widths.length}. This line should be like "2 64 64".`,
    );
  if (count === 0 || widths.includes(0))
    throw mistake(line.number, `a circuit needs ${what}s, each of one bit or more.`);
  if (sumOf(widths) > MOST_GATES) throw mistake(line.number, tooMany(`${what} bits`));
  return widths;
}

function readHeader(lines: Iterator<Line, undefined>): Header {
  function next(what: string): Line {
    const { value } = lines.next();
    if (!value) throw new UserError(`The file ends before it gives ${what}.`);
    return value;
  }
  const first = next('the number of gates and of wires');
  const [gateCount = 0, wireCount, ...more] = numbersOf(first);
  if (wireCount === undefined || more.length > 0)
    throw mistake(first.number, 'there should be two numbers: of gates, and of wires.');
  if (gateCount > MOST_GATES)
    throw mistake(first.number, tooMany(`gates, and this has ${formatCount(gateCount)}`));
  const inputs = next('the inputs’ widths');
  const outputs = next('the outputs’ widths');
  // The outputs come first, as that is where a file in the older format shows.
  const outputWidths = readWidths(outputs, 'output');
  const inputWidths = readWidths(inputs, 'input');
  if (Math.max(sumOf(inputWidths), sumOf(outputWidths)) > wireCount)
    throw mistake(
      first.number,
      `the count of wires, ${formatCount(wireCount)}, is too low for the inputs and outputs.`,
    );
  return {
    gateCount,
    wireCount,
    inputWidths,
    outputWidths,
    lines: { counts: first.number, outputs: outputs.number },
  };
}

function readGate({ number: line, words }: Line, wireCount: number): [number, Driver][] {
  const word = words.at(-1) ?? '';
  const name = word.toUpperCase();
  const arity = OPERANDS.get(name);
  if (arity === undefined)
    throw mistake(
      line,
      `${quoted(word)} is not a gate. A line ends in one of ${[...OPERANDS.keys()].join(', ')}.`,
    );
  const [ins, outs = 0, ...wires] = numbersOf({ number: line, words: words.slice(0, -1) });
  if (ins !== arity * outs || (name === 'MAND' ? outs === 0 : outs !== 1))
    throw mistake(
      line,
      `${name} should start with "${name === 'MAND' ? '2n n' : `${arity} 1`}", its numbers of inputs and outputs.`,
    );
  if (wires.length !== ins + outs)
    throw mistake(
      line,
      `${name} needs ${formatCount(ins + outs)} wires here, and has ${formatCount(wires.length)}.`,
    );
  const constant = name === 'EQ' ? wires.shift() : undefined;
  if (constant !== undefined && constant > 1)
    throw mistake(line, `EQ sets a wire to 0 or 1, not to ${constant}.`);
  const stray = wires.find((wire) => wire >= wireCount);
  if (stray !== undefined)
    throw mistake(line, `there is no wire ${stray}. The header’s count makes ${wireCount - 1} the last.`);

  const kind =
    constant === undefined ? (name.replace('MAND', 'AND') as Driver['kind']) : itemAt(CONSTANTS, constant);
  const results = wires.splice(-outs);
  // A MAND lists all its left operands, then all the right ones.
  return results.map((wire, index) => [
    wire,
    { line, kind, operands: [wires[index], wires[outs + index]].filter((operand) => operand !== undefined) },
  ]);
}

export function readNetlist(text: string): Netlist {
  const lines = linesOf(text);
  const header = readHeader(lines);
  const inputCount = sumOf(header.inputWidths);
  const drivers = new Map<number, Driver>();
  let gateCount = 0;
  for (const line of lines) {
    gateCount++;
    if (gateCount > header.gateCount)
      throw mistake(
        line.number,
        `the header’s count of gates is ${formatCount(header.gateCount)}, and here is one more.`,
      );
    for (const [wire, driver] of readGate(line, header.wireCount)) {
      if (wire < inputCount) throw mistake(line.number, `wire ${wire} is an input, so no gate may set it.`);
      const earlier = drivers.get(wire);
      if (earlier)
        throw mistake(line.number, `wire ${wire} is already set, on line ${formatCount(earlier.line)}.`);
      drivers.set(wire, driver);
      if (drivers.size > MOST_GATES)
        throw mistake(line.number, tooMany('gates, counting each AND of a MAND'));
    }
  }
  if (gateCount < header.gateCount)
    throw mistake(
      header.lines.counts,
      `the count of gates is ${formatCount(header.gateCount)}, but the file has ${formatCount(gateCount)}.`,
    );
  return { ...header, drivers };
}
