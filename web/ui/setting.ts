// Small choices that a browser remembers. Storage may be blocked, and these are not worth a message.

export function readSetting(name: string): string | null {
  try {
    return localStorage.getItem(`leaklab-${name}`);
  } catch {
    return null;
  }
}

export function writeSetting(name: string, value: string): void {
  try {
    localStorage.setItem(`leaklab-${name}`, value);
  } catch {
    return;
  }
}
