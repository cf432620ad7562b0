// The ways in which code in a worker could make a request, or touch what a site stores.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll } from 'vitest';

export const WAYS = {
  fetch: 'fetch(url, { mode: "no-cors" })',
  xhr: '{ const request = new XMLHttpRequest(); request.open("GET", url, false); request.send() }',
  socket: 'new Promise((done) => (new WebSocket(url.replace("http", "ws")).onerror = done))',
  events:
    'new Promise((done) => { const source = new EventSource(url); source.onerror = () => done(source.close()) })',
  scripts: 'importScripts(url)',
  module: 'import(url)',
  font: 'new FontFace("a", `url(${url})`).load()',
  nested: `new Promise((done) => {
      const code = 'fetch("' + url + '").finally(() => postMessage(0))';
      Object.assign(new Worker(URL.createObjectURL(new Blob([code]))), { onmessage: done, onerror: done });
    })`,
};

/** An expression that tries them all, and gives a promise of how each ended. */
export const USING_STORAGE = `Promise.allSettled([
  async () => indexedDB.deleteDatabase('leaklab'),
  async () => indexedDB.open('planted'),
  async () => caches.open('planted'),
  async () => navigator.storage.getDirectory(),
  async () => localStorage.clear(),
].map((way) => way())).then((all) => all.map(({ status }) => status))`;

/** A server on the loopback that notes each request. */
export function listening() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { 'access-control-allow-origin': '*', 'content-type': 'text/javascript' }).end();
  });
  beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => server.close());

  const address = () => `http://127.0.0.1:${server.address().port}`;

  /** An expression that tries these ways, and gives a promise of their count. */
  function callingHome(names = Object.keys(WAYS)) {
    const calls = names.map((name) => `(async (url) => ${WAYS[name]})("${address()}/${name}")`);
    return `Promise.allSettled([${calls.join()}]).then((all) => all.length)`;
  }
  return { requests, address, callingHome };
}
