// Small choices that a browser remembers. Storage may be blocked, and these are not worth a message.
import { attempt } from './attempt.ts';

export function readSetting(name: string): string | null {
  return attempt(() => localStorage.getItem(`leaklab-${name}`)).value ?? null;
}

export function writeSetting(name: string, value: string): void {
  attempt(() => localStorage.setItem(`leaklab-${name}`, value));
}
