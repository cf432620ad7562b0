// A build is the user's firmware file, with any sources that they gave. A set-up names one by its hash.
import * as z from 'zod/mini';
import { fromBase64, toBase64 } from '../../common/base64.ts';
import { firmwareHash } from './firmware.ts';
import type { Setup } from './setup.ts';

export interface Build {
  name: string;
  file: Uint8Array;
  hash: string;
  /** Each file's text, by its path. */
  sources: ReadonlyMap<string, string>;
}

export function buildOf(name: string, file: Uint8Array, sources: Build['sources'] = new Map()): Build {
  return { name, file, hash: firmwareHash(file), sources };
}

/** Those of the builds that the set-up names. */
export function buildsFor({ devices }: Setup, builds: Build[]): Build[] {
  return builds.filter(({ hash }) => devices.some(({ firmware }) => firmware?.hash === hash));
}

/** A build as JSON. Its hash is worked out when it is read, so no file can pass for another. */
export const packedSchema = z.object({
  name: z.string(),
  file: z.string(),
  sources: z.record(z.string(), z.string()),
});

export type PackedBuild = z.output<typeof packedSchema>;

export function pack({ name, file, sources }: Build): PackedBuild {
  return { name, file: toBase64(file), sources: Object.fromEntries(sources) };
}

export function unpack({ name, file, sources }: PackedBuild): Build {
  return buildOf(name, fromBase64(file), new Map(Object.entries(sources)));
}

export const buildSchema = z.pipe(packedSchema, z.transform(unpack));
