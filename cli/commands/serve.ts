import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { UserError } from '../../common/errors.ts';
import { packageRoot } from '../../lab/platform/node.ts';
import { wholeNumberIn } from '../support/options.ts';
import { note } from '../support/report.ts';
import { siteAt } from '../support/site.ts';

/** A server on every interface is reached by this machine's own addresses. */
function hostsFor(host: string): string[] {
  if (host !== '0.0.0.0' && host !== '::') return [host.includes(':') ? `[${host}]` : host];
  const outward = Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal);
  return ['127.0.0.1', ...outward.map(({ address }) => address)];
}

async function serve({ port, host }: { port: number; host: string }, command: Command): Promise<void> {
  const [stray] = command.args;
  if (stray !== undefined) {
    throw new UserError(
      `There is no command "${stray}". Choose from ${command.commands.map((each) => each.name()).join(', ')}.`,
    );
  }
  const site = fileURLToPath(new URL('dist/site', packageRoot));
  const server = createServer(siteAt(site));
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE')
      throw new UserError(
        `Port ${port} is taken. Choose another with --port, or any free one with --port 0.`,
      );
    throw new UserError(`Cannot serve on ${host}, port ${port}: ${message}.`);
  });
  server.on('error', ({ message }) => note(`A connection failed: ${message}.`));
  const addresses = hostsFor(host).map((each) => `http://${each}:${(server.address() as AddressInfo).port}/`);
  console.log(`LeakLab is at ${addresses.join('\n       and at ')}`);
}

/** Serving is what the program does when it is given no command. */
export function addServe(program: Command): void {
  program
    .description(
      'A lab for side-channel attacks on an emulated Cortex-M. With no command, it serves the app.',
    )
    .option('--port <number>', 'the port to serve on', wholeNumberIn(0, 65_535), 8448)
    .option('--host <address>', 'the address to serve on; 0.0.0.0 lets a class in', '127.0.0.1')
    .helpCommand(true)
    .allowExcessArguments()
    .action(serve);
}
