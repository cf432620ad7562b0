// What passes between a script and the lab. The script can forge all that it sends, so all of that is checked.
import * as z from 'zod/mini';
import { MOST_FAULTS } from '../../../emulator/faults/fault.ts';
import { MOST_KEPT } from '../../statistics/thinning.ts';
import { MOST_PREPARATIONS } from '../../traces/prepare/steps.ts';
import { ANSWER_FORMS, UNKNOWN } from './bench.ts';
import { LONGEST_NAME, MOST_SERIES } from './charts.ts';
import { LONGEST_LINE } from './printing.ts';

const MOST_BYTES = 8192;
const LONGEST_SETTING = 200;

const text = (most: number): z.ZodMiniString<string> => z.string().check(z.maxLength(most));
const texts = (most: number): z.ZodMiniType<string[]> =>
  z.array(text(LONGEST_SETTING)).check(z.maxLength(most));
const natural = z.int().check(z.gte(0));

/** It gives a copy, since the original may be a small view of a huge buffer. */
function typedArray<Values extends Uint8Array | Int16Array | Float32Array>(
  Type: new () => Values,
  most: number,
  isAllowed: (value: number) => boolean = () => true,
): z.ZodMiniType<Values> {
  return z.pipe(
    z.custom<Values>((values) => values instanceof Type && values.length <= most && values.every(isAllowed)),
    z.transform((values) => values.slice() as Values),
  );
}

const input = typedArray<Uint8Array>(Uint8Array, MOST_BYTES);

/** `set` is 0 for the bench's own traces, and then counts those that were prepared. */
const requestSchema = z
  .discriminatedUnion('kind', [
    z.object({ kind: z.literal('capture'), set: natural, from: natural, to: natural }),
    z.object({ kind: z.literal('call'), input }),
    z.object({ kind: z.literal('glitch'), input, faults: texts(MOST_FAULTS) }),
    z.object({ kind: z.literal('prepare'), set: natural, steps: texts(MOST_PREPARATIONS) }),
    z.object({
      kind: z.literal('attack'),
      set: natural,
      name: text(LONGEST_SETTING),
      options: z.record(text(LONGEST_SETTING), text(LONGEST_SETTING)),
    }),
    z.object({
      kind: z.literal('handIn'),
      form: z.enum(ANSWER_FORMS),
      parts: typedArray<Int16Array>(Int16Array, MOST_BYTES, (part) => part >= UNKNOWN && part <= 255),
    }),
  ])
  .check(
    z.refine(
      (request) =>
        request.kind !== 'handIn' || request.form !== 'bits' || request.parts.every((bit) => bit <= 1),
    ),
  );

const name = text(LONGEST_NAME);
const series = z.object({
  name,
  count: natural,
  values: typedArray<Float32Array>(Float32Array, MOST_KEPT, (value) => !Number.isNaN(value)),
});
const chart = z.object({
  title: name,
  x: name,
  y: name,
  dots: z.boolean(),
  series: z.array(series).check(z.minLength(1), z.maxLength(MOST_SERIES)),
});

const problem = z.object({
  message: text(LONGEST_LINE),
  line: z.optional(natural),
  column: z.optional(natural),
});

export const messageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('request'), request: requestSchema }),
  z.object({ kind: z.literal('print'), line: text(LONGEST_LINE) }),
  z.object({ kind: z.literal('plot'), chart }),
  /** The script has begun, or one of our statistics is at work for it. */
  z.object({ kind: z.literal('working') }),
  z.object({ kind: z.literal('end'), problem: z.optional(problem) }),
]);

export type Request = z.output<typeof requestSchema>;
export type Message = z.output<typeof messageSchema>;

/** Why a script did not run to its end. Lines and columns count from 1. */
export type Problem = z.output<typeof problem>;

/** Requests are answered one by one, in order. */
export type Response = { result: unknown } | { refusal: string };
