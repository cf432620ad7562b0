// Light or dark: the system's choice, until the user makes their own.
import { Cell, useCell } from './kept.ts';
import { readSetting, writeSetting } from './setting.ts';

export type Theme = 'light' | 'dark';

const systemDark = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;

root.dataset.theme = readSetting('theme') ?? '';

function currentTheme(): Theme {
  const chosen = root.dataset.theme;
  if (chosen === 'light' || chosen === 'dark') return chosen;
  return systemDark.matches ? 'dark' : 'light';
}

const shown = new Cell(currentTheme());
systemDark.addEventListener('change', () => shown.set(currentTheme()));

export function useTheme(): Theme {
  return useCell(shown)[0];
}

export function setTheme(theme: Theme): void {
  root.dataset.theme = theme;
  writeSetting('theme', theme);
  shown.set(theme);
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
