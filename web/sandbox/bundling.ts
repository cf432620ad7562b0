// A plugin for the build. `import text from './file.ts?bundled'` gives that file and all that it imports as the text
// of one script, since the sandbox can fetch nothing. The script leaves the file's exports in `bundled`.
import { build, type Plugin, type Rolldown } from 'vite';

const SUFFIX = '?bundled';

export const bundling: Plugin = {
  name: 'bundling',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith(SUFFIX)) return null;
    const entry = id.slice(0, -SUFFIX.length);
    const [
      {
        output: [chunk],
      },
    ] = (await build({
      configFile: false,
      logLevel: 'error',
      build: { write: false, lib: { entry, name: 'bundled', formats: ['iife'] } },
    })) as [Rolldown.RolldownOutput];
    for (const file of chunk.moduleIds.filter((each) => !each.startsWith('\0'))) this.addWatchFile(file);
    return `export default ${JSON.stringify(chunk.code)};`;
  },
};
