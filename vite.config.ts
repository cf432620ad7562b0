import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import mdx from '@mdx-js/rollup';
import react from '@vitejs/plugin-react';
import rehypeKatex from 'rehype-katex';
import remarkGfm from 'remark-gfm';
import remarkMath from 'remark-math';
import remarkSmartypants from 'remark-smartypants';
import { defineConfig, type Plugin, type Rolldown } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { remarkExcerpts } from './web/prose/excerpts/plugin.ts';
import { bundling } from './web/sandbox/bundling.ts';
import { PAGE_POLICY } from './web/sandbox/policy.ts';

/** What the published site has and the development server does without. */
const publishing: Plugin = {
  name: 'publishing',
  apply: 'build',
  applyToEnvironment: ({ name }) => name === 'client',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: PAGE_POLICY } },
  ],
  generateBundle() {
    const notices = {
      'licence.txt': 'LICENSE',
      'third-party.txt': 'THIRD-PARTY.md',
      // Clang's package names this licence, but has no copy of it.
      'apache-licence.txt': 'node_modules/typescript/LICENSE.txt',
      // Workers load these, and Vite's list of licences does not look into them.
      'capstone-licence.txt': 'node_modules/@alexaltea/capstone-js/LICENSE',
      'hdf5-licence.txt': 'node_modules/h5wasm/LICENSE.txt',
      'intel-hex-licence.txt': 'node_modules/nrf-intel-hex/LICENSE',
      'workbox-licence.txt': 'node_modules/workbox-precaching/LICENSE',
    };
    for (const [fileName, file] of Object.entries(notices))
      this.emitFile({ type: 'asset', fileName, source: readFileSync(file) });
  },
};

/** Builds the service worker, with the list of the site's files. Browsers take the WOFF2 of each font. */
const offline = VitePWA({
  strategies: 'injectManifest',
  srcDir: 'web/offline',
  filename: 'service-worker.ts',
  injectRegister: false,
  manifest: false,
  injectManifest: {
    rollupFormat: 'iife',
    globPatterns: ['**/*'],
    globIgnores: ['**/*.{ttf,woff,gz}'],
    maximumFileSizeToCacheInBytes: 2 ** 25,
  },
}).map((plugin): Plugin => ({ ...plugin, applyToEnvironment: ({ name }) => name === 'client' }));

/** `leaklab` serves these in place of the files beside them. */
const compression: Plugin = {
  name: 'compression',
  apply: 'build',
  applyToEnvironment: ({ name }) => name === 'client',
  writeBundle({ dir = '' }) {
    const assets = join(dir, 'assets');
    for (const name of readdirSync(assets).filter((each) => /\.(js|css|wasm|elf)$/.test(each)))
      writeFileSync(join(assets, `${name}.gz`), gzipSync(readFileSync(join(assets, name))));
  },
};

const SCRIPTING_TYPES = 'lab/running/scripting/api.ts';

const libraryTypes: Plugin = {
  name: 'library-types',
  apply: 'build',
  applyToEnvironment: ({ name }) => name === 'ssr',
  async generateBundle() {
    const { default: typescript } = await import('typescript');
    const files = { 'library.d.ts': 'cli/library.ts', 'scripting.d.ts': SCRIPTING_TYPES };
    for (const [fileName, file] of Object.entries(files)) {
      const { outputText } = typescript.transpileDeclaration(readFileSync(file, 'utf8'), {});
      const source = outputText.replaceAll(`../${SCRIPTING_TYPES}`, './scripting.js');
      this.emitFile({ type: 'asset', fileName, source });
    }
  },
};

// KaTeX renames its classes between versions, so package.json keeps to the one that rehype-katex uses.
const prose = mdx({
  remarkPlugins: [remarkGfm, remarkMath, remarkSmartypants, remarkExcerpts],
  rehypePlugins: [rehypeKatex],
});

// zarrita's own unpackers, which lab/traces/formats/zarr-chunks.ts replaces.
const external = /^numcodecs\//;

/** Many modules that load by themselves have one name, so their chunks also take the name of their folder. */
function chunkFileNames({ name, facadeModuleId }: Rolldown.PreRenderedChunk): string {
  const isCommon = facadeModuleId && ['run', 'secret', 'tasks', 'text'].includes(name);
  return `assets/${isCommon ? `${basename(dirname(facadeModuleId))}-` : ''}[name]-[hash].js`;
}

const NODE_WORKER = 'lab/running/worker/node-entry.ts';

/** Node starts sooner from one file than from forty. So all that a worker imports at once shares a chunk. */
function workerChunkOf(id: string, graph: Rolldown.ChunkingContext): string | null {
  const importers = new Set(graph.getModuleInfo(id)?.importers);
  for (const each of importers)
    graph.getModuleInfo(each)?.importers.forEach((importer) => importers.add(importer));
  return [...importers].some((each) => each.endsWith(NODE_WORKER)) ? 'core' : null;
}

const rolldownOptions = { external, output: { chunkFileNames } };

const license = { fileName: 'bundled-licences.txt' };

export default defineConfig(({ command }) => ({
  base: './',
  plugins: [prose, react(), bundling, publishing, compression, offline, libraryTypes],
  worker: { format: 'es', rolldownOptions },
  environments: {
    client: { build: { outDir: 'dist/site', license, assetsInlineLimit: 0, rolldownOptions } },
    ssr: {
      resolve: { noExternal: command === 'build' || undefined },
      build: {
        outDir: 'dist/node',
        copyPublicDir: false,
        emitAssets: true,
        license,
        rolldownOptions: {
          external,
          input: {
            leaklab: 'cli/main.ts',
            library: 'cli/library.ts',
            worker: NODE_WORKER,
          },
          output: {
            // lab/platform/node.ts finds the package's root from its own depth.
            chunkFileNames: '[name]-[hash].js',
            codeSplitting: { groups: [{ name: workerChunkOf }] },
          },
        },
      },
    },
  },
}));
