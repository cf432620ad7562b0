import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { UNKNOWN_BIT } from '../../../lab/core/steps.ts';
import { Captioned } from '../../ui/labelled.tsx';
import type { FrameOf, ViewProps } from './props.ts';

/** The positions in groups of eight, the highest first. */
function bytesOf(bitCount: number): number[][] {
  const count = Math.ceil(bitCount / 8);
  return upTo(count).map((byte) =>
    upTo(8)
      .map((bit) => 8 * (count - byte) - 1 - bit)
      .filter((at) => at < bitCount),
  );
}

/** Both lists have the lowest bit first. */
export function Bits({
  bits,
  states,
  summary,
}: {
  bits: ArrayLike<number>;
  states: string[];
  summary: string;
}): ReactNode {
  return (
    <div className="bits" role="img" aria-label={summary}>
      {bytesOf(bits.length).map((positions, byte) => (
        <span key={byte}>
          {positions.map((position) => (
            <span key={position} data-state={states[position]} title={`bit ${position}`}>
              {states[position] === 'unknown' ? '·' : bits[position]}
            </span>
          ))}
        </span>
      ))}
    </div>
  );
}

/** The scalar's bits, each of which locks in when it has been read. */
export function ScalarBits({ frame: { bits, truth }, revealed }: ViewProps<FrameOf<'scalar'>>): ReactNode {
  const isBlinded = bits.length > 8 * truth.key.length;
  const stateOf = (position: number): string => {
    if (bits[position] === UNKNOWN_BIT) return 'unknown';
    if (!revealed || isBlinded) return 'read';
    return bits[position] === truth.targets[position] ? 'right' : 'wrong';
  };
  const states = Array.from(bits, (_, position) => stateOf(position));
  const count = (state: string): number => states.filter((each) => each === state).length;
  const read = `${bits.length - count('unknown')} of ${bits.length} bits read`;

  return (
    <Captioned label={`The ${isBlinded ? 'blinded scalar' : 'key'}, from its highest bit: ${read}`}>
      <Bits {...{ bits, states }} summary={read} />
      {revealed && (
        <p className="muted bits-legend">
          {isBlinded ? (
            'A blinded scalar is new in every call, so its bits are not the key’s. The public key is the test.'
          ) : (
            <>
              {count('right')} are <span data-state="right">right</span>, and {count('wrong')} are{' '}
              <span data-state="wrong">wrong</span>.
            </>
          )}
        </p>
      )}
    </Captioned>
  );
}
