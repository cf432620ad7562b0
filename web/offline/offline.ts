// The page's side of the service worker: when it is registered, and how far it has got.
import { Cell } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';
import { renewCompiler } from './compiler.ts';

/** `unavailable` is for want of a secure context, or on the development server. */
export type OfflineState = 'unavailable' | 'later' | 'saving' | 'ready' | 'failed';
type UpdateState = 'none' | 'waiting' | 'blocked';

/** Some pages make no trace. */
const LATEST_MS = 20_000;
/** Saving hundreds of files would slow down a newcomer's first attack, which comes about now. */
const AFTER_FIRST_TRACE_MS = 8000;

const canKeep = import.meta.env.PROD && 'serviceWorker' in navigator;
export const offline = new Cell<OfflineState>(canKeep ? 'later' : 'unavailable');
export const update = new Cell<UpdateState>('none');
let registration: ServiceWorkerRegistration | undefined;

function follow(followed: ServiceWorkerRegistration): void {
  const look = (): void => {
    const { installing, waiting, active } = followed;
    for (const worker of [installing, waiting, active]) worker?.addEventListener('statechange', look);
    const isSaving = [installing, waiting, active].some((worker) => worker && worker.state !== 'redundant');
    const isReady = active?.state === 'activated';
    offline.set(isReady ? 'ready' : isSaving ? 'saving' : 'failed');
    if (isReady && waiting?.state === 'installed') update.set('waiting');
  };
  followed.onupdatefound = look;
  look();
}

/** Starts to save the app, unless that is done or under way. */
export async function keepOffline(): Promise<void> {
  if (offline.value !== 'later' && offline.value !== 'failed') return;
  offline.set('saving');
  try {
    registration = await navigator.serviceWorker.register('./service-worker.js');
    follow(registration);
    await renewCompiler();
  } catch {
    offline.set('failed');
  }
}

/** Saves the app if need be, and tells how that ended. */
export async function keptOffline(): Promise<OfflineState> {
  await keepOffline();
  while (offline.value === 'saving') await new Promise<void>((resolve) => offline.subscribe(resolve));
  return offline.value;
}

/** On a first visit, the first trace has the network to itself. */
export function keepOfflineLater(): void {
  if (!canKeep) return;
  const keep = (): void => void keepOffline();
  pool.onFirstTrace = () => setTimeout(keep, AFTER_FIRST_TRACE_MS);
  setTimeout(keep, LATEST_MS);
  addEventListener('online', keep);
  // A sandboxed frame throws when it is asked.
  Promise.resolve()
    .then(() => navigator.serviceWorker.controller && keep())
    .catch(() => offline.set('unavailable'));
}

/** Reloads into the release that is waiting, unless another tab still runs this one. */
export function applyUpdate(): void {
  const waiting = registration?.waiting;
  if (!waiting) {
    location.reload();
    return;
  }
  waiting.onstatechange = () => waiting.state === 'activated' && location.reload();
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => update.set('blocked');
  waiting.postMessage('take over', [port2]);
}
