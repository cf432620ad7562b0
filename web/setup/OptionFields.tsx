import type { ReactNode } from 'react';
import type { Option } from '../../lab/core/options.ts';
import type { AnalysisRequest } from '../../lab/core/setup.ts';
import { analysisFor } from '../../lab/running/analyses.ts';
import { ChoiceField, LinesField, linesOf, TextField } from '../ui/fields.tsx';

interface Props {
  name: string;
  option: Option;
  value?: string;
  /** An empty value leaves the option to its default. */
  onChange: (value: string) => void;
}

export function OptionField({ name, option, value = '', onChange }: Props): ReactNode {
  const { values, help, example, isRepeatable } = option;
  const label = option.label ?? name.replace(/^./, (first) => first.toUpperCase());
  if (values.length > 0) {
    const choices = [{ value: '', label: 'default' }, ...new Set(values.concat(value || []))];
    return <ChoiceField label={label} title={help} value={value} choices={choices} onChange={onChange} />;
  }
  const Field = isRepeatable ? LinesField : TextField;
  return (
    <div className="wide" title={help}>
      <Field
        label={label}
        placeholder={example}
        value={value}
        onCommit={(text) => onChange(linesOf(text).join('\n'))}
      />
    </div>
  );
}

/** A field for each of the analysis's own options. */
export function OptionFields({
  request,
  onChange,
}: {
  request: AnalysisRequest;
  onChange: (name: string, value: string) => void;
}): ReactNode {
  const { takesPrediction, options } = analysisFor(request);
  // Such an attack's options choose among its own predictions.
  if (takesPrediction && typeof request.prediction === 'string') return null;
  return Object.entries(options).map(([name, option]) => (
    <OptionField
      key={name}
      name={name}
      option={option}
      value={request.options[name]}
      onChange={(value) => onChange(name, value)}
    />
  ));
}
