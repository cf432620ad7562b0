// A faulted run beside the clean one.
import { type ReactNode, useMemo } from 'react';
import { formatAddress, formatCount } from '../../common/format.ts';
import { formatFault } from '../../emulator/faults/fault.ts';
import { describeChange } from '../../emulator/faults/strikes.ts';
import type { Device } from '../../lab/core/device.ts';
import { describeReturned } from '../../lab/evaluation/sweep/returns.ts';
import { outcomeOf } from '../../lab/evaluation/sweep/sweep.ts';
import type { Fork, Whereabouts } from '../../lab/scope/divergence.ts';
import { firstDifference, type Trace } from '../../lab/scope/scope.ts';
import type { Attempted } from '../ui/attempt.ts';
import { Problem } from '../ui/fields.tsx';
import { Table } from '../ui/labelled.tsx';
import { Bytes } from './Bytes.tsx';
import { Verdict } from './Verdict.tsx';

interface Props {
  faulted: Trace;
  clean: Trace;
  /** How many faults were aimed. */
  aimed: number;
  breach: Device['breach'];
  fork: Attempted<Fork | null>;
  onGo: (position: number) => void;
}

interface Event {
  cycle: number;
  text: ReactNode;
}

const nameOf = ({ function: name, address }: Whereabouts): string =>
  `${formatAddress(address)}${name ? ` in ${name}` : ''}`;

function describeFork({ faulted, clean }: Fork): string {
  const other = clean ? `goes on at ${nameOf(clean)}` : 'has returned';
  return `The paths part: the faulted run ${faulted ? `goes to ${nameOf(faulted)}` : 'ends'}, and the clean one ${other}.`;
}

function Events({ faulted, clean, aimed, fork, onGo }: Props): ReactNode {
  const { origin, sampleCount, call } = faulted;
  const differs = useMemo(() => firstDifference(faulted, clean), [faulted, clean]);
  const events: Event[] = [
    ...call.strikes.map((strike) => ({
      cycle: strike.cycle,
      text: (
        <>
          <code>{formatFault(strike.fault)}</code> strikes instruction {formatCount(strike.instruction)}
          {describeChange(strike)}.
        </>
      ),
    })),
    ...(differs === null ? [] : [{ cycle: origin + differs, text: 'The traces first differ.' }]),
    ...(fork.value ? [{ cycle: fork.value.cycle, text: describeFork(fork.value) }] : []),
  ];
  const lost = aimed - call.strikes.length;
  const remarks = [
    lost > 0 && `${lost} of ${aimed} faults did not land: the glitcher missed, or the run had ended.`,
    differs === null && 'The traces are the same.',
    fork.value === null && 'Both runs take the same path through the code.',
    fork.value === undefined && !fork.error && 'Following both paths…',
  ];
  return (
    <>
      <ol className="scope-events" aria-label="What happened, in order">
        {events
          .sort((a, b) => a.cycle - b.cycle)
          .map(({ cycle, text }, index) => (
            <li key={index}>
              <button
                title={cycle < origin || cycle > origin + sampleCount ? 'Outside the window' : 'Go there'}
                disabled={cycle < origin || cycle > origin + sampleCount}
                onClick={() => onGo(Math.min(cycle - origin, sampleCount - 1))}
              >
                Cycle {formatCount(cycle)}
              </button>
              <span>{text}</span>
            </li>
          ))}
      </ol>
      <p className="label">{remarks.filter(Boolean).join(' ')}</p>
      <Problem error={fork.error} />
    </>
  );
}

export function Runs(props: Props): ReactNode {
  const ours = props.faulted.call;
  const theirs = props.clean.call;
  const { breach } = props;
  const hasResult = theirs.result.length > 0;
  const isBreach =
    breach && ours.output && theirs.output && breach.isIn(ours.output) && !breach.isIn(theirs.output);
  return (
    <div className="scope-runs" role="group" aria-label="The faulted run beside the clean one">
      <Verdict
        outcome={outcomeOf(ours, theirs)}
        crash={ours.crash}
        deed={isBreach ? breach.deed : undefined}
      />
      <Table headings={['Run', 'Output', ...(hasResult ? ['Returned'] : []), 'Alarm', 'Cycles']}>
        {[theirs, ours].map((call) => (
          <tr key={call === ours ? 'faulted' : 'clean'}>
            <th scope="row">{call === ours ? 'faulted' : 'clean'}</th>
            <td>
              <Bytes bytes={call.output} beside={call === ours ? theirs.output : null} />
            </td>
            {hasResult && <td>{describeReturned(call.result) || 'nothing'}</td>}
            <td>{call.alarm ? 'raised' : 'quiet'}</td>
            <td>{formatCount(call.cycles)}</td>
          </tr>
        ))}
      </Table>
      <Events {...props} />
    </div>
  );
}
