import type { ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';
import { hexOfByte, toHex } from '../../../common/hex.ts';
import type { Difference } from '../../../lab/systems/aes/steps.ts';
import { Captioned } from '../../ui/labelled.tsx';
import { Plot } from '../../ui/Plot.tsx';
import { Outcome } from './Outcome.tsx';
import { type FrameOf, historyOf, peersOf, type ViewProps } from './props.ts';
import './dfa.css';

type Props = ViewProps<FrameOf<'dfa'>>;

const COLUMN_MARKS = ['thick', 'dashed', 'dotted', 'line'] as const;

/** An AES state, column by column, with its changed bytes filled in. */
function State({ round, after, bytes }: Difference): ReactNode {
  const name = after === 'output' ? 'Output' : `After ${after} ${round}`;
  const changed = bytes.filter(Boolean).length;
  return (
    <li>
      <div className="aes-state" role="img" aria-label={`${name}: ${changed} of 16 bytes differ`}>
        {Array.from(bytes, (byte, place) => (
          <span key={place} data-changed={byte !== 0}>
            {byte ? hexOfByte(byte) : '·'}
          </span>
        ))}
      </div>
      <small aria-hidden>{name}</small>
    </li>
  );
}

function Spread({ frame: { spread, fault, confirmed } }: Props): ReactNode {
  return (
    <Captioned label="How the fault spreads: clean XOR faulted">
      <ol className="spread">
        {spread.map((difference, index) => (
          <State key={index} {...difference} />
        ))}
      </ol>
      <p className="muted">
        <code>{fault}</code>,{' '}
        {confirmed
          ? 'inside the victim: both outputs, decrypted with the key that was found.'
          : 'as practised on your own device. Of the victim you see only the outputs.'}
      </p>
    </Captioned>
  );
}

function Outputs({ frame: { correct, faulty } }: Props): ReactNode {
  return (
    <dl className="method outputs">
      <dt className="label">Clean</dt>
      <dd>{toHex(correct)}</dd>
      <dt className="label">Faulted</dt>
      <dd>
        {faulty
          ? Array.from(faulty, (byte, place) =>
              byte === correct[place] ? hexOfByte(byte) : <mark key={place}>{hexOfByte(byte)}</mark>,
            )
          : 'no output'}
      </dd>
    </dl>
  );
}

function RoundKey({ frame: { columns, roundKey, key, truth }, revealed }: Props): ReactNode {
  const found = new Map(columns.flatMap(({ places, bytes }) => places.map((at, row) => [at, bytes?.[row]])));
  return (
    <Captioned label={`The last round key so far${revealed ? ', over the truth' : ''}`}>
      <div className="key" data-count={16}>
        {Array.from(truth.targets, (target, place) => {
          const byte = roundKey?.[place] ?? found.get(place);
          return (
            <span key={place} data-locked={byte !== undefined}>
              {byte === undefined ? '?' : hexOfByte(byte)}
              {revealed && <small>{hexOfByte(target)}</small>}
            </span>
          );
        })}
      </div>
      {key && (
        <p className="muted">
          Run back through the key schedule, that gives the key <code>{toHex(key)}</code>.
        </p>
      )}
    </Captioned>
  );
}

function Candidates(props: Props): ReactNode {
  const history = historyOf(props);
  const { columns } = props.frame;
  const glitches = Math.max(4, ...peersOf(props).map(({ traces }) => traces));
  return (
    <Plot
      title="Candidates for each column’s four key bytes"
      x={{ title: 'glitches', min: 0, max: glitches, format: (count) => (count % 1 ? '' : String(count)) }}
      y={{ title: 'candidates (log₂)', min: 0, max: 32, tight: true, ticks: [0, 8, 16, 24, 32] }}
      series={COLUMN_MARKS.map((mark, column) => ({
        name: `column ${column}`,
        colour: `series-${column + 1}`,
        mark,
        y: [32, ...history.map((step) => Math.log2(step.columns[column]?.candidates ?? 1))],
      }))}
      summary={`Left in each column: ${columns.map(({ faults, candidates }) => (faults > 0 ? formatCount(candidates) : 'all 2³²')).join('; ')}.`}
    />
  );
}

/** Differential fault analysis: one glitch, where it spread, and the keys that are left. */
export function DfaView(props: Props): ReactNode {
  const { frame } = props;
  return (
    <>
      <Spread {...props} />
      <Outputs {...props} />
      <RoundKey {...props} />
      <Outcome step={frame} isOver={frame.progress >= 1} />
      <Candidates {...props} />
    </>
  );
}
