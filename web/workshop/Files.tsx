// The files of a draft: which is open, and adding, resetting and removing one.
import { type ReactNode, useState } from 'react';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import { type Code, fileNameOf, isSourcePath } from '../../lab/core/code.ts';
import { Action, ActionField, Problem } from '../ui/fields.tsx';
import { useTypedUndo } from '../ui/useUndo.tsx';

type Texts = Code['files'];

interface Props {
  /** Tells this draft from others. */
  owner: number;
  /** The user's, and those of the device as we built it. */
  files: Texts;
  built: Texts;
  path: string;
  /** Those that a check has found something in. */
  blamed: string[];
  onOpen: (path: string) => void;
  onChange: (files: Texts) => void;
}

const MOST_BLAMED_TABS = 3;

const removedSchema = z.object({ path: z.string(), text: z.string() });

const isC = (path: string): boolean => path.endsWith('.c');

/** `x25519/ladder.c` for a file in a folder of its build, and `plain.c` for any other. */
const shortPath = (path: string): string => path.replace(/^wasm\/(crypto\/[^/]+|firmware)\//, '');

function NewFile({ onName }: { onName: (name: string) => boolean }): ReactNode {
  const [name, setName] = useState<string>();
  if (name === undefined)
    return (
      <button className="quiet" onClick={() => setName('')}>
        Add a file
      </button>
    );
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        if (name.trim() === '' || onName(name.trim())) setName(undefined);
      }}
    >
      <input
        autoFocus
        aria-label="The new file’s name"
        placeholder="helpers.c"
        size={12}
        spellCheck={false}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <button>Add</button>
    </form>
  );
}

export function Files({ owner, files, built, path, blamed, onOpen, onChange }: Props): ReactNode {
  const [error, setError] = useState<unknown>();
  const undo = useTypedUndo(`text of draft ${owner}`, removedSchema, (removed) => {
    onChange({ ...files, [removed.path]: removed.text });
    onOpen(removed.path);
  });
  const text = files[path];
  const original = built[path];
  const others = Object.fromEntries(Object.entries(files).filter(([other]) => other !== path));
  const isLastC = !Object.keys(others).some(isC);

  function add(name: string): boolean {
    const added = path.replace(/[^/]*$/, '') + name;
    const isFit = isSourcePath(name) && !name.includes('/');
    setError(!isFit && new UserError('Name the file with letters, digits, - and _, and end it in .c or .h.'));
    if (!isFit) return false;
    if (!(added in { ...built, ...files })) onChange({ ...files, [added]: '' });
    onOpen(added);
    return true;
  }

  /** A file of ours goes back to being linked as it was built, unless nothing else would be left to compile. */
  function reset(before: string): void {
    undo.remember(`your ${original === undefined ? 'file' : 'changes to'} ${fileNameOf(path)}`, {
      path,
      text: before,
    });
    onChange(original !== undefined && isLastC ? { ...files, [path]: original } : others);
  }

  const tabs = [
    ...new Set([
      ...Object.keys(files),
      ...blamed.filter((each) => each in built).slice(0, MOST_BLAMED_TABS),
      path,
    ]),
  ];
  const closed = Object.keys(built).filter((other) => !tabs.includes(other));
  return (
    <div className="workshop-files">
      <div className="row" role="group" aria-label="Files">
        {tabs.map((each) => (
          <button key={each} className="file-tab" aria-pressed={each === path} onClick={() => onOpen(each)}>
            {blamed.includes(each) && (
              <span role="img" aria-label="With findings:">
                ▲
              </span>
            )}
            {fileNameOf(each)}
            {each in files && files[each] !== built[each] && each in built && <small>changed</small>}
          </button>
        ))}
        <NewFile onName={add} />
        {text !== undefined && (original === undefined ? !isLastC : text !== original) && (
          <Action once className="quiet" onClick={() => reset(text)}>
            {original === undefined ? 'Remove this file' : 'Reset this file'}
          </Action>
        )}
      </div>
      {closed.length > 0 && (
        <ActionField
          label="Open another file"
          verb="Open"
          choices={closed.sort().map((value) => ({ value, label: shortPath(value) }))}
          onChoose={onOpen}
        />
      )}
      <Problem error={error} />
      {undo.button}
    </div>
  );
}
