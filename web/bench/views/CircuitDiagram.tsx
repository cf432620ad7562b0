import type { ReactNode } from 'react';
import { formulaOf, type GarblingFrame } from '../../../lab/systems/otp/analyses/garbling/run.ts';
import type { TranscriptWire } from '../../../lab/systems/otp/transcript.ts';

const COLUMN = 70;
const ROW = 42;
const WIDTH = 42;
const HEIGHT = 28;
const MARGIN = 8;

type Point = { x: number; y: number };

/** A gate stands one column after its later operand. An input stands below the gates, just before its first reader. */
function arrange(wires: TranscriptWire[]): Point[] {
  const columns: number[] = [];
  const columnOf = ({ index }: TranscriptWire): number => columns[index] ?? 0;
  for (const { operands } of wires)
    columns.push(Math.max(-1, ...operands.map(({ wire }) => columnOf(wire))) + 1);
  const gates = wires.filter(({ operands }) => operands.length > 0);
  const rowOf = (gate: TranscriptWire): number =>
    gates.filter((other) => columnOf(other) === columnOf(gate)).indexOf(gate);
  const depth = Math.max(...gates.map(rowOf)) + 1;
  return wires.map((wire) => {
    const readers = gates.filter(({ operands }) => operands.some((operand) => operand.wire === wire));
    const [column, row] = gates.includes(wire)
      ? [columnOf(wire), rowOf(wire)]
      : [Math.min(...readers.map(columnOf)) - 1, depth + Number(wire.source === 'receiver')];
    return { x: MARGIN + column * COLUMN, y: ROW + row * ROW };
  });
}

/** A lead that passes other columns runs between their rows. */
function pathOf(from: Point, to: Point): string {
  const start = from.x + WIDTH;
  const gap = COLUMN - WIDTH;
  const bend = (a: Point, b: Point): string =>
    `C${a.x + gap / 2} ${a.y} ${b.x - gap / 2} ${b.y} ${b.x} ${b.y}`;
  const first = { x: start, y: from.y };
  if (to.x - start <= gap) return `M${start} ${from.y}${bend(first, to)}`;
  const y = from.y - ROW / 2;
  return `M${start} ${from.y}${bend(first, { x: start + gap, y })}H${to.x - gap}${bend({ x: to.x - gap, y }, to)}`;
}

function stateOf({ index, value }: TranscriptWire, { known }: GarblingFrame): string {
  if (index < known.receiver) return value === null ? 'spoilt' : 'held';
  return index < known.sender ? 'garbled' : 'blank';
}

/** The circuit, with how far each party has come. The table of wires says the same in words. */
export function CircuitDiagram({ frame }: { frame: GarblingFrame }): ReactNode {
  const { wires, outputs } = frame.story;
  const places = arrange(wires);
  const placeOf = ({ index }: TranscriptWire): Point => places[index] ?? { x: 0, y: 0 };
  const width = Math.max(...places.map(({ x }) => x)) + WIDTH + MARGIN;
  const height = Math.max(...places.map(({ y }) => y)) + HEIGHT / 2 + MARGIN;
  const gates = wires.filter(({ operands }) => operands.length > 0);
  return (
    <div className="circuit-frame" tabIndex={0} role="group" aria-label="The circuit’s diagram">
      <svg
        className="circuit"
        viewBox={`0 0 ${width} ${height}`}
        style={{ minWidth: 0.8 * width, maxWidth: 1.4 * width }}
        role="img"
        aria-label={`The circuit: ${gates.map(formulaOf).join('; ')}`}
      >
        {gates.flatMap((gate) => {
          const ordered = gate.operands.toSorted((a, b) => placeOf(a.wire).y - placeOf(b.wire).y);
          return ordered.map(({ wire, inverted }, side) => {
            const from = placeOf(wire);
            const { x, y: middle } = placeOf(gate);
            const y = middle + (side ? 7 : -7);
            return (
              <g key={`${gate.index} ${side}`} className="lead" data-focus={gate === frame.focus}>
                <path d={pathOf(from, { x, y })} />
                {inverted && <circle cx={x - 3.5} cy={y} r={3} />}
              </g>
            );
          });
        })}
        {wires.map((wire) => {
          const { x, y } = placeOf(wire);
          const isGate = wire.operands.length > 0;
          const output = outputs.findIndex((each) => each.wire === wire);
          return (
            <g
              key={wire.index}
              className="node"
              data-state={stateOf(wire, frame)}
              data-focus={wire === frame.focus}
              transform={`translate(${x} ${y})`}
            >
              <rect
                y={-HEIGHT / 2}
                width={WIDTH}
                height={HEIGHT}
                rx={wire.source === 'and' ? 2 : HEIGHT / 2.5}
              />
              <text x={WIDTH / 2} y={isGate ? -2 : 4}>
                {wire.name}
              </text>
              {isGate && (
                <text x={WIDTH / 2} y={9} className="kind">
                  {wire.source.toUpperCase()}
                </text>
              )}
              {output >= 0 && (
                <text
                  x={WIDTH / 2}
                  y={-HEIGHT / 2 - 4}
                  className="output"
                >{`↑${outputs[output]?.inverted ? '¬' : ''}z${output}`}</text>
              )}
            </g>
          );
        })}
      </svg>
    </div>
  );
}
