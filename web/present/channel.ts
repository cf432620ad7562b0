// How the slides and their notes keep in step. The slides alone hold the place, and the notes are their remote control.
// A broadcast channel needs no server and no secure context, and finds the other window again after a reload of either.
import { useEffect, useEffectEvent, useMemo } from 'react';
import * as z from 'zod/mini';
import { COMMANDS } from './keys.ts';

/** Each slide has two beats: its question, and then the run that answers it. */
export const BEATS = 2;

const beatSchema = z.int().check(z.gte(0));

/** What the room sees. */
export const screenSchema = z.object({
  items: z.array(z.string()),
  beat: beatSchema,
  cover: z.optional(z.enum(['blank', 'qr'])),
  isKeyShown: z.boolean(),
  /** What the answer's run has shown. */
  feedback: z.optional(z.string()),
});

export type Screen = z.output<typeof screenSchema>;

/** The other window may run another release, so what it sends is checked. */
const messageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('screen'), screen: screenSchema }),
  z.object({ kind: z.literal('slides closed') }),
  z.object({ kind: z.literal('notes opened') }),
  z.object({ kind: z.literal('command'), command: z.enum(COMMANDS) }),
  z.object({ kind: z.literal('go'), beat: beatSchema }),
]);

export type Message = z.output<typeof messageSchema>;

type Send = (message: Message) => void;

/** `name` is of one tab's slides, so that a rehearsal in another tab moves nothing here. It gives what sends. */
export function useChannel(name: string, onMessage: (message: Message, reply: Send) => void): Send {
  const channel = useMemo(() => new BroadcastChannel(`leaklab slides ${name}`), [name]);
  const hear = useEffectEvent(onMessage);
  useEffect(() => {
    function listener({ data }: MessageEvent): void {
      const message = messageSchema.safeParse(data).data;
      if (message) hear(message, (reply) => channel.postMessage(reply));
    }
    channel.addEventListener('message', listener);
    return () => channel.removeEventListener('message', listener);
  }, [channel]);
  return useMemo(() => (message) => channel.postMessage(message), [channel]);
}
