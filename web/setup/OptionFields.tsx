import type { ReactNode } from 'react';
import type { Option } from '../../lab/core/options.ts';
import type { AnalysisRequest } from '../../lab/core/setup.ts';
import { ChoiceField, LinesField, linesOf, TextField } from '../ui/fields.tsx';
import { optionsOf, usualOf, wordsFor } from './wording.ts';

interface Props {
  option: Option;
  value?: string;
  /** An empty value leaves the option to the analysis. */
  onChange: (value: string) => void;
}

export function OptionField({ option, value = '', onChange }: Props): ReactNode {
  const { label, values, help, example, isRepeatable } = option;
  if (values.length > 0) {
    const usual = usualOf(option);
    const offered = new Set([...(usual === '' ? [usual] : []), ...values, value || usual]);
    return (
      <ChoiceField
        isWide
        label={label}
        title={help}
        value={value || usual}
        choices={[...offered].map((each) => ({ value: each, label: wordsFor(option, each) }))}
        onChange={(chosen) => onChange(chosen === usual ? '' : chosen)}
      />
    );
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
  return optionsOf(request).map(([name, option]) => (
    <OptionField
      key={name}
      option={option}
      value={request.options[name]}
      onChange={(value) => onChange(name, value)}
    />
  ));
}
