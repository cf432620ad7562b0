// Builds firmware from text with either compiler, and lays it out as armlink would.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { finish } from '../../../lab/testing/finish.ts';
import { onFirmware } from '../../../lab/testing/firmware.ts';
import { Rig } from '../../../lab/victim/rig.ts';

/** The pinned toolchain has it beside its Python. Debian's has not, and those tests then use GCC alone. */
const CLANG = join(dirname(process.env.LEAKLAB_PYTHON ?? ''), 'clang');

const COMMANDS = {
  gcc: ['arm-none-eabi-gcc'],
  clang: [CLANG, '--no-default-config', '--target=arm-none-eabi', '-fuse-ld=lld'],
};
export const COMPILERS = existsSync(CLANG) ? ['gcc', 'clang'] : ['gcc'];

/** GNU's misreads the range lists that clang writes. */
export const ADDR2LINE = { gcc: 'arm-none-eabi-addr2line', clang: join(dirname(CLANG), 'llvm-addr2line') };

/** Runs a program in a folder that holds these files. It gives what that prints, or else the file `made`. */
export function runAmong(files, [program, ...args], made?) {
  const cwd = mkdtempSync(join(tmpdir(), 'leaklab-'));
  try {
    for (const [name, contents] of Object.entries(files)) writeFileSync(join(cwd, name), contents);
    const printed = execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
    return made ? Uint8Array.from(readFileSync(join(cwd, made))) : printed;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** `sources` is C, or files by their names. Without a linker script among them, the code is at `address`. */
export function build(sources, flags = '', { compiler = 'gcc', address = '0x08000000' } = {}) {
  const files = typeof sources === 'string' ? { 'main.c': sources } : sources;
  const inputs = Object.keys(files).map((name) => (name.endsWith('.ld') ? `-Wl,-T,${name}` : name));
  const place = inputs.some((name) => name.endsWith('.ld')) ? [] : [`-Wl,-Ttext=${address}`];
  const core = flags.includes('-mcpu') ? [] : ['-mcpu=cortex-m4'];
  const usual = ['-mthumb', '-O2', '-ffreestanding', '-nostdlib', '-Wl,-e,0', '-o', 'out'];
  const more = flags.split(' ').filter(Boolean);
  return runAmong(files, [...COMMANDS[compiler], ...usual, ...core, ...place, ...inputs, ...more], 'out');
}

export async function callIn(file, calls, settings) {
  return finish((await Rig.open(onFirmware(file, calls, settings))).call(0, false));
}

/**
 * The file with its segments made into one, as armlink writes a load region: it is at the address of the flash,
 * and holds all that is stored there. Only the section headers still say what runs in RAM.
 */
export function asArmlink(file) {
  const image = runAmong({ elf: file }, ['arm-none-eabi-objcopy', '-O', 'binary', 'elf', 'image'], 'image');
  const joined = Buffer.concat([file, image]);
  const table = joined.readUInt32LE(28);
  const flash = 0x0800_0000;
  const segment = [1, file.length, flash, flash, image.length, image.length + 0x400, 7, 8];
  for (const [index, field] of segment.entries()) joined.writeUInt32LE(field, table + 4 * index);
  joined.writeUInt16LE(1, 44);
  return Uint8Array.from(joined);
}
