import type { ReactNode } from 'react';
import type { Analysis } from '../../lab/analysis.ts';
import type { Brief } from '../../lab/experiment/setup.ts';
import { OptionFields } from '../bench/OptionFields.tsx';
import { withChoice } from '../playground/changes.ts';
import { ChoiceField, TextField } from '../ui/fields.tsx';
import { readNumber } from '../ui/number.ts';

export const briefFor = (analysis: string): Brief => ({
  analysis,
  options: {},
  prediction: null,
  input: null,
  traces: null,
});

interface Props {
  brief: Brief;
  offered: Analysis[];
  /** What an empty count of traces means, where there is one. */
  usualTraces?: string;
  onChange: (brief: Brief) => void;
  children?: ReactNode;
}

export function BriefFields({ brief, offered, usualTraces, onChange, children }: Props): ReactNode {
  return (
    <fieldset>
      <legend>Analysis</legend>
      <div className="wide">
        <ChoiceField
          label="Attack or test"
          value={brief.analysis}
          choices={offered.map(({ name, title }) => ({ value: name, label: title }))}
          onChange={(analysis) => onChange({ ...brief, analysis, options: {}, traces: null })}
        />
      </div>
      <OptionFields
        brief={brief}
        onChange={(name, value) => onChange({ ...brief, options: withChoice(brief.options, name, value) })}
      />
      {usualTraces && (
        <TextField
          label="Traces"
          inputMode="numeric"
          placeholder={usualTraces}
          value={String(brief.traces ?? '')}
          onCommit={(text) =>
            onChange({ ...brief, traces: Math.max(0, Math.round(readNumber(text) ?? 0)) || null })
          }
        />
      )}
      {children}
    </fieldset>
  );
}
