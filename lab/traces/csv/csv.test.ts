import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { openSet, rowsOf, sourceOf } from '../../testing/arrays.ts';
import { openContents } from '../contents.ts';
import { targetOver } from '../file-target.ts';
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
const read = async (files, choices) => rowsOf(targetOver(await openSet(sourcesOf(files), choices)));

const notesOn = async (files) => (await openSet(sourcesOf(files))).notes.join('\n');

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
    ['Python’s lists', INPUTS.map((row) => `[${row.join(', ')}]\n`).join('')],
    [
      'lists in quotes, as pandas writes them',
      text([['', 'plaintext'], ...INPUTS.map((row, at) => [at, `"[${row.join(', ')}]"`])]),
    ],
    [
      'NumPy’s print',
      `[${INPUTS.map((row) => `[${row.map((byte) => String(byte).padStart(3)).join(' ')}]`).join('\n ')}]`,
    ],
    ['C’s initialisers', INPUTS.map((row) => `  {0x${hex(row, ', 0x')}},\n`).join('')],
    [
      'columns that are numbered downwards',
      text([names('pt', 16), ...INPUTS].map((row) => row.toReversed())),
    ],
    ['lists beside a column of row numbers', text(INPUTS.map((row, at) => [at, `[${row.join(', ')}]`]))],
    ['floats', text(INPUTS.map((row) => row.map((byte) => byte.toExponential(6))))],
  ])('as %s', async (_, contents) => {
    expect((await read({ 'a.csv': text(SAMPLES), 'b.csv': contents })).inputs).toEqual(INPUTS);
  });

  it.each([0, 3, 15])('in hex are read whole though byte %i never has a letter', async (place) => {
    const inputs = INPUTS.map((row) => row.with(place, 0x42));
    const cells = inputs.map((row) => hex(row, ' ').split(' '));
    for (const rows of [cells, cells.map((row, at) => [at, ...row]), [names('in', 16), ...cells]])
      expect((await read({ 'a.csv': text(SAMPLES), 'b.csv': text(rows) })).inputs).toEqual(inputs);
  });

  it('in hex that a spreadsheet has half turned into numbers are refused', async () => {
    const rows = INPUTS.map((row) => hex(row, ' ').split(' ').with(3, '42.0'));
    await expect(read({ 'a.csv': text(SAMPLES), 'b.csv': text(rows) })).rejects.toThrow(
      /has "42.0" in column 4/,
    );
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
    await expect(read({ ...files, 'b.csv': text(INPUTS) })).rejects.toThrow(/which table holds the traces/);
  });

  it('with its channels in another order in some files keeps them apart', async () => {
    const spell = (trace, at) =>
      text(
        [['Trigger', 'Shunt'], ...trace.map((value) => [5, value])].map((row, line) => [
          line ? line : 'Time',
          ...(at % 2 ? row : row.toReversed()),
        ]),
      );
    const files = Object.fromEntries(SAMPLES.map((trace, at) => [`${at}.csv`, spell(trace, at)]));
    expect((await read(files, { traces: 'Shunt' })).samples).toEqual(SAMPLES);
  });

  describe('in units', () => {
    const MILLI = SAMPLES.map((trace, at) =>
      at % 2 ? trace.map((value) => Math.round(value * 1e4) / 10) : trace,
    );
    const unitOf = (at) => (at % 2 ? 'mV' : 'V');
    const filesOf = (heading) =>
      Object.fromEntries(MILLI.map((trace, at) => [`${at}.csv`, heading(unitOf(at)) + text(timed(trace))]));

    it.each([
      ['a row of their own', (unit) => `Time,Channel A\n(us),(${unit})\n\n`],
      ['the heading', (unit) => `Time [s],CH1 [${unit}]\n`],
      ['the end of a name', (unit) => `time_s,shunt_${unit}\n`],
    ])('that differ from file to file, in %s', async (_, heading) => {
      expect((await read(filesOf(heading))).samples).toEqual(SAMPLES);
      expect(await notesOn(filesOf(heading))).toMatch(/All are taken in V/);
    });

    it('that differ from column to column', async () => {
      const headings = ['Time (s)', ...MILLI.map((_, at) => `Trace ${at} (${unitOf(at)})`)];
      const contents = text([headings, ...COLUMNS.map((_, at) => [at, ...MILLI.map((trace) => trace[at])])]);
      expect((await read({ 'a.csv': contents })).samples).toEqual(SAMPLES);
    });

    it('of different things is refused', async () => {
      await expect(
        read(filesOf((unit) => `Time,Probe\n(s),(${unit.replace('mV', 'mA')})\n`)),
      ).rejects.toThrow(/1.csv is in mA/);
    });
  });

  describe('a LeCroy sequence', () => {
    const spell = (traces, count = traces.length) =>
      text([
        ['LECROYWR610Zi', 10000, 'Waveform'],
        ['Segments', count, 'SegmentSize', 9],
        ['Segment', 'TrigTime', 'TimeSinceSegment1'],
        ...Array.from({ length: count }, (_, at) => [`#${at + 1}`, '01-Jan-2024 10:00:00', at / 1000]),
        ['Time', 'Ampl'],
        ...traces.flatMap(timed),
      ]);

    it('has a trace for each segment, in one file or in several', async () => {
      expect((await read({ 'a.csv': spell(SAMPLES) })).samples).toEqual(SAMPLES);
      expect(
        (await read({ 'a.csv': spell(SAMPLES).replaceAll(',', ' ').replaceAll('\n', '\r\n') })).samples,
      ).toEqual(SAMPLES);
      expect(
        (await read({ 'a1.csv': spell(SAMPLES.slice(0, 1)), 'a2.csv': spell(SAMPLES.slice(1)) })).samples,
      ).toEqual(SAMPLES);
    });

    it('that lacks a segment is refused', async () => {
      await expect(read({ 'a.csv': spell(SAMPLES).replace('Size,9', 'Size,') })).rejects.toThrow(
        /^Line 2 of a.csv must give/,
      );
      await expect(read({ 'a.csv': spell(SAMPLES, 13) })).rejects.toThrow(
        /13 segments of 9 samples, but it has 108/,
      );
    });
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

  it('has three decimals beside a column that counts the rows, or columns of bytes', async () => {
    const volts = grid(40, 9, (row, column) => (3000 + scatter(row, column)) / 1000);
    const cells = volts.map((row, at) => [at, ...INPUTS[at % 12], ...row.map((value) => value.toFixed(3))]);
    const contents = text([['index', ...names('pt', 16), ...names('s', 9)], ...cells], '\t');
    expect((await read({ 'a.tsv': contents })).samples).toEqual(volts);
  });

  it('is asked about where little else tells', async () => {
    const sources = sourcesOf({ 'a.csv': '1.234;7\n9;5\n' });
    await expect(openContents(sources)).rejects.toThrow(
      /1.234 may have three decimals, or be in the thousands/,
    );
    const set = await arrange(await openContents(sources, undefined, { decimal: 'comma' }));
    expect((await rowsOf(targetOver(set))).samples[0]).toEqual([1234, 7]);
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
  ...[0, 5].map((row) => [
    `#DIV/0! at the start of row ${row}`,
    SAMPLES.with(row, SAMPLES[row].with(0, '#DIV/0!')),
    new RegExp(`^Line ${row + 1} of a.csv has "#DIV/0!" in column 1`),
  ]),
  ['NaN', SAMPLES.with(5, SAMPLES[5].with(0, 'NaN')), /^Line 6 of a.csv has "NaN" in column 1/],
  ['a short row', SAMPLES.with(5, [1, 2]), /^Line 6 of a.csv has no value in column 3/],
  ['a long row', SAMPLES.with(5, [...SAMPLES[5], 1]), /^Line 6 of a.csv has more values than the other/],
])('%s is named by its line', async (_, rows, message) => {
  await expect(read({ 'a.csv': text(rows) })).rejects.toThrow(message);
});

it('says which columns and lines it leaves out', async () => {
  const rows = [names('s', 9), ...SAMPLES].map((row, at) => row.toSpliced(3, 0, at ? 'clipped' : 'state'));
  const files = { 'a.csv': text(rows.toSpliced(6, 0, ['timeout', 'no trigger'])) };
  expect((await read(files)).samples).toEqual(SAMPLES);
  expect(await notesOn(files)).toMatch(/column 4 \("state"\)\.\n.*as not data: 1 line, from line 7/);
  expect(await notesOn({ 'a.csv': text(SAMPLES.map((row) => row.with(2, ''))) })).toMatch(
    /most rows: column 3\./,
  );
});

it('samples that are strings of hex are refused, and no other file takes their place', async () => {
  const files = { 'sensor.csv': text(INPUTS.map((row) => Array(20).fill(hex(row)))), 'b.csv': text(INPUTS) };
  await expect(read(files)).rejects.toThrow(
    /sensor.csv has no columns of numbers: 20 of them hold strings of hex/,
  );
});

it('an export is read again whatever it is called', async () => {
  expect((await read({ 'out.csv': text([names('s', 9), ...SAMPLES]) })).samples).toEqual(SAMPLES);
});

describe('rows that are longer than a block', () => {
  const WIDE = grid(3, 120_000, (row, column) => (scatter(row, column % 5000) - 900) / 8);
  const withInputs = (at) =>
    text([
      names('s', 120_000).toSpliced(at, 0, 'plaintext'),
      ...WIDE.map((row, line) => row.toSpliced(at, 0, hex(INPUTS[line]))),
    ]);

  it.each([
    ['inputs after the samples', withInputs(120_000)],
    ['spaces', text(WIDE, '  ')],
    ['quoted decimal commas', text(withCommas(WIDE).map((row) => row.map((cell) => `"${cell}"`)))],
  ])('with %s', async (_, contents) => {
    const { roles } = await openSet(sourcesOf({ 'a.csv': contents }));
    const values = await roles.traces.read({ from: 0, to: 3 });
    expect(Buffer.from(values.buffer).equals(Buffer.from(Float64Array.from(WIDE.flat()).buffer))).toBe(true);
  });

  it('never have their inputs taken for samples', async () => {
    await expect(read({ 'a.csv': withInputs(60_000) })).rejects.toThrow(
      /"plaintext" in the middle of a long row/,
    );
  });
});
