// The oracle: the native Clang with its own Arm back end, linked by GCC's linker against libgcc.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { compile } from '../../emulator/testing/gcc.ts';
import type { Target } from '../commands.ts';

/** Those that our compiler has too. */
const FLAGS = [
  '-mfloat-abi=soft',
  '-ffreestanding',
  '-fno-unroll-loops',
  '-fomit-frame-pointer',
  '-fno-optimize-sibling-calls',
  '-w',
];

/** `sources` are as for `compile`. */
export function compileNatively(
  sources: Record<string, string>,
  { cpu, level }: Target,
): Uint8Array<ArrayBuffer> {
  const [clang, ...usual] = JSON.parse(process.env.LEAKLAB_CLANG ?? '["clang"]');
  const folder = mkdtempSync(join(tmpdir(), 'leaklab-'));
  const target = [
    '--target=thumb-none-eabi',
    `-mcpu=cortex-${cpu}`,
    `-O${level}`,
    `-I${resolve('wasm/firmware')}`,
  ];
  try {
    for (const [path, text] of Object.entries(sources)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const paths = [
      ...Object.keys(sources).filter((path) => /\.[cS]$/.test(path)),
      resolve('compiler/testing/native-library.c'),
    ];
    const objects = paths.map((path, index) => {
      const object = join(folder, `${index}.o`);
      execFileSync(clang, [...usual, ...target, ...FLAGS, '-c', path, '-o', object], {
        cwd: folder,
        stdio: 'pipe',
      });
      return object;
    });
    return compile(objects, cpu);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
