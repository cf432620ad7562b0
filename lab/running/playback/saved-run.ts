// A finished run as text, to be shown again without running it: see docs/reference/formats.md.
import * as z from 'zod/mini';
import { fromBase64, toBase64 } from '../../../common/base64.ts';
import { UserError } from '../../../common/errors.ts';
import { type Build, buildSchema, buildsFor, pack } from '../../core/build.ts';
import { parseSetup } from '../../core/setup.ts';
import { bytesOf } from '../../traces/tables/elements.ts';
import type { Pool } from '../../workers/pool.ts';
import type { Frame } from '../analyses.ts';
import { Comparison } from './comparison.ts';
import { fromVersion1 } from './upgrade.ts';

const FORMAT = 'leaklab-run';
export const SAVED_RUN_VERSION = 2;
export const MOST_RUN_BYTES = 2 ** 26;

/** Enough to show how the result came about. */
const MOST_FRAMES = 24;

const ARRAYS = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

/** JSON has no typed arrays, no BigInts and no infinity. */
function spell(_: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'Number', value: String(value) };
  if (typeof value === 'bigint') return { $: 'BigInt', value: String(value) };
  if (!ArrayBuffer.isView(value)) return value;
  const [name] = Object.entries(ARRAYS).find(([, Type]) => value instanceof Type) ?? [];
  return { $: name, value: toBase64(bytesOf(value)) };
}

function revive(_: string, given: unknown): unknown {
  if (typeof given !== 'object' || given === null || !('$' in given && 'value' in given)) return given;
  const text = String(given.value);
  if (given.$ === 'BigInt') return BigInt(text);
  const Type = Object.entries(ARRAYS).find(([name]) => name === given.$)?.[1];
  return Type ? new Type(fromBase64(text).buffer) : Number(text);
}

const frame = z.custom<Frame>(
  (value: unknown) => typeof value === 'object' && value !== null && 'view' in value,
);

const schema = z.object({
  savedAt: z.number(),
  setup: z.pipe(z.unknown(), z.transform(parseSetup)),
  firmware: z.optional(z.array(buildSchema)),
  sides: z.array(
    z.object({
      cycles: z.optional(z.number()),
      sampleCount: z.optional(z.number()),
      firstTrace: z.optional(z.instanceof(Float32Array)),
      frames: z.array(frame).check(z.minLength(1)),
    }),
  ),
});

export type SavedRun = z.output<typeof schema>;

/** It holds those of the `builds` that were run, so that it opens whole anywhere. */
export function encodeRun(
  { setup, state: { sides, taken } }: Comparison,
  savedAt: number,
  builds: Build[] = [],
): string {
  const firmware = buildsFor(setup, builds).map(pack);
  for (const most of [Math.min(MOST_FRAMES, taken), 1]) {
    const steps = Array.from({ length: most }, (_, at) => Math.ceil(((at + 1) * taken) / most));
    const kept = sides.map(({ cycles, sampleCount, firstTrace, frames }) => ({
      cycles,
      sampleCount,
      firstTrace,
      frames: [...new Set(steps.map((step) => frames[Math.min(step, frames.length) - 1]))],
    }));
    const text = JSON.stringify(
      { format: FORMAT, version: SAVED_RUN_VERSION, savedAt, setup, firmware, sides: kept },
      spell,
    );
    if (text.length <= MOST_RUN_BYTES) return text;
  }
  throw new UserError('This run is larger than the limit of 64 MiB for a saved one.');
}

const envelope = z.looseObject({ format: z.literal(FORMAT), version: z.number() });

export function decodeRun(text: string, name: string): SavedRun {
  try {
    const run = envelope.parse(JSON.parse(text, revive));
    if (run.version <= SAVED_RUN_VERSION) {
      const saved = schema.parse(run);
      if (run.version === 1) for (const side of saved.sides) side.frames = side.frames.map(fromVersion1);
      return saved;
    }
  } catch {
    throw new UserError(`${name} is damaged, or is not a run that LeakLab saved.`);
  }
  throw new UserError(`${name} is from a newer LeakLab. Reload the page, or update LeakLab.`);
}

/** It steps through the frames that it was given, and never measures. */
export class SavedComparison extends Comparison {
  constructor(pool: Pool, { setup, sides, firmware }: SavedRun) {
    super(pool, setup, { builds: firmware });
    const taken = Math.max(...sides.map(({ frames }) => frames.length));
    const shown = this.state.sides.map((side, at) => ({ ...side, ...sides[at] }));
    this.state = { ...this.state, sides: shown, taken, shown: taken, finished: true, progress: 1 };
  }

  override reset(): void {
    while (this.state.shown > 0) this.back();
  }
}
