import type { ReactNode } from 'react';
import { type CompilerState, keepCompiler, offlineCompiler } from '../offline/compiler.ts';
import { applyUpdate, keepOffline, offline, type OfflineState, update } from '../offline/offline.ts';
import { doubtfulDownload } from '../ui/download.ts';
import { useCell } from '../ui/kept.ts';
import { memoryMode, setMemoryMode } from './memory.ts';
import './device-bar.css';

const OFFLINE: Record<OfflineState, string> = {
  unavailable: 'LeakLab needs its server here: only HTTPS and localhost can work offline.',
  later: 'Not yet kept for offline use.',
  saving: 'Keeping a copy for offline use…',
  ready: 'Ready offline.',
  failed: 'No copy could be kept for offline use: the network failed, or storage is full or blocked.',
};

const COMPILER: Record<CompilerState, string> = {
  absent: 'The C compiler still needs the network.',
  saving: 'Keeping the C compiler…',
  kept: 'So is the C compiler.',
  failed: 'The C compiler could not be kept: the network failed, or storage is full.',
};

function CompilerOffer(): ReactNode {
  const [state] = useCell(offlineCompiler);
  return (
    <>
      <span role="status" data-compiler={state}>
        {COMPILER[state]}
      </span>
      {(state === 'absent' || state === 'failed') && (
        <button className="quiet" onClick={() => void keepCompiler()}>
          Keep the compiler too (24 MB)
        </button>
      )}
    </>
  );
}

function UpdateOffer(): ReactNode {
  const [state, setState] = useCell(update);
  if (state === 'none') return null;
  return (
    <div className="card row corner-note" role="status">
      <span>
        {state === 'waiting'
          ? 'A newer LeakLab is ready. Your progress and your notebook are kept.'
          : 'Close LeakLab’s other tabs first: they still run this version.'}
      </span>
      <button className="primary" onClick={applyUpdate}>
        Reload
      </button>
      <button onClick={() => setState('none')}>Later</button>
    </div>
  );
}

function DownloadNote(): ReactNode {
  const [name, setName] = useCell(doubtfulDownload);
  if (name === undefined) return null;
  return (
    <div className="card row corner-note" role="status">
      <span>
        This page came over plain HTTP, so the browser may hold back <code>{name}</code>. Open its list of
        downloads, and choose Keep.
      </span>
      <button onClick={() => setName(undefined)}>Close</button>
    </div>
  );
}

/** Under every page: what this browser has kept, and how much memory it may use. */
export function DeviceBar(): ReactNode {
  const [state] = useCell(offline);
  const isSmall = useCell(memoryMode)[0] === 'small';
  return (
    <aside className="row muted device-bar" aria-label="This browser">
      <span data-offline={state}>{OFFLINE[state]}</span>
      {state === 'ready' && <CompilerOffer />}
      {state === 'failed' && (
        <button className="quiet" onClick={() => void keepOffline()}>
          Keep a copy
        </button>
      )}
      <label className="row">
        <input
          type="checkbox"
          role="switch"
          checked={isSmall}
          onChange={() => setMemoryMode(isSmall ? 'full' : 'small')}
        />
        256 MiB mode, for tablets
      </label>
      <UpdateOffer />
      <DownloadNote />
    </aside>
  );
}
