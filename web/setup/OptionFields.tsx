import type { ReactNode } from 'react';
import type { AnalysisRequest } from '../../lab/core/setup.ts';
import { analysisFor } from '../../lab/running/analyses.ts';
import { ChoiceField } from '../ui/fields.tsx';

/** A field for each of the analysis's own options. An empty value leaves one to its default. */
export function OptionFields({
  brief,
  onChange,
}: {
  brief: AnalysisRequest;
  onChange: (name: string, value: string) => void;
}): ReactNode {
  const { takesPrediction, options } = analysisFor(brief);
  // Such an attack's options choose among its own predictions.
  if (takesPrediction && typeof brief.prediction === 'string') return null;
  return Object.entries(options)
    .filter(([, { values }]) => values.length > 0)
    .map(([name, { values, help }]) => (
      <ChoiceField
        key={name}
        label={name.replace(/^./, (first) => first.toUpperCase())}
        title={help}
        value={brief.options[name] ?? ''}
        choices={[{ value: '', label: 'default' }, ...new Set(values.concat(brief.options[name] ?? []))]}
        onChange={(value) => onChange(name, value)}
      />
    ));
}
