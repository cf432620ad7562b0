// A sweep's tries in words: the one that is chosen, and all of them by function.
import { type ReactNode, useMemo } from 'react';
import { formatCount } from '../../common/format.ts';
import { describeReturned } from '../../lab/evaluation/sweep/returns.ts';
import { byFunction, OUTCOMES, type SweepResult, type Try } from '../../lab/evaluation/sweep/sweep.ts';
import type { Trace } from '../../lab/scope/scope.ts';
import { Problem } from '../ui/fields.tsx';
import { Table } from '../ui/labelled.tsx';
import { Bytes } from './Bytes.tsx';
import { describePlace } from './describe.ts';
import { Line } from './Source.tsx';
import { useLatest } from './useLatest.ts';
import { Verdict } from './Verdict.tsx';

export function describeTry({ faults, outcome, struck }: Try): string {
  return `${faults.join(' and ')}, in cycle ${formatCount(struck?.cycle ?? 0)}: ${outcome}`;
}

function describeChange(faulted: string, clean: string): ReactNode {
  if (faulted === clean) return `${faulted}, as without the fault`;
  return (
    <>
      <mark>{faulted}</mark>, and {clean} without the fault
    </>
  );
}

/** Takes the faults of the try that is chosen, and the input in hex if that is a near miss. */
export interface Take {
  label: string;
  onTake: (faults: string[], nearMiss: string | null) => void;
}

interface Props {
  attempt: Try;
  take?: Take;
  nearMiss: string | null;
  /** What it does, if it gets what a fault is after. */
  breach?: string;
  /** The call without a fault. Up to its first fault, each try is the same. */
  trace: Trace;
  clean: SweepResult['clean'];
}

export function ChosenTry({ attempt, trace, clean, breach, take, nearMiss }: Props): ReactNode {
  const { faults, landed, outcome, struck, output, result, crash } = attempt;
  const cycle = struck?.cycle ?? trace.origin;
  const position = cycle - trace.origin;
  const { value, error } = useLatest(useMemo(() => () => trace.sampleAt(position), [trace, position]));
  const execution = value?.execution;
  const callers = trace.calls({ from: position, to: position + 1 }).map((call) => call.name);
  const rows = {
    Fault: (
      <>
        <code>{faults.join(' ')}</code>, in cycle {formatCount(cycle)}
        {landed && (
          <>
            . What landed: <code>{landed.join(' ')}</code>
          </>
        )}
      </>
    ),
    Instruction: execution && <code>{execution.instruction}</code>,
    Where: execution && describePlace(execution),
    Within: callers.join(' › '),
    Source: execution && <Line {...execution} />,
    Output: <Bytes bytes={output} beside={clean.output} />,
    'Without it': <Bytes bytes={clean.output} />,
    ...(result.length > 0 && {
      Returned: describeChange(describeReturned(result), describeReturned(clean.result)),
    }),
  };
  return (
    <div className="scope-runs" role="group" aria-label="The chosen try" aria-busy={value?.cycle !== cycle}>
      <Verdict {...{ outcome, crash }} deed={breach} />
      <dl className="scope-try">
        {Object.entries(rows).map(([heading, contents]) => (
          <div key={heading}>
            <dt className="label">{heading}</dt>
            <dd>{contents}</dd>
          </div>
        ))}
      </dl>
      <Problem error={error} />
      {take && (
        <div className="row">
          <button onClick={() => take.onTake(landed ?? faults, nearMiss)}>{take.label}</button>
          {faults.some((fault) => fault.startsWith('random')) && (
            <span className="label">Its random value will be another, so it may end otherwise.</span>
          )}
        </div>
      )}
    </div>
  );
}

export function ByFunction({ tries }: { tries: Try[] }): ReactNode {
  const rows = useMemo(() => byFunction(tries), [tries]);
  return (
    <details className="scope-tally">
      <summary>Outcomes by function</summary>
      <Table headings={['function', ...OUTCOMES]}>
        {rows.map(([name, ...counts]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {counts.map((count, column) => (
              <td key={column}>{count}</td>
            ))}
          </tr>
        ))}
      </Table>
    </details>
  );
}
