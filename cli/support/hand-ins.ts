// Finds the hand-ins in folders. Whatever is there and is not read is listed with the cause.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  checkCount,
  gather,
  type Gathered,
  type Refused,
  refused,
} from '../../lab/running/assignments/gathering.ts';
import type { Source } from '../../lab/traces/tables/source.ts';
import { explained, openSource } from './disk.ts';

export async function gatherFrom(paths: string[]): Promise<Gathered[]> {
  const sources: Source[] = [];
  const unread: Refused[] = [];
  /** A link may lead back to a folder above it. */
  const visited = new Set<string>();

  /** Takes a file, or gives what is in a folder. */
  function take(path: string): string[] {
    try {
      if (!statSync(path).isDirectory()) {
        sources.push(openSource(path));
        return [];
      }
      if (visited.has(realpathSync(path))) return [];
      // Such as .git, whose files would fill the list.
      if (basename(path).startsWith('.') && !paths.includes(path)) {
        unread.push({
          file: path,
          problem: 'It is a hidden folder. To mark what it holds, name it as well.',
        });
        return [];
      }
      visited.add(realpathSync(path));
      return readdirSync(path).map((name) => join(path, name));
    } catch (error) {
      if (paths.includes(path)) throw explained(error, `read ${path}`);
      unread.push(refused(path, explained(error, 'read it')));
      return [];
    }
  }

  const queue = [...paths];
  for (const path of queue) {
    for (const inner of take(path)) queue.push(inner);
    checkCount(sources.length + unread.length);
  }
  return [...(await gather(sources)), ...unread];
}
