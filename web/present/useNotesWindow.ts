// The slides' side of the notes' window: it opens that, tells it what is on the screen, and obeys it.
import { randomBytes } from '@noble/hashes/utils.js';
import { useEffect, useEffectEvent, useState } from 'react';
import * as z from 'zod/mini';
import { toHex } from '../../common/hex.ts';
import { useTyped } from '../ui/kept.ts';
import { type Screen, useChannel } from './channel.ts';
import type { Command } from './keys.ts';

interface NotesWindow {
  open: () => void;
  /** If the browser has refused the window: the address at which the lecturer can open it. */
  blockedAddress?: string;
  dismiss: () => void;
}

export function useNotesWindow(
  screen: Screen,
  commands: Record<Command, () => void>,
  goTo: (beat: number) => void,
): NotesWindow {
  const [name, setName] = useTyped('name of the slides', z.string(), toHex(randomBytes(4)));
  const [isBlocked, setBlocked] = useState(false);
  const address = new URL(`#/present/notes/${name}`, location.href).href;

  const send = useChannel(name, (message, reply) => {
    if (message.kind === 'command') commands[message.command]();
    if (message.kind === 'go') goTo(message.beat);
    if (message.kind !== 'notes opened') return;
    setBlocked(false);
    reply({ kind: 'screen', screen });
  });

  const tell = useEffectEvent(() => send({ kind: 'screen', screen }));
  const contents = JSON.stringify(screen);
  useEffect(() => {
    tell();
  }, [contents]);
  useEffect(() => {
    const close = (): void => send({ kind: 'slides closed' });
    const resume = (): void => tell();
    addEventListener('pagehide', close);
    addEventListener('pageshow', resume);
    return () => {
      removeEventListener('pagehide', close);
      removeEventListener('pageshow', resume);
      close();
    };
  }, [send]);

  function open(): void {
    // Only what has been set outlasts a reload.
    setName(name);
    const opened = window.open(address, `leaklab-notes-${name}`, 'popup,width=1100,height=760');
    opened?.focus();
    setBlocked(!opened);
  }

  return { open, blockedAddress: isBlocked ? address : undefined, dismiss: () => setBlocked(false) };
}
