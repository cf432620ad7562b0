import { type ReactNode, useState } from 'react';
import * as z from 'zod/mini';
import { UserError } from '../../common/errors.ts';
import type { AnalysisRequest } from '../../lab/core/setup.ts';
import { ANALYSES } from '../../lab/running/analyses.ts';
import { ChoiceField, choicesOf, Problem, TextField } from '../ui/fields.tsx';
import { readCount } from '../ui/number.ts';
import { withChoice } from './changes.ts';
import { OptionFields } from './OptionFields.tsx';

export const requestSchema = z.object({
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

const OFFERED = ANALYSES.filter(({ active }) => !active).sort(
  (a, b) => Number(!a.fitsAnyCode) - Number(!b.fitsAnyCode),
);

interface Props {
  request: AnalysisRequest;
  onChange: (request: AnalysisRequest) => void;
  children?: ReactNode;
}

/** The analysis of traces from a file, where there is no device to ask for more. */
export function RequestFields({ request, onChange, children }: Props): ReactNode {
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
      <legend>What to do to them</legend>
      <ChoiceField
        isWide
        label="Attack or test"
        value={request.analysis}
        choices={choicesOf(OFFERED)}
        onChange={(analysis) => onChange({ ...request, analysis, options: {}, traces: null })}
      />
      <OptionFields
        request={request}
        onChange={(name, value) =>
          onChange({ ...request, options: withChoice(request.options, name, value) })
        }
      />
      <TextField
        label="Traces"
        inputMode="numeric"
        placeholder="all"
        value={String(request.traces ?? '')}
        onCommit={setTraces}
      />
      {Boolean(error) && (
        <div className="wide">
          <Problem error={error} />
        </div>
      )}
      {children}
    </fieldset>
  );
}
