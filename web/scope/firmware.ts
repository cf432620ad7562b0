// Where the scope gets a firmware's source: from the user, or from the app.
import { findSource, type Sources } from '../../lab/evaluation/report/sources.ts';

const texts = import.meta.glob<string>(['../../wasm/**/*.{c,h,S}', '!../../wasm/analysis/**'], {
  query: '?raw',
  import: 'default',
});

/** The `sources` that came with the user's firmware; or else the app's, with any C that the user has `written`. */
export interface Origin {
  sources?: Sources;
  written?: Record<string, string>;
}

/** Nothing if that file is not at hand. */
export function sourceReader({ sources, written }: Origin, path = ''): (() => Promise<string>) | undefined {
  if (!sources && written?.[path] === undefined) return texts[`../../${path}`];
  const text = sources ? findSource(sources, path) : written?.[path];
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
