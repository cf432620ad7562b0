import type { ReactNode } from 'react';
import { type Level, LEVELS } from '../../compiler/levels.ts';
import { isOwn } from '../../lab/core/setup.ts';
import { deviceOf } from '../../lab/running/setups.ts';
import { withAnalysis } from '../setup/changes.ts';
import { CORES } from '../setup/firmware/FirmwareFields.tsx';
import type { Props } from '../setup/Settings.tsx';
import { ChoiceField, choicesOf, TextField } from '../ui/fields.tsx';
import { checksFor, entryOf, withCode } from './starts.ts';

const LEVEL_WORDS: Record<Level, string> = { 0: 'none', 1: 'some', 2: 'for speed', s: 'for size' };

export const RUN_KEYS = navigator.userAgent.includes('Mac') ? '⌘+Enter' : 'Ctrl+Enter';

/** What one press of Run depends on most, and Run itself. */
export function Toolbar({ setup, onChange, onRun }: Props & { onRun: () => void }): ReactNode {
  const entry = entryOf(setup);
  const { level, calls = [] } = entry.code;
  const callsIn = (text: string): string[] =>
    text
      .split(';')
      .map((call) => call.trim())
      .filter(Boolean);
  return (
    <div className="workshop-toolbar">
      {isOwn(entry) && (
        <TextField
          isWide
          label="Calls (the last is measured)"
          placeholder="encrypt(key:16, input:16, random:16, out:16)"
          value={calls.join('; ')}
          onCommit={(text) => onChange(withCode(setup, { calls: callsIn(text) }))}
        />
      )}
      <ChoiceField
        label="Core"
        value={setup.cpu ?? deviceOf(entry).cpu}
        choices={CORES}
        onChange={(cpu) => onChange({ ...setup, cpu })}
      />
      <ChoiceField
        label="Optimisation"
        value={level}
        choices={LEVELS.map((value) => ({ value, label: `-O${value}: ${LEVEL_WORDS[value]}` }))}
        onChange={(chosen) => onChange(withCode(setup, { level: chosen }))}
      />
      <ChoiceField
        label="Attack or test"
        value={setup.analysis}
        choices={choicesOf(checksFor(setup))}
        onChange={(name) => onChange(withAnalysis(setup, name))}
      />
      <button className="primary" aria-keyshortcuts="Control+Enter Meta+Enter" onClick={onRun}>
        Run <kbd aria-hidden>{RUN_KEYS}</kbd>
      </button>
    </div>
  );
}
