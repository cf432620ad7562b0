import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { CURVE_17, hasPoint, nextWithPoint } from '../../../lessons/worked/sampling.ts';
import { Arrow, Bar, Dot, Figure, Label, Slider, Toned } from '../kit/index.ts';

const ALL_X = upTo(CURVE_17.p);
const middleOf = (x: number): number => 11 + x * 18.6;

export default function TryAndIncrement(): ReactNode {
  const [start, setStart] = useState(1);
  const end = nextWithPoint(start);
  const misses = end - start;
  return (
    <Figure
      kind="worked"
      height={156}
      description={`The values of x from 0 to 16, of which nine have a point. From ${start}, the sampler hops ${misses} times and ends at ${end}. Four starts end at 4, and only one at 5.`}
      caption="Try and increment, modulo 17. A filled dot is an x that has a point."
      controls={<Slider label="First x" value={start} most={CURVE_17.p - 1} onChange={setStart} />}
      says={
        <>
          It ends at <Toned tone="second">x = {end}</Toned>,{' '}
          {misses === 0
            ? 'at the first try. The trace is short.'
            : `after ${misses + 1} tries. So the time tells that this x follows a gap of at least ${misses}.`}
        </>
      }
    >
      {upTo(misses).map((hop) => (
        <Arrow
          key={hop}
          from={[middleOf(start + hop) + 1, 17]}
          to={[middleOf(start + hop + 1) - 2, 17]}
          bend={11}
          tone="second"
        />
      ))}
      {ALL_X.map((x) => {
        const tone = x === end ? 'second' : 'first';
        const starts = ALL_X.filter((each) => nextWithPoint(each) === x).length;
        return (
          <g key={x}>
            <Dot
              at={[middleOf(x), 27]}
              tone={hasPoint(x) ? tone : 'plain'}
              hollow={!hasPoint(x)}
              radius={5}
            />
            <Label x={middleOf(x)} y={46} look="note">
              {x}
            </Label>
            {upTo(starts).map((level) => (
              <Bar key={level} x={middleOf(x) - 7} y={60 + level * 16} width={14} height={14} tone={tone} />
            ))}
          </g>
        );
      })}
      <Label x={160} y={142} look="note">
        one square for each first x that ends there
      </Label>
    </Figure>
  );
}
