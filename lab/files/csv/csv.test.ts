import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openSet, rowsOf, sourceOf } from '../../testing/arrays.ts';
import { openContents } from '../contents.ts';
import { benchOver } from '../file-bench.ts';
import { arrange } from '../trace-set.ts';

const scatter = (row, column) => (row * 7919 + column * column * 104_729 + row * row * column * 31) % 1999;
const grid = (rows, columns, valueOf) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => valueOf(row, column)),
  );
const SAMPLES = grid(12, 9, (row, column) => (scatter(row, column) - 1000) / 400);
const INPUTS = grid(12, 16, (row, column) => scatter(row + 3, column + 1) % 256);
const COLUMNS = grid(9, 12, (row, column) => SAMPLES[column][row]);

const text = (rows, separator = ',') => rows.map((row) => row.join(separator)).join('\n') + '\n';
const hex = (bytes, between = '') => bytes.map((byte) => byte.toString(16).padStart(2, '0')).join(between);
const withCommas = (rows) => rows.map((row) => row.map((cell) => String(cell).replace('.', ',')));
const names = (prefix, length) => Array.from({ length }, (_, at) => `${prefix}${at}`);
const sourcesOf = (files) =>
  Object.entries(files).map(([name, contents]) => sourceOf(name, Buffer.from(contents)));
const read = async (files, choices) => rowsOf(benchOver(await openSet(sourcesOf(files), choices)));

describe('a trace in each row', () => {
  it.each([
    ['semicolons and decimal commas', text(withCommas(SAMPLES), ';')],
    ['quoted decimal commas', text(withCommas(SAMPLES).map((row) => row.map((cell) => `"${cell}"`)))],
    ['spaces and decimal commas', text(withCommas(SAMPLES), '   ')],
    [
      'exponents, as NumPy writes them',
      `# made by savetxt\n${text(
        SAMPLES.map((row) => row.map((cell) => cell.toExponential(18))),
        ' ',
      )}`,
    ],
    ['pandas’ header and index', text([['', ...names('', 9)], ...SAMPLES.map((row, at) => [at, ...row])])],
    ['pandas’ header alone', text([names('', 9), ...SAMPLES])],
    ['Excel’s hint, and a footer', `sep=;\n${text(SAMPLES, ';')}\nEnd of data\n`],
    [
      'a title with numbers, and a stray quote',
      `Run 3, 12" probe, 2024\n\n${text([names('s', 9), ...SAMPLES])}`,
    ],
    [
      'a column of names, and one of numbers',
      text([['id', 'name', ...names('s', 9)], ...SAMPLES.map((row, at) => [at * at, `run ${at}`, ...row])]),
    ],
    [
      'a header that comes again',
      text([names('s', 9), ...SAMPLES.slice(0, 5), names('s', 9), ...SAMPLES.slice(5)]),
    ],
    ['a true minus sign', text(SAMPLES).replaceAll('-', '−')],
  ])('with %s', async (_, contents) => {
    expect(await read({ 'a.csv': contents, 'b.csv': text(INPUTS) })).toMatchObject({
      samples: SAMPLES,
      inputs: INPUTS,
    });
  });

  it('in any mixture of dialects', async () => {
    const dialect = fc.record({
      separator: fc.constantFrom(',', ', ', ';', '\t', '|'),
      end: fc.constantFrom('\n', '\r\n', '\r'),
      ...Object.fromEntries(
        ['mark', 'commas', 'title', 'header', 'gaps', 'trailing', 'unended'].map((name) => [
          name,
          fc.boolean(),
        ]),
      ),
    });
    await fc.assert(
      fc.asyncProperty(
        dialect,
        async ({ separator, end, mark, commas, title, header, gaps, trailing, unended }) => {
          const spell = (rows) => {
            const cells = commas && !separator.includes(',') ? withCommas(rows) : rows;
            const lines = [...(header ? [names('c', rows[0].length)] : []), ...cells].map(
              (row) => row.join(separator) + (trailing ? separator : ''),
            );
            if (gaps) lines.splice(4, 0, '', separator.repeat(3));
            return `${mark ? '\ufeff' : ''}${title ? `Capture of 3 May${end}` : ''}${lines.join(end)}${unended ? '' : end}`;
          };
          expect(await read({ 'a.csv': spell(SAMPLES), 'b.csv': spell(INPUTS) })).toMatchObject({
            samples: SAMPLES,
            inputs: INPUTS,
          });
        },
      ),
      { seed: 1, numRuns: 150 },
    );
  });

  it('of a file that is read in many pieces, in any order', async () => {
    const many = grid(3000, 120, (row, column) => scatter(row, column) / 8);
    const { roles } = await openSet(sourcesOf({ 'a.csv': text(many).replaceAll('\n', '\r\n') }));
    for (const [from, to] of [
      [2990, 3000],
      [0, 1],
      [500, 2500],
    ])
      expect(await roles.traces.read({ from, to })).toEqual(Float64Array.from(many.slice(from, to).flat()));
    await expect(read({ 'a.csv': text(many).slice(0, -200) })).rejects.toThrow(
      /a.csv is cut short: its last line has no value/,
    );
    await expect(read({ 'a.csv': text(many.with(2700, many[0].with(4, 'oops'))) })).rejects.toThrow(
      /^Line 2,701 of a.csv has "oops" in column 5/,
    );
  });
});

describe('inputs', () => {
  it.each([
    ['a string of hex', text(INPUTS.map((row) => [hex(row)]))],
    [
      'spaced hex, under a heading',
      text([['Plaintext'], ...INPUTS.map((row) => [hex(row, ' ').toUpperCase()])]),
    ],
    ['a byte of hex to a cell', text(INPUTS.map((row) => [hex(row, ',')]))],
    ['bytes with 0x', text(INPUTS.map((row) => row.map((byte) => `0x${byte.toString(16)}`)))],
    ['floats', text(INPUTS.map((row) => row.map((byte) => byte.toExponential(6))))],
  ])('as %s', async (_, contents) => {
    expect((await read({ 'a.csv': text(SAMPLES), 'b.csv': contents })).inputs).toEqual(INPUTS);
  });

  it('whose first row or column counts up are kept whole', async () => {
    for (const inputs of [INPUTS.with(0, [...INPUTS[0].keys()]), INPUTS.map((row, at) => row.with(0, at))])
      expect((await read({ 'a.csv': text(SAMPLES), 'b.csv': text(inputs) })).inputs).toEqual(inputs);
  });

  it('beside the samples are known by their heading, or else asked about', async () => {
    const beside = SAMPLES.map((row, at) => [...INPUTS[at], ...row]);
    expect(await read({ 'a.csv': text([[...names('pt_', 16), ...names('t', 9)], ...beside]) })).toMatchObject(
      { samples: SAMPLES, inputs: INPUTS },
    );
    const files = { 'a.csv': text(SAMPLES.map((row, at) => [hex(INPUTS[at]), ...row])) };
    expect((await openSet(sourcesOf(files))).unused.map(({ name }) => name)).toEqual(['column 1']);
    expect(await read(files, { inputs: 'column 1' })).toMatchObject({ samples: SAMPLES, inputs: INPUTS });
  });
});

describe('from an oscilloscope', () => {
  const timed = (trace) => trace.map((value, at) => [((at - 2) * 4e-9).toExponential(3), value]);
  const CAPTURES = {
    'a preamble and units': (trace) =>
      `Model,DSO 1\nPoints,9\n\nTime,Channel A\n(s),(V)\n\n${text(timed(trace))}`,
    'settings beside the data': (trace) =>
      text(
        timed(trace).map((row, at) => [
          ...([
            ['Record Length', 9, ''],
            ['Source', 'CH1', ''],
          ][at] ?? ['', '', '']),
          ...row,
          '',
        ]),
      ),
    'sample numbers and an increment': (trace) =>
      `X,CH1,Start,Increment,\nSequence,Volt,-6e-3,1e-5\n${text(trace.map((value, at) => [at, value, '']))}`,
    'one column with decimal commas': (trace) => text(withCommas(trace.map((value) => [value.toFixed(4)]))),
  };

  it.each(Object.entries(CAPTURES))('a file for each trace, with %s', async (_, spell) => {
    const files = Object.fromEntries(SAMPLES.map((trace, at) => [`wave${at + 1}.csv`, spell(trace)]).sort());
    expect(await read({ ...files, 'b.csv': text(INPUTS) })).toMatchObject({
      samples: SAMPLES,
      inputs: INPUTS,
    });
  });

  it('a column for each trace, with or without times', async () => {
    const withTimes = text([
      ['Time (s)', ...names('Trace ', 12)],
      ...COLUMNS.map((row, at) => [at * 1e-6, ...row]),
    ]);
    for (const contents of [withTimes, text(COLUMNS)])
      expect((await read({ 'a.csv': contents, 'b.csv': text(INPUTS) })).samples).toEqual(SAMPLES);
    expect((await read({ 'a.csv': withTimes })).samples).toEqual(SAMPLES);
  });

  it('with two channels asks which', async () => {
    const spell = (trace) =>
      text([['Time', 'Trigger', 'Shunt'], ...trace.map((value, at) => [at, Number(at > 2), value])]);
    const files = Object.fromEntries(SAMPLES.map((trace, at) => [`${at}.csv`, spell(trace)]));
    await expect(read(files)).rejects.toThrow(/Choose one of Trigger \(12 × 9\), Shunt \(12 × 9\)/);
    expect((await read(files, { traces: 'Shunt' })).samples).toEqual(SAMPLES);
  });
});

describe('1.234', () => {
  it('is in the thousands among whole numbers that are never grouped otherwise', async () => {
    const whole = grid(30, 9, scatter);
    for (const locale of ['en', 'de', 'fr'])
      expect(
        (
          await read({
            'a.csv': text(
              whole.map((row) => row.map((cell) => cell.toLocaleString(locale))),
              ';',
            ),
          })
        ).samples,
      ).toEqual(whole);
  });

  it('is asked about where little else tells', async () => {
    const sources = sourcesOf({ 'a.csv': '1.234;7\n9;5\n' });
    await expect(openContents(sources)).rejects.toThrow(
      /1.234 may have three decimals, or be in the thousands/,
    );
    const set = await arrange(await openContents(sources, undefined, { decimal: 'comma' }));
    expect((await rowsOf(benchOver(set))).samples[0]).toEqual([1234, 7]);
  });
});

it.each([
  [
    'a gap in the first row',
    SAMPLES.with(0, SAMPLES[0].with(3, '')),
    /^Line 1 of a.csv has no value in column 4/,
  ],
  [
    'a gap at the very start',
    SAMPLES.with(0, SAMPLES[0].with(0, '')),
    /^Line 1 of a.csv has no value in column 1/,
  ],
  [
    'a word in the first row',
    SAMPLES.with(0, SAMPLES[0].with(3, 'clipped')),
    /^Line 1 of a.csv has "clipped"/,
  ],
  [
    'a word in the first of few columns',
    [names('s', 4), [1, 'ca. 2', 7, 3], [5, 3, 9, 1], [2, 8, 1, 4]],
    /^Line 2 of a.csv has "ca. 2"/,
  ],
  ['NaN', SAMPLES.with(5, SAMPLES[5].with(0, 'NaN')), /^Line 6 of a.csv has "NaN" in column 1/],
  ['a short row', SAMPLES.with(5, [1, 2]), /^Line 6 of a.csv has no value in column 3/],
  ['a long row', SAMPLES.with(5, [...SAMPLES[5], 1]), /^Line 6 of a.csv has more values than the other/],
])('%s is named by its line', async (_, rows, message) => {
  await expect(read({ 'a.csv': text(rows) })).rejects.toThrow(message);
});
