import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { serveApp } from '../web/testing/browser.ts';
import { expectMistake, workspace } from './testing/command.ts';

const { leaklab } = workspace();

let server;
beforeAll(async () => {
  server = await serveApp();
});
afterAll(() => server.stop());

it('serves the app on this machine only, and has browsers ask again for its page', async () => {
  expect(server.address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const page = await fetch(server.address);
  expect(page.headers.get('cache-control')).toBe('no-cache');
  const [, script] = /src="(.*?)"/.exec(await page.text());
  const { headers } = await fetch(new URL(script, server.address));
  expect(Object.fromEntries(headers)).toMatchObject({
    'content-encoding': 'gzip',
    'content-type': 'text/javascript',
    'cache-control': expect.stringContaining('immutable'),
  });
});

// These are sent as they stand. fetch would tidy them first.
it.each([
  '/package.json',
  '/../node/leaklab.js',
  '/../../package.json',
  '/..%2fnode%2fleaklab.js',
  '/%2e%2e/node/leaklab.js',
  '/assets/../../node/leaklab.js',
  '/..\\node\\leaklab.js',
  '/assets/',
  '/index.html%00',
  '/%',
])('has nothing at %s', async (path) => {
  const [response] = await once(get(server.address, { path }), 'response');
  expect(response.resume().statusCode).toBe(404);
});

it('says what to do when its port is taken', () => {
  expectMistake(
    leaklab(`--port ${new URL(server.address).port}`),
    /Port \d+ is taken. Choose another with --port/,
  );
});
