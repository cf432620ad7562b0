// What a lab needs of a student's device. Each check does the thing itself.
import { formatCount } from '../../common/format.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { compare, tabulate } from '../bench/useComparison.ts';
import { memoryMode } from '../device/memory.ts';
import type { CompilerState } from '../offline/compiler.ts';
import { keptOffline, type OfflineState } from '../offline/offline.ts';
import { askToLast, EVICTION, isLasting } from '../storage/lasting.ts';
import { clearProgress, loadProgress, saveProgress } from '../storage/progress.ts';
import { pool } from '../ui/pool.ts';

export interface Finding {
  /** `bad` stops the lab, and `warn` only hinders it. */
  mark: 'good' | 'warn' | 'bad';
  text: string;
}

interface Check {
  title: string;
  run: () => Promise<Finding>;
  /** What it means if `run` fails. */
  failure: Finding;
}

const TRACES = 10_000;

/** Some five times what two recent cores take. */
const SLOW_SECONDS = 10;

const NARROW_PIXELS = 768;

async function breakKey(): Promise<Finding> {
  const comparison = compare({
    ...DEFAULT_SETUP,
    devices: DEFAULT_SETUP.devices.slice(0, 1),
    traces: TRACES,
  });
  const start = performance.now();
  await comparison.run();
  const seconds = (performance.now() - start) / 1000;
  const last = comparison.state.sides[0]?.frames.at(-1);
  if (!(last && 'confirmed' in last && last.confirmed))
    throw comparison.state.error ?? new Error('The key was not found.');
  const took = `It broke an AES key, and took ${formatCount(TRACES)} traces in ${seconds.toFixed(1)} s on ${pool.size} ${pool.size > 1 ? 'threads' : 'thread'}.`;
  return seconds > SLOW_SECONDS
    ? { mark: 'warn', text: `${took} That is slow: close other tabs, and plug in the charger.` }
    : { mark: 'good', text: took };
}

async function runTypedCode(): Promise<Finding> {
  if ((await tabulate('input + guess'))[257] !== 2) throw new Error('It gave a wrong value.');
  return { mark: 'good', text: 'The models that you type can run.' };
}

async function keepProgress(): Promise<Finding> {
  const lesson = 'device check';
  await saveProgress({ lesson, seed: 1, current: '', steps: {} });
  const read = await loadProgress(lesson);
  await clearProgress(lesson);
  if (!read) throw new Error('What was stored did not come back.');
  askToLast();
  if (!(await isLasting()))
    return { mark: 'warn', text: `Progress is stored. ${EVICTION} Save it to a file, under Your data.` };
  return {
    mark: 'good',
    text: 'Progress can be kept. In a private window, it lasts only until that is closed.',
  };
}

async function keepApp(): Promise<Finding> {
  const state = await keptOffline();
  if (state === 'failed') throw new Error('No copy could be kept.');
  return state === 'ready'
    ? {
        mark: 'good',
        text: 'This browser holds the app and its lessons, which need no network in the lab. The C compiler is kept separately.',
      }
    : { mark: 'warn', text: 'It needs its server here: only HTTPS and localhost can work offline.' };
}

const COMPILER: Record<CompilerState, Finding> = {
  absent: { mark: 'warn', text: 'It is not kept, so the workshop and the steps in C need the network.' },
  saving: { mark: 'warn', text: 'It is being fetched. Keep this tab open.' },
  kept: { mark: 'good', text: 'It is kept, so you can write C without a network.' },
  failed: { mark: 'warn', text: 'It could not be kept: the network failed, or storage is full.' },
};

/** Unlike the checks, this changes while the page is open. Without the app, a kept compiler is of no use. */
export function findingOnCompiler(app: OfflineState, compiler: CompilerState): Finding {
  if (app === 'ready') return COMPILER[compiler];
  return {
    mark: 'warn',
    text: 'It cannot be kept here, so the workshop and the steps in C need the network.',
  };
}

function tellMemory(): Promise<Finding> {
  const limit =
    memoryMode.value === 'small'
      ? '256 MiB, which suits a tablet. The switch at the foot of the page changes that'
      : '1 GiB. If the tab crashes, turn on the 256 MiB mode at the foot of the page';
  return Promise.resolve({ mark: 'good', text: `An analysis may take ${limit}.` });
}

function measureScreen(): Promise<Finding> {
  const size = `The window is ${innerWidth} by ${innerHeight}.`;
  return Promise.resolve(
    innerWidth < NARROW_PIXELS
      ? { mark: 'warn', text: `${size} All works, but the text and the bench will not fit side by side.` }
      : { mark: 'good', text: size },
  );
}

export const CHECKS: Check[] = [
  {
    title: 'The emulator',
    run: breakKey,
    failure: {
      mark: 'bad',
      text: 'It needs WebAssembly with SIMD, and workers. Try a current Chrome, Edge or Firefox.',
    },
  },
  {
    title: 'Typed code',
    run: runTypedCode,
    failure: {
      mark: 'bad',
      text: 'Lesson 3 needs a sandboxed frame, which an extension or the page around this one may be blocking.',
    },
  },
  {
    title: 'Storage',
    run: keepProgress,
    failure: { mark: 'warn', text: 'The lessons work, but start afresh after a reload.' },
  },
  {
    title: 'Offline',
    run: keepApp,
    failure: {
      mark: 'warn',
      text: 'The network failed, or storage is full or blocked. All works while online.',
    },
  },
  { title: 'Memory', run: tellMemory, failure: { mark: 'warn', text: '' } },
  { title: 'The screen', run: measureScreen, failure: { mark: 'warn', text: '' } },
];
