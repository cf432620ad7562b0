// Light or dark: the system's choice, until the user makes their own.
import { useSyncExternalStore } from 'react';
import { readSetting, writeSetting } from './setting.ts';

export type Theme = 'light' | 'dark';

const systemDark = matchMedia('(prefers-color-scheme: dark)');
const changes = new EventTarget();
const root = document.documentElement;

root.dataset.theme = readSetting('theme') ?? '';

function currentTheme(): Theme {
  const chosen = root.dataset.theme;
  if (chosen === 'light' || chosen === 'dark') return chosen;
  return systemDark.matches ? 'dark' : 'light';
}

function subscribe(notify: () => void): () => void {
  const sources = [systemDark, changes];
  for (const source of sources) source.addEventListener('change', notify);
  return () => sources.forEach((source) => source.removeEventListener('change', notify));
}

export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, currentTheme);
}

export function setTheme(theme: Theme): void {
  root.dataset.theme = theme;
  writeSetting('theme', theme);
  changes.dispatchEvent(new Event('change'));
}

const colours = new Map<string, string>();

/** A colour of tokens.css, such as `series-1`, as a canvas can use it. */
export function tokenColour(token: string, theme: Theme): string {
  const key = `${theme} ${token}`;
  if (!colours.has(key)) {
    const probe = root.appendChild(document.createElement('span'));
    probe.style.cssText = `color-scheme: ${theme}; color: var(--${token})`;
    colours.set(key, getComputedStyle(probe).color);
    probe.remove();
  }
  return colours.get(key) ?? '';
}
