// Keeps one release of the site, whole. A newer one is fetched beside it, and waits.
import { precacheAndRoute, type PrecacheEntry } from 'workbox-precaching';
import { COMPILER_FILE, compilerCacheOf, WHICH_FILES } from './compiler-files.ts';

interface WorkerEvent extends MessageEvent {
  request: Request;
  waitUntil: (work: Promise<void>) => void;
  respondWith: (response: Promise<Response>) => void;
}

/** The types of a service worker's globals clash with those of a page's, so these few are stated here. */
declare const self: {
  __WB_MANIFEST: PrecacheEntry[];
  registration: ServiceWorkerRegistration;
  clients: {
    claim: () => Promise<void>;
    matchAll: (options: { includeUncontrolled: boolean }) => Promise<{ url: string }[]>;
  };
  skipWaiting: () => Promise<void>;
  addEventListener: (type: 'activate' | 'message' | 'fetch', listener: (event: WorkerEvent) => void) => void;
};

const files = self.__WB_MANIFEST;
const compilerFiles = files.map(({ url }) => url).filter((url) => COMPILER_FILE.test(url));

// Course systems add their own parameters to a link.
precacheAndRoute(
  files.filter(({ url }) => !compilerFiles.includes(url)),
  { ignoreURLParametersMatching: [/./] },
);

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (!COMPILER_FILE.test(request.url)) return;
  const kept = caches.match(request, {
    cacheName: compilerCacheOf(self.registration.scope),
    ignoreVary: true,
  });
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});

// The tab of the first visit needs no reload to go offline.
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

/** Taking over deletes the older release's files, which any other tab may still need. */
async function takeOver(port?: MessagePort): Promise<void> {
  const { scope } = self.registration;
  const tabs = (await self.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) =>
    [scope, `${scope}index.html`].includes(url.replace(/[?#].*/, '')),
  );
  if (tabs.length > 1) port?.postMessage('other tabs are open');
  else await self.skipWaiting();
}

self.addEventListener('message', (event) => {
  const [port] = event.ports;
  if (event.data === WHICH_FILES) port?.postMessage(compilerFiles);
  else event.waitUntil(takeOver(port));
});
