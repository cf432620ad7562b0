// Answers requests for the built site. Each looks at the disk afresh, so a rebuild shows at once.
import { readFile, stat } from 'node:fs/promises';
import type { IncomingMessage, OutgoingHttpHeaders, RequestListener } from 'node:http';
import { join } from 'node:path';
import { lookup } from 'mrmime';

interface Answer {
  status: number;
  headers?: OutgoingHttpHeaders;
  body?: Buffer;
}

/** The build gives its files plain names. None starts with a dot, so no such path leaves the site. */
const PLAIN_PATH = /^(\/[\w-][\w.-]*)+$/;

/** The files that have been asked for. All readers share one copy, so that slow ones use up neither memory nor open files. */
const copies = new Map<string, { etag: string; body: Promise<Buffer> }>();

function contentsOf(file: string, etag: string): Promise<Buffer> {
  const copy = copies.get(file);
  if (copy?.etag === etag) return copy.body;
  const body = readFile(file);
  copies.set(file, { etag, body });
  body.catch(() => copies.delete(file));
  return body;
}

/** A `Range` is ignored, as HTTP allows: the app asks for none. */
async function answerTo(
  site: string,
  { method, url = '', headers: asked }: IncomingMessage,
): Promise<Answer> {
  if (method !== 'GET' && method !== 'HEAD') return { status: 405, headers: { allow: 'GET, HEAD' } };
  const path = url.replace(/\?.*/s, '').replace(/\/$/, '/index.html');
  if (!PLAIN_PATH.test(path)) return { status: 404 };

  for (const ending of asked['accept-encoding']?.includes('gzip') ? ['.gz', ''] : ['']) {
    const file = join(site, path + ending);
    const stats = await stat(file).catch(() => undefined);
    if (!stats?.isFile()) continue;
    const headers = {
      etag: `W/"${stats.size}-${stats.mtimeMs}"`,
      vary: 'Accept-Encoding',
      // The name of a file in assets/ holds a hash of it. The others change with each release.
      'cache-control': path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      'content-type':
        lookup(path)?.replace(/^text\/(html|plain)$/, '$&;charset=utf-8') ?? 'application/octet-stream',
      ...(ending && { 'content-encoding': 'gzip' }),
    };
    if (asked['if-none-match'] === headers.etag) return { status: 304, headers };
    const body = await contentsOf(file, headers.etag);
    return { status: 200, headers: { ...headers, 'content-length': body.length }, body };
  }
  return { status: 404 };
}

export function siteAt(site: string): RequestListener {
  return (request, response) => {
    answerTo(site, request)
      .then(({ status, headers, body }) => response.writeHead(status, headers).end(body))
      // A rebuild removed the file just now, or the system is short of something.
      .catch(() => response.writeHead(503, { 'retry-after': '1' }).end());
  };
}
