import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { serveApp } from '../web/testing/browser.ts';
import { siteAt } from './support/site.ts';
import { expectMistake, workspace } from './testing/command.ts';

const { cwd, leaklab, write } = workspace();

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

it.each(['bytes=10-5', 'bytes=-5', 'bytes=99999999-', 'bytes=a-b,', '-'])(
  'answers the range %s with the whole page, and goes on',
  async (range) => {
    const answer = await fetch(server.address, { headers: { range } });
    expect(answer.status).toBe(200);
    expect(await answer.text()).toBe(await (await fetch(server.address)).text());
  },
);

it('follows a site that is removed and built again', async () => {
  const site = join(cwd, 'site');
  function build(page, script) {
    mkdirSync(join(site, 'assets'), { recursive: true });
    write('site/index.html', page);
    write(`site/assets/${script}`, '');
  }
  build('old', 'old.js');
  const own = createServer(siteAt(site)).listen(0, '127.0.0.1');
  await once(own, 'listening');
  const ask = (path, headers) => fetch(`http://127.0.0.1:${own.address().port}/${path}`, { headers });
  try {
    const cached = { 'if-none-match': (await ask('')).headers.get('etag') };
    expect((await ask('', cached)).status).toBe(304);
    rmSync(site, { recursive: true });
    expect((await ask('')).status).toBe(404);
    build('a longer page', 'new.js');
    expect(await (await ask('?from=course', cached)).text()).toBe('a longer page');
    expect((await ask('assets/old.js')).status).toBe(404);
    expect((await ask('assets/new.js')).status).toBe(200);
  } finally {
    own.close();
  }
});

it('says what to do when its port is taken', () => {
  expectMistake(
    leaklab(`--port ${new URL(server.address).port}`),
    /Port \d+ is taken. Choose another with --port/,
  );
});
