// Which of the files that the user gives are firmware, and which are its sources.
import { UserError } from '../../../common/errors.ts';
import { isArmExecutable, MOST_FIRMWARE_BYTES } from '../../../emulator/firmware/elf.ts';
import { formatOfImage, openImage } from '../../../emulator/firmware/image.ts';
import { type Build, buildOf } from '../../../lab/core/build.ts';
import { MOST_SOURCE_BYTES, SOURCE_FILE, type Sources } from '../../../lab/evaluation/report/sources.ts';
import { baseName, kindOf, sourceOfBlob } from '../../../lab/traces/tables/source.ts';
import type { Dropped } from '../../ui/Drop.tsx';
import { USUAL_BASE } from './entry.ts';

export interface Sorted {
  /** Those of the best kind that there is: ELF, then Intel HEX, then raw. Of several, the user chooses. */
  builds: Dropped;
  sources: Sources;
  /** The paths of the rest. */
  unused: string[];
}

const HEADER_BYTES = 64;

export async function sortDropped(files: Dropped): Promise<Sorted> {
  const sources = new Map<string, string>();
  const others: Dropped = [];
  const executables: Dropped = [];
  for (const [path, file] of files) {
    if (SOURCE_FILE.test(path)) {
      sources.set(path, await file.slice(0, MOST_SOURCE_BYTES).text());
      continue;
    }
    others.push([path, file]);
    const header = new Uint8Array(await file.slice(0, HEADER_BYTES).arrayBuffer());
    if (isArmExecutable(header)) executables.push([path, file]);
  }
  const ending = (pattern: RegExp): Dropped => others.filter(([path]) => pattern.test(path));
  // A file that is no firmware is tried last, so that the user hears what it is.
  const kinds = [
    executables,
    ending(/\.(elf|axf|out)$/i),
    ending(/\.i?hex$/i),
    ending(/\.bin$/i),
    sources.size === 0 ? others : [],
  ];
  const builds = kinds.find((found) => found.length > 0) ?? [];
  const unused = others.map(([path]) => path).filter((path) => !builds.some(([build]) => build === path));
  return { builds, sources, unused };
}

export async function readBuild([path, blob]: Dropped[number]): Promise<Build> {
  const name = baseName(path);
  if (blob.size > MOST_FIRMWARE_BYTES)
    throw new UserError(`${name} is larger than the limit of 64 MiB for firmware.`);
  const source = sourceOfBlob(name, blob);
  const kind = await kindOf(source);
  const file = await source.read(0, blob.size);
  const isRaw = formatOfImage(file) === 'raw binary';
  if (isRaw && kind !== 'of an unknown kind' && !(/\.bin$/i.test(name) && file.length > 0))
    throw new UserError(`${name} is ${kind}. Give an ELF file, Intel HEX or a raw binary.`);
  await openImage(file, isRaw ? { base: USUAL_BASE } : {});
  return buildOf(name, file);
}
