import type { ReactNode } from 'react';
import { countOf, formatAddress, formatCount } from '../../common/format.ts';
import { formatEffect } from '../../emulator/faults/fault.ts';
import { describeChange, type Strike } from '../../emulator/faults/strikes.ts';
import { type TermName, TERMS } from '../../emulator/tracing/models.ts';
import type { CoreState } from '../../lab/scope/core-state.ts';
import type { Execution, Sample, Term } from '../../lab/scope/scope.ts';
import { describePlace, formatBits, REGISTER_NAMES } from './describe.ts';

const hex = (word = 0): string => formatAddress(word).slice(2);

const UNIT_NAMES = {
  idle: 'the core waits',
  alu: 'arithmetic or logic',
  multiplier: 'the multiplier',
  load: 'a load',
  store: 'a store',
  branch: 'a branch',
};

const OTHER_TERMS = {
  base: { label: 'Base', cause: '' },
  filter: { label: 'Filter', cause: 'from earlier cycles' },
  noise: { label: 'Noise', cause: 'random' },
  rounding: { label: 'Rounding', cause: 'by the converter' },
} satisfies Record<Exclude<Term['name'], TermName>, object>;

function labelOf(term: Term): string {
  return 'count' in term ? TERMS[term.name].label : OTHER_TERMS[term.name].label;
}

function causeOf(term: Term): string {
  if (term.name === 'base') return UNIT_NAMES[term.unit];
  if (!('count' in term)) return OTHER_TERMS[term.name].cause;
  const when = term.lag === 0 ? '' : ` ${countOf(term.lag, 'cycle')} before`;
  const times = term.weight === 1 ? '' : ` × ${term.weight}`;
  return `${countOf(term.count, 'bit')} ${TERMS[term.name].bits}${when}${times}`;
}

function Terms({ terms, value }: Sample): ReactNode {
  return (
    <table className="scope-terms">
      <caption className="label">What makes this sample</caption>
      <tbody>
        {terms.map((term, index) => (
          <tr key={index}>
            <th scope="row">{labelOf(term)}</th>
            <td>{causeOf(term)}</td>
            <td>{formatBits(term.value, 3)}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">Sample</th>
          <td>leaked bits</td>
          <td>{formatBits(value, 3)}</td>
        </tr>
      </tfoot>
    </table>
  );
}

/** Each register and the flags, in two states. */
function cellsOf(one: CoreState, other: CoreState): { name: string; old: string; now: string }[] {
  const flagsOf = ({ flags }: CoreState): string =>
    Object.entries(flags)
      .map(([name, isSet]) => (isSet ? name : '–'))
      .join('');
  return [
    ...REGISTER_NAMES.map((name, number) => ({
      name,
      old: hex(one.registers[number]),
      now: hex(other.registers[number]),
    })),
    { name: 'flags', old: flagsOf(one), now: flagsOf(other) },
  ];
}

function Differences({ clean, after, address, number }: Execution): ReactNode {
  if (!clean) return <p>The clean run has ended before its instruction {formatCount(number)}.</p>;
  const cells = cellsOf(clean.after, after).filter(({ old, now }) => old !== now);
  return (
    <>
      <p>
        {clean.address !== address &&
          `The clean run’s instruction ${formatCount(number)} is another, at ${formatAddress(clean.address)} in ${clean.function ?? 'no function'}. `}
        After this instruction, {cells.length > 0 ? 'these differ from' : 'all registers are as in'} the clean
        run.
      </p>
      {cells.length > 0 && (
        <dl>
          {cells.map(({ name, old, now }) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <mark>{now}</mark>, not {old}
              </dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}

function Registers({ before, after }: Execution): ReactNode {
  const cells = cellsOf(before, after);
  const changes = cells.filter(({ name, old, now }) => old !== now && name !== 'pc');
  return (
    <div className="scope-registers">
      <p className="label">Registers before it runs, in hex</p>
      <dl>
        {cells.map((cell) => (
          <div key={cell.name} data-changes={changes.includes(cell) || undefined}>
            <dt>{cell.name}</dt>
            <dd>{cell.old}</dd>
          </div>
        ))}
      </dl>
      <p className="label">
        {changes.length > 0 ? 'It changes ' : 'No register gets a new value.'}
        {changes.map(({ name, now }, index) => (
          <span key={name}>
            {index > 0 && ', '}
            {name} to <code>{now}</code>
          </span>
        ))}
      </p>
    </div>
  );
}

interface Props {
  sample: Sample;
  strikes: Strike[];
}

function Instruction({ sample: { execution, cycle }, strikes }: Props): ReactNode {
  if (!execution)
    return <p>The window is over. The trigger was late, so idle cycles fill the end of the trace.</p>;
  const { instruction, cycles, number } = execution;
  return (
    <>
      <code>{instruction}</code>
      {strikes
        .filter((strike) => strike.instruction === number)
        .map((strike, index) => (
          <p key={index}>
            <strong className="scope-struck">
              Struck by {formatEffect(strike.fault)}
              {describeChange(strike)}
            </strong>
          </p>
        ))}
      <p>{describePlace(execution)}</p>
      <p>
        Instruction {formatCount(number)} of the call, in its cycle {cycle - cycles.from + 1} of{' '}
        {cycles.to - cycles.from}
      </p>
    </>
  );
}

/** The cursor's sample, taken apart. */
export function Readout({ sample, strikes }: Props): ReactNode {
  return (
    <>
      <div className="scope-instruction" role="status">
        <Instruction sample={sample} strikes={strikes} />
      </div>
      {sample.execution?.clean !== undefined && (
        <div className="scope-differences">
          <Differences {...sample.execution} />
        </div>
      )}
      <Terms {...sample} />
      {sample.execution && <Registers {...sample.execution} />}
    </>
  );
}
