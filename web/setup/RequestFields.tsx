import { type ReactNode, useState } from 'react';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import type { Analysis } from '../../lab/core/analysis.ts';
import type { AnalysisRequest } from '../../lab/core/setup.ts';
import { ANALYSES } from '../../lab/running/analyses.ts';
import { ChoiceField, Problem, TextField } from '../ui/fields.tsx';
import { type State, useTyped } from '../ui/kept.ts';
import { readCount } from '../ui/number.ts';
import { withChoice } from './changes.ts';
import { OptionFields } from './OptionFields.tsx';

const requestSchema = z.object({
  analysis: z.enum(ANALYSES.map(({ name }) => name)),
  options: z.record(z.string(), z.string()),
  prediction: z.null(),
  input: z.null(),
  traces: z.nullable(z.number()),
});

export const requestFor = (analysis: string): AnalysisRequest => ({
  analysis,
  options: {},
  prediction: null,
  input: null,
  traces: null,
});

export function useRequest(name: string, analysis: string): State<AnalysisRequest> {
  return useTyped<AnalysisRequest>(name, requestSchema, requestFor(analysis));
}

interface Props {
  request: AnalysisRequest;
  offered: Analysis[];
  /** What an empty count of traces means, where there is one. */
  usualTraces?: string;
  onChange: (request: AnalysisRequest) => void;
  children?: ReactNode;
}

export function RequestFields({ request, offered, usualTraces, onChange, children }: Props): ReactNode {
  const [error, setError] = useState<unknown>();
  function setTraces(text: string): void {
    const traces = text === '' ? null : (readCount(text) ?? NaN);
    const isCount = traces === null || (Number.isInteger(traces) && traces > 0);
    setError(
      !isCount &&
        new UserError(`Traces must be a whole number from 1 up, without a point, and "${text}" is not.`),
    );
    if (isCount) onChange({ ...request, traces });
  }
  return (
    <fieldset>
      <legend>Analysis</legend>
      <div className="wide">
        <ChoiceField
          label="Attack or test"
          value={request.analysis}
          choices={offered.map(({ name, title }) => ({ value: name, label: title }))}
          onChange={(analysis) => onChange({ ...request, analysis, options: {}, traces: null })}
        />
      </div>
      <OptionFields
        request={request}
        onChange={(name, value) =>
          onChange({ ...request, options: withChoice(request.options, name, value) })
        }
      />
      {usualTraces && (
        <TextField
          label="Traces"
          inputMode="numeric"
          placeholder={usualTraces}
          value={String(request.traces ?? '')}
          onCommit={setTraces}
        />
      )}
      {Boolean(error) && (
        <div className="wide">
          <Problem error={error} />
        </div>
      )}
      {children}
    </fieldset>
  );
}
