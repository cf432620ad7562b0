import type { ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';
import type { Core } from '../../../emulator/firmware/core.ts';
import { formatOfImage } from '../../../emulator/firmware/image.ts';
import { coreName, CPUS } from '../../../emulator/machine.ts';
import type { Build } from '../../../lab/core/build.ts';
import type { FirmwareEntry } from '../../../lab/core/setup.ts';
import { outlastsReload } from '../../storage/builds.ts';
import { DropArea, FileButton } from '../../ui/Drop.tsx';
import { Action, ChoiceField, LinesField, linesOf, TextField } from '../../ui/fields.tsx';
import { CallFields } from './CallFields.tsx';
import { USUAL_BASE, withFirmware } from './entry.ts';
import { type EntryProps, useFiles } from './useFiles.tsx';
import { useImage } from './useImage.ts';
import './firmware.css';

export const CORES = CPUS.map((value) => ({ value, label: coreName(value) }));

/** An empty choice leaves the core to the file, so that it follows a new build. */
function describeOwnCore(core?: Core): string {
  const why = core?.isStated ? 'from the file' : 'as the file names none';
  return core ? `${coreName(core.cpu)}, ${why}` : 'from the file';
}

function BuildSummary({
  name,
  build,
  onRemove,
}: {
  name: string;
  build: Build;
  onRemove: (path: string) => void;
}): ReactNode {
  const { file, sources } = build;
  return (
    <>
      <p className="muted">
        {name}: {formatOfImage(file)}, {formatCount(file.length)} bytes, with {sources.size || 'no'} source{' '}
        {sources.size === 1 ? 'file' : 'files'}. This tab has it until the tab is closed
        {!outlastsReload(build) && ' or, since it is large, reloaded'}.
      </p>
      {sources.size > 0 && (
        <details className="sources">
          <summary>Source files</summary>
          <ul>
            {[...sources.keys()].sort().map((path) => (
              <li key={path}>
                <span>{path}</span>
                <Action once className="quiet" aria-label={`Remove: ${path}`} onClick={() => onRemove(path)}>
                  Remove
                </Action>
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

function CallsAndBoard({ place, entry, onChange, build }: EntryProps & { build?: Build }): ReactNode {
  const { firmware } = entry;
  const { functions, notes, core } = useImage(entry);
  const isNameless = build !== undefined && formatOfImage(build.file) !== 'ELF';
  const change = (changes: Partial<FirmwareEntry['firmware']>): void =>
    onChange(withFirmware(entry, changes));
  const lines = (name: 'symbols' | 'memory' | 'stubs', label: string, placeholder: string): ReactNode => (
    <LinesField
      isWide
      label={label}
      placeholder={placeholder}
      value={firmware[name]?.join('\n') ?? ''}
      onCommit={(text) => change({ [name]: linesOf(text) })}
    />
  );
  return (
    <>
      {[firmware.cpu ? undefined : core?.note, ...notes].filter(Boolean).map((note) => (
        <p key={note} className="notice">
          {note}
        </p>
      ))}
      {isNameless && (
        <p className="notice">
          This file has no names, so give addresses. To have its variables set up, call reset first, with main
          given a symbol and the stub main=end.
        </p>
      )}
      <CallFields
        place={place}
        calls={firmware.calls}
        functions={functions}
        onChange={(calls) => change({ calls })}
      />
      <fieldset>
        <legend>Board</legend>
        <ChoiceField
          isWide
          label="The firmware’s core"
          value={firmware.cpu ?? ''}
          choices={[{ value: '', label: describeOwnCore(core) }, ...CORES]}
          onChange={(cpu) => change({ cpu: cpu || undefined })}
        />
        {firmware.base !== undefined && (
          <TextField
            label="Base address"
            value={firmware.base}
            onCommit={(base) => change({ base: base || USUAL_BASE })}
          />
        )}
        {(isNameless || Boolean(firmware.symbols?.length)) &&
          lines('symbols', 'Symbols, one to a line', 'encrypt=0x08000124')}
        {lines('memory', 'More RAM, a region to a line', '0x10000000:64K')}
        {lines('stubs', 'Stubs, one to a line', 'uart_send\nget_random=random\n0x40004400=0xc0')}
      </fieldset>
    </>
  );
}

/** The user's files, the calls into them, and their board. */
export function FirmwareFields({ label, ...props }: EntryProps & { label?: string }): ReactNode {
  const { name, firmware } = props.entry;
  const { build, give, removeSource, tryExample, startOver, status } = useFiles(props);
  return (
    <DropArea className="stack" onFiles={give}>
      <div className="stack firmware-files">
        {label && <h2>{label}</h2>}
        {build && <BuildSummary name={name} build={build} onRemove={removeSource} />}
        {!build && (
          <p className="notice">
            {firmware.hash === null
              ? 'Drop an ELF file, Intel HEX or a raw binary here, with any sources. It is sent nowhere.'
              : `Drop ${name} here, with any sources. Its SHA-256 starts with ${firmware.hash.slice(0, 8)}.`}
          </p>
        )}
        <div className="row">
          <FileButton className={build ? '' : 'primary'} onFiles={give}>
            {build ? 'Add files' : 'Choose files'}
          </FileButton>
          <FileButton isFolder onFiles={give}>
            Add a folder
          </FileButton>
          {firmware.hash === null ? (
            <Action once onClick={tryExample}>
              Try the example
            </Action>
          ) : (
            <Action once className="quiet" onClick={startOver}>
              Start over
            </Action>
          )}
        </div>
        {status}
      </div>
      {firmware.hash !== null && <CallsAndBoard {...props} build={build} />}
    </DropArea>
  );
}
