import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { formatCount } from '../../common/format.ts';
import { listSome } from '../../lab/traces/tables/table.ts';
import './drop.css';

/** Each with its path, as far as the browser tells it. */
export type Dropped = [path: string, file: File][];

const MOST_FILES = 20_000;

interface Found {
  files: Dropped;
  /** The hidden folders within what was dropped, which are not searched. */
  hidden: string[];
}

async function collect(entry: FileSystemEntry, found: Found): Promise<void> {
  if (found.files.length > MOST_FILES) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    found.files.push([entry.fullPath.slice(1), file]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await next(); some.length > 0; some = await next())
    for (const each of some) {
      // A hidden folder, such as .git, may hold thousands of files. A hidden file may be a hand-in, or a Zarr array's header.
      if (each.isDirectory && each.name.startsWith('.')) found.hidden.push(each.fullPath.slice(1));
      else await collect(each, found);
    }
}

async function filesIn({ items, files }: DataTransfer): Promise<Found> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory))
    return { files: Array.from(files, (file) => [file.name, file]), hidden: [] };
  const found: Found = { files: [], hidden: [] };
  for (const entry of entries) await collect(entry, found);
  return found;
}

interface Props {
  onFiles: (files: Dropped) => void;
  className?: string;
  children: ReactNode;
}

const areas = new Map<HTMLElement, (found: Found) => void>();

function onDrag(event: DragEvent): void {
  const { dataTransfer, target, type } = event;
  if (!dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  const taker = [...areas].find(([area]) => areas.size === 1 || area.contains(target as Node));
  for (const area of areas.keys())
    area.toggleAttribute('data-over', type === 'dragover' && (!taker || taker[0] === area));
  if (!taker) dataTransfer.dropEffect = 'none';
  else if (type === 'drop') void filesIn(dataTransfer).then(taker[1]);
}

/** A browser would open a dropped file in place of the app, and all that is not stored would go. */
export function catchDrops(): void {
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag);
}

/** Takes files and folders that are dropped anywhere on the page; or, if the page has several, on what it holds. */
export function DropArea({ onFiles, className = '', children }: Props): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const [leftOut, setLeftOut] = useState('');
  const take = useEffectEvent(({ files, hidden }: Found) => {
    if (files.length > MOST_FILES) {
      setLeftOut(
        `Nothing was read: a drop may hold at most ${formatCount(MOST_FILES)} files. Choose the folder with its button.`,
      );
      return;
    }
    setLeftOut(
      hidden.length > 0
        ? `Hidden folders were not searched: ${listSome(hidden, 20)}. To use one, drop it by itself.`
        : '',
    );
    onFiles(files);
  });
  useEffect(() => {
    const area = holder.current as HTMLElement;
    areas.set(area, (found) => take(found));
    return () => void areas.delete(area);
  }, []);
  return (
    <div ref={holder} className={`drop ${className}`}>
      {children}
      {leftOut && (
        <p className="notice warn left-out" role="status">
          {leftOut}
        </p>
      )}
    </div>
  );
}

export function FileButton({
  onFiles,
  className = '',
  children,
  isFolder,
}: Props & { isFolder?: boolean }): ReactNode {
  return (
    <label className={`button file-button ${className}`}>
      {children}
      <input
        type="file"
        className="visually-hidden"
        multiple
        {...(isFolder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          const files = Array.from(target.files ?? [], (file): Dropped[number] => [
            file.webkitRelativePath || file.name,
            file,
          ]);
          // So that the same file can be chosen again, once it has been mended.
          target.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </label>
  );
}
