// What the lecturer can ask of the slides, and the keys that ask it in either window.
import { useEffect } from 'react';

/** The notes' window passes these on to the slides. */
export const COMMANDS = [
  'onward',
  'next',
  'back',
  'first',
  'blank',
  'qr',
  'uncover',
  'key',
  'picture',
] as const;

export type Command = (typeof COMMANDS)[number];

/** A browser allows the last two only in the window in which the key was pressed. */
export type Deed = Command | 'notes' | 'fullScreen';

const KEYS: Partial<Record<string, Deed>> = {
  PageDown: 'onward',
  ArrowRight: 'next',
  ArrowDown: 'onward',
  ' ': 'onward',
  PageUp: 'back',
  ArrowLeft: 'back',
  ArrowUp: 'back',
  Home: 'first',
  '.': 'blank',
  b: 'blank',
  q: 'qr',
  Escape: 'uncover',
  k: 'key',
  p: 'picture',
  n: 'notes',
  f: 'fullScreen',
  F5: 'fullScreen',
};

/** The scope and a slider have their own use for the arrows, and so have the key's bytes with Shift. Page Up and Down, which clickers send, are ours anywhere. */
function isForUs({ key, target, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return false;
  const inside = (selector: string): boolean =>
    target instanceof Element && target.closest(selector) !== null;
  if (key === ' ') return !inside('button, input, select, summary');
  if (key.startsWith('Arrow')) return !shiftKey && !inside('input, select, .scope');
  if (key === 'Home') return !inside('input, select, .scope');
  return key.startsWith('Page') || !inside('input:not([type=range]), select');
}

export function useKeys(actions: Partial<Record<Deed, () => void>>): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const deed = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
      const action = deed && actions[deed];
      if (!action || !isForUs(event)) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    }
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  });
}
