// Choosing a fault, and aiming it at the cursor.
import { type ReactNode, useState } from 'react';
import { UserError } from '../../common/errors.ts';
import { FAULT_KINDS, formatFault, MOST_FAULTS, parseFault } from '../../emulator/faults/fault.ts';
import { Action, ChoiceField, Problem, TextField } from '../ui/fields.tsx';
import type { Capture } from './capture.ts';
import { NumberField } from './Controls.tsx';
import { REGISTER_NAMES } from './describe.ts';

/** The scope runs the device with these faults, in place of the experiment's. */
export interface Aiming {
  /** Such as `skip@c:120`. */
  faults: string[];
  onChange: (faults: string[]) => void;
  /** Offers only these, such as `skip` or `flip:r0:7`. */
  effects?: string[];
  /** With 1, a new fault takes the place of the old. */
  most?: number;
}

interface Choice {
  kind: string;
  place: string;
  bit: string;
}

export interface Aimer extends Aiming {
  choice: Choice;
  choose: (change: Partial<Choice>) => void;
  error?: unknown;
  /** Adds the chosen fault; or, given one of the list, moves that. */
  aimAt: (cycle: number, moved?: number) => void;
}

const KIND_NAMES = {
  skip: 'skip the instruction',
  flip: 'flip a bit',
  set: 'set a bit',
  clear: 'clear a bit',
  zero: 'zero a place',
  random: 'scramble a place',
};

const takesPlace = (kind: string): boolean => kind !== 'skip';
const takesBit = (kind: string): boolean => ['flip', 'set', 'clear'].includes(kind);

function effectOf({ kind, place, bit }: Choice, offered?: string[]): string {
  if (offered) return offered.find((effect) => effect === kind) ?? offered[0] ?? 'skip';
  return [kind, ...(takesPlace(kind) ? [place] : []), ...(takesBit(kind) ? [bit] : [])].join(':');
}

export function useAimer(aiming: Aiming | undefined): Aimer | undefined {
  const [choice, setChoice] = useState<Choice>({
    kind: aiming?.effects?.[0] ?? 'skip',
    place: 'r0',
    bit: '0',
  });
  const [error, setError] = useState<unknown>();
  if (!aiming) return undefined;
  const { faults, effects, most = MOST_FAULTS } = aiming;

  function onChange(changed: string[]): void {
    setError(undefined);
    aiming?.onChange([...new Set(changed)]);
  }

  function aimAt(cycle: number, moved?: number): void {
    const index = moved ?? (most === 1 ? 0 : faults.length);
    const effect = faults[moved ?? NaN]?.split('@')[0] ?? effectOf(choice, effects);
    try {
      if (index >= most) throw new UserError(`At most ${most} faults fit in this run. Take one off first.`);
      onChange(faults.toSpliced(index, 1, formatFault(parseFault(`${effect}@c:${cycle}`))));
    } catch (refusal) {
      setError(refusal);
    }
  }

  return {
    ...aiming,
    choice,
    error,
    onChange,
    choose(change) {
      setChoice({ ...choice, ...change });
      setError(undefined);
    },
    aimAt,
  };
}

function EffectFields({ aimer, variables }: { aimer: Aimer; variables: string[] }): ReactNode {
  const { choice, choose, effects } = aimer;
  const kinds = FAULT_KINDS.map((value) => ({ value, label: KIND_NAMES[value] }));
  /** The flags have names, and no bit 0. */
  const bitAt = (place: string): string =>
    (place === 'flags') === (choice.place === 'flags') ? choice.bit : place === 'flags' ? 'Z' : '0';
  return (
    <>
      <ChoiceField
        label="Fault"
        value={effects ? effectOf(choice, effects) : choice.kind}
        choices={effects?.map((effect) => kinds.find(({ value }) => value === effect) ?? effect) ?? kinds}
        onChange={(kind) => choose({ kind })}
      />
      {!effects && takesPlace(choice.kind) && (
        <TextField
          label="Place"
          value={choice.place}
          suggestions={[...REGISTER_NAMES, 'flags', 'insn', ...variables.map((name) => `${name}+0`)]}
          onCommit={(place) => choose({ place, bit: bitAt(place) })}
        />
      )}
      {!effects && takesBit(choice.kind) && (
        <TextField label="Bit" value={choice.bit} onCommit={(bit) => choose({ bit })} />
      )}
    </>
  );
}

interface Props {
  aimer: Aimer;
  capture: Capture | undefined;
  cursor: number | null;
  onCursor: (position: number) => void;
}

export function Aim({ aimer, capture, cursor, onCursor }: Props): ReactNode {
  const { faults, most, aimAt, onChange, error } = aimer;
  const origin = capture?.trace.origin ?? 0;
  return (
    <div className="scope-aim" role="group" aria-label="Aim a fault">
      <div className="row">
        <EffectFields aimer={aimer} variables={capture?.trace.variables ?? []} />
        <NumberField
          label="At cycle"
          offset={origin}
          value={cursor}
          most={(capture?.length ?? 1) - 1}
          onCommit={onCursor}
        />
        <Action className="primary" enabled={cursor !== null} onClick={() => aimAt(origin + (cursor ?? 0))}>
          {most === 1 && faults.length > 0 ? 'Move the fault here' : 'Strike here'}
        </Action>
      </div>
      <Problem error={error} />
      {faults.length === 0 && cursor === null && (
        <p className="label">Put the cursor where the fault is to strike.</p>
      )}
      <ul className="scope-faults" aria-label="Faults">
        {faults.map((fault, index) => (
          <li key={index}>
            <code>{fault}</code>
            <button
              className="quiet"
              aria-label={`Take off ${fault}`}
              onClick={() => onChange(faults.toSpliced(index, 1))}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
