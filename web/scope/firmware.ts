// Where the scope gets a firmware and its source: from the user, or from the app.
import { createContext } from 'react';
import { findSource, type Sources } from '../../lab/evaluation/report/sources.ts';

export interface OwnFirmware {
  file?: Uint8Array;
  sources?: Sources;
}

export const FirmwareContext = createContext<OwnFirmware>({});

const texts = import.meta.glob<string>(['../../wasm/**/*.{c,h,S}', '!../../wasm/analysis/**'], {
  query: '?raw',
  import: 'default',
});

/** Nothing if that file is not at hand. */
export function sourceReader({ sources }: OwnFirmware, path = ''): (() => Promise<string>) | undefined {
  if (!sources) return texts[`../../${path}`];
  const text = findSource(sources, path);
  return text === undefined ? undefined : () => Promise.resolve(text);
}

/** The app's own, in one folder. */
export async function sourcesIn(folder: string): Promise<Sources> {
  const found = Object.entries(texts).filter(([path]) => path.startsWith(`../../${folder}/`));
  return new Map(
    await Promise.all(
      found.map(async ([path, read]) => [path.slice('../../'.length), await read()] as const),
    ),
  );
}
