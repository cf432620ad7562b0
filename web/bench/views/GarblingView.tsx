import type { ReactNode } from 'react';
import { toHex } from '../../../common/hex.ts';
import { coloursOf, formulaOf, type GarblingFrame } from '../../../lab/systems/otp/analyses/garbling/run.ts';
import { formatInstruction } from '../../../lab/systems/otp/circuits/instructions.ts';
import type { TranscriptWire } from '../../../lab/systems/otp/transcript.ts';
import { colourOf, type Label } from '../../../wasm/crypto/otp/otp.ts';
import { CircuitDiagram } from './CircuitDiagram.tsx';
import { Verdict } from './Outcome.tsx';
import type { ViewProps } from './props.ts';
import './garbling.css';

type Shown = { frame: GarblingFrame };

const PHASES = { garble: 'Garble', 'hand-over': 'Hand over', evaluate: 'Evaluate', verify: 'Verify' };

const short = (bytes: Uint8Array): string => toHex(bytes.subarray(0, 3));

function LabelChip({ label }: { label: Label }): ReactNode {
  return (
    <span className="chip" title={toHex(label)}>
      {short(label)}
      <span data-colour={colourOf(label)}>
        <span className="visually-hidden">, colour </span>
        {colourOf(label)}
      </span>
    </span>
  );
}

/** The receiver knows the values of his own inputs, and of the outputs that he has read. */
function meaningOf(wire: TranscriptWire, { story, known }: GarblingFrame): string {
  const output = story.run.slice(0, known.instructions).find((each) => each.output?.wire === wire)?.output;
  if (output) return output.read === null ? 'fails' : String(output.read ^ Number(output.inverted));
  return wire.source === 'receiver' ? String(wire.value) : '?';
}

function Wires({ frame }: Shown): ReactNode {
  const { story, known, focus } = frame;
  return (
    <table className="wires">
      <caption>
        A label is shown by its first 3 bytes of 16, and its colour. The sender’s offset is{' '}
        <LabelChip label={story.offset} />.
      </caption>
      <thead>
        <tr>
          <td />
          <th colSpan={2} scope="colgroup">
            The sender knows
          </th>
          <th colSpan={2} scope="colgroup" className="receiver">
            The receiver knows
          </th>
        </tr>
        <tr>
          <th scope="col">Wire</th>
          <th scope="col">For 0</th>
          <th scope="col">For 1</th>
          <th scope="col" className="receiver">
            Label
          </th>
          <th scope="col">Value</th>
        </tr>
      </thead>
      <tbody>
        {story.wires.slice(0, known.sender).map((wire) => (
          <tr key={wire.index} data-focus={wire === focus}>
            <th scope="row">{wire.name}</th>
            {wire.labels.map((label, bit) => (
              <td key={bit}>
                <LabelChip label={label} />
              </td>
            ))}
            <td className="receiver">{wire.index < known.receiver && <LabelChip label={wire.held} />}</td>
            <td>{wire.index < known.receiver && meaningOf(wire, frame)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** That of the latest AND, or once all is over, the one that was tampered with. */
function GarbledTable({ frame: { story, known, phase } }: Shown): ReactNode {
  const gates = story.wires
    .slice(0, phase === 'garble' ? known.sender : known.receiver)
    .filter(({ table }) => table);
  const changed =
    phase !== 'garble' &&
    phase !== 'evaluate' &&
    story.wires.find(({ table }) => table?.rows.some(({ isTampered }) => isTampered));
  const wire =
    changed || (gates.at(-1) ?? (phase === 'garble' ? undefined : story.wires.find(({ table }) => table)));
  if (!wire?.table) return null;
  const { number, rows, used } = wire.table;
  const isUsed = (row: number): boolean => row === used && wire.index < known.receiver;
  return (
    <table className="garbled">
      <caption>
        Table {number}: {formulaOf(wire)}
      </caption>
      <thead>
        <tr>
          <th scope="col">Colours</th>
          <th scope="col">Sender only</th>
          <th scope="col" className="receiver">
            Row
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ values: [a, b], made, given, isTampered }, row) => (
          <tr key={row} data-focus={isUsed(row)}>
            <th scope="row">{coloursOf(row)}</th>
            <td>{`${a} AND ${b} = ${a & b}`}</td>
            <td className="receiver">
              {row === 0 ? 'not sent' : <code>{short(phase === 'garble' ? made : given)}</code>}
              {isTampered && phase !== 'garble' && <strong className="changed"> changed</strong>}
              {isUsed(row) && <strong> used</strong>}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A few instructions either side of the latest. */
const LISTED = 7;

function Evaluator({ frame: { story, known } }: Shown): ReactNode {
  const { registers = {}, memory = story.wires.slice(0, known.receiver) } =
    story.run[known.instructions - 1] ?? {};
  const first = Math.max(0, Math.min(known.instructions - 4, story.run.length - LISTED));
  return (
    <div className="evaluator">
      <ol start={first} aria-label="The program">
        {story.run.slice(first, first + LISTED).map(({ instruction }, offset) => (
          <li
            key={first + offset}
            aria-current={first + offset === known.instructions - 1 ? 'step' : undefined}
          >
            {formatInstruction(instruction)}
          </li>
        ))}
      </ol>
      <dl aria-label="The registers">
        {(['A', 'B', 'C'] as const).map((name) => {
          const wire = registers[name];
          return (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                {wire ? (
                  <>
                    <LabelChip label={wire.held} /> {wire.name}
                  </>
                ) : (
                  'empty'
                )}
              </dd>
            </div>
          );
        })}
      </dl>
      <p className="muted">Memory, from place 0: {memory.map(({ name }) => name).join(', ')}</p>
    </div>
  );
}

/** A small circuit on its way from the sender to the receiver. */
export function GarblingView({ frame }: ViewProps<GarblingFrame>): ReactNode {
  const { phase, story, explanation } = frame;
  return (
    <>
      <ol className="phases" aria-label="Phases">
        {Object.entries(PHASES).map(([name, title]) => (
          <li key={name} aria-current={name === phase ? 'step' : undefined}>
            {title}
          </li>
        ))}
      </ol>
      <div className="narration" aria-live="polite">
        <Verdict tone={phase !== 'verify' ? undefined : story.result?.accepted ? 'good' : 'warn'}>
          {explanation}
        </Verdict>
      </div>
      <CircuitDiagram frame={frame} />
      <div className="knowledge">
        <div className="stack">
          <GarbledTable frame={frame} />
          {phase !== 'garble' && <Evaluator frame={frame} />}
        </div>
        <Wires frame={frame} />
      </div>
    </>
  );
}
