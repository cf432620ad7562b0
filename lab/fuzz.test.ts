// Each parser of ours gets damaged copies of a good file. It may accept one or explain it, and nothing else.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { UserError } from '../common/errors.ts';
import { coreOf } from '../emulator/firmware/core.ts';
import { openElf, parseElf } from '../emulator/firmware/elf.ts';
import { functionNames, inlinedAt, signatureOf } from '../emulator/firmware/functions.ts';
import { openImage } from '../emulator/firmware/image.ts';
import { LineTable } from '../emulator/firmware/lines.ts';
import { functionAt } from '../emulator/firmware/symbols.ts';
import { asArmlink } from '../emulator/firmware/testing/build.ts';
import { compile } from '../emulator/testing/gcc.ts';
import { parseBristol } from './systems/otp/circuits/bristol.ts';
import { openSet, sourceOf, targetOf } from './testing/arrays.ts';
import { exportTraces } from './traces/export/export.ts';
import { targetOver } from './traces/file-target.ts';
import { npyHeader } from './traces/formats/npy.ts';

const elfOf = (version) => compile(['-O2', `-gdwarf-${version}`, 'wasm/crypto/licence/draft.c']);
const ELF = elfOf(5);
const OLD_ELF = elfOf(3);

async function exported(format) {
  const rows = [1, 5, 2, 9].map((row) => [row, row * row, -row, 7]);
  const parts = [];
  const destination = { open: async () => new WritableStream({ write: (part) => void parts.push(part) }) };
  await exportTraces(
    await targetOf(
      rows,
      rows.map(([byte]) => Array(16).fill(byte)),
    ),
    {},
    format,
    destination,
  );
  return Buffer.concat(parts);
}

async function readTraces(name, bytes) {
  const target = targetOver(await openSet([sourceOf(name, bytes)]));
  let size = 0;
  for await (const { samples } of target.capture({ from: 0, to: target.traceCount })) size += samples.length;
  expect(size).toBeLessThanOrEqual(bytes.length);
}

/** A structure whose one field, `a`, is 4 x 6 bytes. */
function matlabFile() {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const matrix = (...parts) => Buffer.concat([words(14, Buffer.concat(parts).length), ...parts]);
  const field = matrix(words(6, 8, 9, 0, 5, 8, 4, 6, 1, 0, 2, 24), Buffer.alloc(24, 3));
  const structure = matrix(words(6, 8, 2, 0, 5, 8, 1, 1, 0x1_0001, 0x73, 0x4_0005, 2, 0x2_0001, 0x61), field);
  return Buffer.concat([Buffer.from('MATLAB 5.0'.padEnd(124) + '\0\x01IM'), structure]);
}

/** Two segments of 12 bytes. */
function leCroyFile() {
  const bytes = Buffer.alloc(346 + 24);
  bytes.write('WAVEDESC');
  for (const [at, value] of Object.entries({ 34: 1, 36: 346, 60: 24, 116: 24, 144: 2 }))
    bytes.writeUInt16LE(value, Number(at));
  return bytes;
}

function readLines(file, lines) {
  const firmware = parseElf(file);
  new LineTable({ ...firmware, debug: { ...firmware.debug, lines } }).linesWithCode();
}

function readFunctions(firmware) {
  signatureOf(firmware, 'licence_draft');
  inlinedAt(firmware, 0x0800_0014);
  functionNames(firmware);
}

async function readElf(bytes) {
  const firmware = await openElf(bytes);
  coreOf(bytes);
  functionAt(firmware, 0x0800_0004);
  new LineTable(firmware).lineAt(0x0800_0004);
  readFunctions(firmware);
}

/** One debug section of a file, and a reader of that file with other bytes in its place. */
function debugSection(file, name) {
  const firmware = parseElf(file);
  return [
    firmware.debug[name],
    (bytes) => readFunctions({ ...firmware, debug: { ...firmware.debug, [name]: bytes } }),
  ];
}

const PARSERS = {
  ELF: [ELF, readElf],
  'ELF from armlink': [asArmlink(ELF), readElf],
  'ELF with -gz': [compile(['-O2', '-g', '-gz', 'wasm/crypto/licence/draft.c']), readElf],
  '.debug_info 3': debugSection(OLD_ELF, 'info'),
  '.debug_info 5': debugSection(ELF, 'info'),
  '.debug_info from clang': debugSection(readFileSync('build/licence/m4.elf'), 'info'),
  '.debug_abbrev': debugSection(ELF, 'abbreviations'),
  '.debug_rnglists': debugSection(ELF, 'rangeLists'),
  'DWARF 5': [parseElf(ELF).debug.lines, (bytes) => readLines(ELF, bytes)],
  'DWARF 3': [parseElf(OLD_ELF).debug.lines, (bytes) => readLines(OLD_ELF, bytes)],
  'Intel HEX': [
    Buffer.from(':020000040800F2\n:080000000000022005000008C9\n:00000001FF\n'),
    (bytes) => openImage(bytes, {}),
  ],
  '.npy': [
    Buffer.concat([npyHeader('<i2', [4, 6]), Buffer.alloc(48, 3)]),
    (bytes) => readTraces('a.npy', bytes),
  ],
  '.trs': [await exported('trs'), (bytes) => readTraces('a.trs', bytes)],
  CSV: [await exported('csv'), (bytes) => readTraces('a.csv', bytes)],
  MATLAB: [matlabFile(), (bytes) => readTraces('a.mat', bytes)],
  LeCroy: [leCroyFile(), (bytes) => readTraces('a.trc', bytes)],
  Bristol: [
    Buffer.from('3 5\n2 1 1\n1 1\n\n1 1 0 2 INV\n2 1 0 1 3 XOR\n2 1 2 3 4 AND\n'),
    (bytes) => parseBristol(Buffer.from(bytes).toString()),
  ],
};

/** Huge counts in binary and in text, and the marks that parsers split at. */
const patches = fc.oneof(
  fc.uint8Array({ minLength: 1, maxLength: 4 }),
  fc.constantFrom(
    [255, 255, 255, 255],
    [255, 255, 255, 127],
    [0, 0, 0, 0],
    ...['9999999999', '0', ',', '\n', '"'].map((text) => [...Buffer.from(text)]),
  ),
);

function damage(good) {
  // A format's structure is mostly at its ends.
  const near = fc.nat(Math.min(good.length - 1, 200));
  const place = fc.oneof(
    fc.nat(good.length - 1),
    near,
    near.map((at) => Math.max(0, good.length - 1 - 4 * at)),
  );
  const edit = fc.record({ at: place, patch: patches, replaces: fc.boolean() });
  return fc
    .tuple(fc.array(edit, { minLength: 1, maxLength: 4 }), fc.option(place, { freq: 2 }))
    .map(([edits, cut]) => {
      const bytes = [...good];
      for (const { at, patch, replaces } of edits)
        bytes.splice(at, replaces || good.length > 1000 ? patch.length : 0, ...patch);
      return Uint8Array.from(bytes.slice(0, cut !== null && cut % 4 === 0 ? cut : undefined));
    });
}

/** Each of these takes several times as long to read as the rest. */
const SLOW = ['ELF from armlink', 'ELF with -gz', '.debug_info from clang'];

for (const [most, tags] of [
  [400, []],
  [20_000, ['long']],
]) {
  it.each(Object.entries(PARSERS))(
    `%s survives up to ${most} damaged files`,
    { tags },
    async (name, [good, parse]) => {
      const numRuns = SLOW.includes(name) ? Math.min(most, 2000) : most;
      await parse(good);
      const before = process.resourceUsage().maxRSS;
      const explained = async (bytes) => {
        try {
          await parse(bytes);
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
        }
      };
      await fc.assert(fc.asyncProperty(damage(good), explained), { seed: 8, numRuns, endOnFailure: true });
      expect(process.resourceUsage().maxRSS - before).toBeLessThan(256 * 1024);
    },
  );
}

it('a line table of nothing but rows is given up on, not held in memory', () => {
  const { lines } = parseElf(OLD_ELF).debug;
  const flood = Buffer.concat([lines, Buffer.alloc(2 ** 25, 0x30)]);
  flood.writeUInt32LE(flood.length - 4);
  const before = process.resourceUsage().maxRSS;
  readLines(OLD_ELF, flood);
  expect(process.resourceUsage().maxRSS - before).toBeLessThan(512 * 1024);
});

it('debug information of nothing but functions is given up on, not held in memory', () => {
  const info = Buffer.alloc(2 ** 25, 1);
  info.writeUInt32LE(info.length - 4);
  info.set([4, 0, 0, 0, 0, 0, 4], 4);
  const abbreviations = Uint8Array.of(1, 0x2e, 1, 0, 0, 0);
  const firmware = parseElf(ELF);
  const before = process.resourceUsage().maxRSS;
  readFunctions({ ...firmware, debug: { ...firmware.debug, info, abbreviations } });
  expect(process.resourceUsage().maxRSS - before).toBeLessThan(512 * 1024);
});
