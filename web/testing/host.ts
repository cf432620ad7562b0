// A plain file host: the site in a sub-folder, with no headers of its own, and a course page that frames it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

export const FOLDER = '/courses/security/lab/';

/** The least that docs/guides/hosting.md asks of a course page. */
const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-downloads allow-modals';

/** `show` puts another release in the folder. `asked` has every path that was requested, and `missed` those not found. */
export async function hostSite(site = 'dist/site') {
  let files = sirv(site);
  const asked: string[] = [];
  const missed: string[] = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
    const miss = () => {
      if (pathname !== '/favicon.ico') missed.push(pathname);
      response.writeHead(404).end();
    };
    asked.push(pathname);
    if (pathname === '/week-3') {
      const frame = `<iframe src="${searchParams.get('lab')}" sandbox="${SANDBOX}" style="width: 100%; height: 85vh; border: 0"></iframe>`;
      response.setHeader('Content-Type', 'text/html');
      response.end(
        `<!doctype html><meta name="viewport" content="width=device-width"><h1>Week 3</h1>${frame}`,
      );
    } else if (pathname.startsWith(FOLDER)) {
      request.url = request.url?.slice(FOLDER.length - 1);
      files(request, response, miss);
    } else miss();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    asked,
    missed,
    address: `http://127.0.0.1:${port}${FOLDER}`,
    show: (release: string) => (files = sirv(release)),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
