import fc from 'fast-check';
import { expect, it } from 'vitest';
import { UserError } from '../../../../common/errors.ts';
import { circuitsWithInputs } from '../../../testing/circuits.ts';
import { parseBristol } from './bristol.ts';
import { evaluate } from './circuit.ts';

/** Gives x > y, then x = y, for one bit each. */
const SAMPLE = `4 6
2 1 1
2 1 1

1 1 1 2 INV
2 1 0 1 3 XOR
2 1 0 2 4 AND
1 1 3 5 INV
`;

const withLine = (number, text) =>
  SAMPLE.split('\n')
    .with(number - 1, text)
    .join('\n');

it('reads gates, and takes the last wires as the outputs', () => {
  const circuit = parseBristol(SAMPLE);
  for (const x of [0n, 1n])
    for (const y of [0n, 1n]) expect(evaluate(circuit, [x, y])).toEqual([BigInt(x > y), BigInt(x === y)]);
});

it.each([
  ['CR LF', SAMPLE.replaceAll('\n', '\r\n')],
  ['CR', SAMPLE.replaceAll('\n', '\r')],
  ['blank lines', `\n \n${SAMPLE.replaceAll('\n', '\n\n\t\n')}`],
  ['no blank line, and no last line end', SAMPLE.replace('\n\n', '\n').trim()],
  ['tabs and more spaces', SAMPLE.replaceAll(' ', ' \t').replaceAll('\n', ' \n ')],
  ['small letters', SAMPLE.toLowerCase()],
])('reads the same circuit with %s', (_, text) => {
  expect(parseBristol(text)).toEqual(parseBristol(SAMPLE));
});

it('reads constants, copies and multiple ANDs', () => {
  const circuit = parseBristol('4 9\n2 2 2\n1 5\n4 2 0 1 2 3 4 5 MAND\n1 1 1 6 EQ\n1 1 0 7 EQ\n1 1 2 8 EQW');
  for (let x = 0n; x < 4n; x++)
    for (let y = 0n; y < 4n; y++)
      expect(evaluate(circuit, [x, y])).toEqual([(x & y) | 4n | ((y & 1n) << 4n)]);
});

it('reads random circuits whose gates are listed backwards', () => {
  fc.assert(
    fc.property(circuitsWithInputs, ({ circuit, values }) => {
      const { inputWidths, gates, outputs } = circuit;
      let wire = inputWidths.reduce((a, b) => a + b);
      const lines = [
        ...gates.map(({ kind, left, right }) =>
          kind === 'not'
            ? `1 1 ${left} ${wire++} INV`
            : `2 1 ${left} ${right} ${wire++} ${kind.toUpperCase()}`,
        ),
        ...outputs.flat().map((output) => `1 1 ${output} ${wire++} EQW`),
      ];
      const widths = [inputWidths, outputs.map(({ length }) => length)].map((each) =>
        [each.length, ...each].join(' '),
      );
      const text = [`${lines.length} ${wire}`, ...widths, ...lines.reverse()].join('\n');
      expect(evaluate(parseBristol(text), values)).toEqual(evaluate(circuit, values));
    }),
    { seed: 1, numRuns: 200 },
  );
});

it('follows a chain of 50,000 gates from its far end', () => {
  const lines = Array.from({ length: 50_000 }, (_, wire) => `1 1 ${wire} ${wire + 1} INV`).reverse();
  expect(evaluate(parseBristol(`50000 50001\n1 1\n1 1\n${lines.join('\n')}`), [1n])).toEqual([1n]);
});

it.each([
  ['', /^The file ends before it gives the number of gates/],
  ['4 6\n2 1 1', /^The file ends before it gives the outputs’ widths/],
  [withLine(1, '4'), /^Line 1: there should be two numbers/],
  [withLine(1, '4 -6'), /^Line 1: "-6" is not a count/],
  [withLine(1, '5 6'), /^Line 1: the count of gates is 5, but the file has 4\./],
  [withLine(1, '3 6'), /^Line 8: the header’s count of gates is 3, and here is one more/],
  [withLine(1, '4 1'), /^Line 1: the count of wires, 1, is too low/],
  [withLine(1, '4 5'), /^Line 8: there is no wire 5\./],
  [withLine(1, '4 7'), /^Line 3: .* no gate sets wire 6\. Check the count of wires, on line 1/],
  [withLine(1, '1000001 6'), /^Line 1: a circuit may have at most 1,000,000 gates/],
  [withLine(2, '3 1 1'), /^Line 2: the count of inputs is 3, and that of their widths 2/],
  [withLine(2, '2 1 0'), /^Line 2: a circuit needs inputs, each of one bit or more/],
  [withLine(2, '1 9999999999'), /^Line 2: a circuit may have at most 1,000,000 input bits/],
  [withLine(3, ''), /^Line 5: .* the older Bristol format/],
  [withLine(5, '1 1 4 2 INV'), /^Line 7: wire 2 depends on itself/],
  [withLine(5, '1 1 2 2 INV'), /^Line 5: wire 2 depends on itself/],
  [withLine(5, '1 1 2 2 EQ'), /^Line 5: EQ sets a wire to 0 or 1, not to 2/],
  [withLine(6, '2 1 0 1 3 NAND'), /^Line 6: "NAND" is not a gate/],
  [withLine(6, '2 1 0 1 3 NAND').replaceAll('\n', '\r\n'), /^Line 6: /],
  [withLine(6, '1 1 0 3 XOR'), /^Line 6: XOR should start with "2 1"/],
  [withLine(6, '3 1 0 1 2 3 MAND'), /^Line 6: MAND should start with "2n n"/],
  [withLine(6, '2 1 0 3 XOR'), /^Line 6: XOR needs 3 wires here, and has 2/],
  [withLine(6, '2 1 0 0 1 XOR'), /^Line 6: wire 1 is an input/],
  [withLine(6, '2 1 0 1 2 XOR'), /^Line 6: wire 2 is already set, on line 5/],
  ['1 4\n1 2\n1 1\n2 1 0 2 3 AND', /^Line 4: wire 2 is read, but no gate sets it/],
])('names mistake %#, with its line', (text, message) => {
  expect(() => parseBristol(text)).toThrow(UserError);
  expect(() => parseBristol(text)).toThrow(message);
});
