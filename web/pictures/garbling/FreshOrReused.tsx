import { type ReactNode, useState } from 'react';
import { sumOf, upTo } from '../../../common/arrays.ts';
import { hashOf, OFFSET } from '../../../lessons/worked/garbled-and.ts';
import { AxisAcross, AxisUp, bitsOf, Choice, Dot, Figure, Label, plotOf } from '../kit/index.ts';

const TRACES = 24;
const LABEL_BITS = 16;
const REUSED_ZERO = 0x8451;
const plot = plotOf({ left: 30, top: 24, width: 282, height: 112, across: [0, TRACES + 1], up: [2, 14] });

/** A hash of the trace's number stands for the fresh random numbers of that call. */
const bitIn = (trace: number): number => hashOf(trace, 0) & 1;
const freshLabelIn = (trace: number): number => hashOf(trace, 1);

function Marker({ at, bit }: { at: [number, number]; bit: number }): ReactNode {
  return bit ? <Dot at={at} tone="second" shape="diamond" radius={4} /> : <Dot at={at} hollow radius={4} />;
}

export default function FreshOrReused(): ReactNode {
  const [isReused, setIsReused] = useState(true);
  return (
    <Figure
      kind="worked"
      height={160}
      description="The weight of one wire's label in 24 traces. With fresh labels, the weights for 0 and for 1 are mixed. With reused labels, they lie on two separate levels."
      caption="One wire in 24 traces. A label’s weight is how many of its 16 bits are 1."
      controls={
        <Choice
          label="Labels"
          value={isReused}
          options={[
            [false, 'Fresh'],
            [true, 'Reused'],
          ]}
          onChange={setIsReused}
        />
      }
      says={
        isReused
          ? 'The same two labels come again and again, so the weight tells the bit.'
          : 'Every trace has a new random label, so the weight says nothing of the bit.'
      }
    >
      <AxisUp plot={plot} name="label’s weight" ticks={[4, 8, 12]} />
      <AxisAcross plot={plot} name="traces" />
      {[0, 1].map((bit) => (
        <g key={bit}>
          <Marker at={[182 + 74 * bit, 9]} bit={bit} />
          <Label x={192 + 74 * bit} y={9} anchor="start" look="note">
            bit is {bit}
          </Label>
        </g>
      ))}
      {upTo(TRACES).map((trace) => {
        const bit = bitIn(trace);
        const label = isReused ? REUSED_ZERO ^ (bit * OFFSET) : freshLabelIn(trace);
        return <Marker key={trace} at={plot.at(trace + 1, sumOf(bitsOf(label, LABEL_BITS)))} bit={bit} />;
      })}
    </Figure>
  );
}
