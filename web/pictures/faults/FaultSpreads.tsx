import { type ReactNode, useState } from 'react';
import { factorsOf, mixed, shifted } from '../../../lessons/worked/aes-errors.ts';
import { Arrow, Figure, Slider, Toned } from '../kit/index.ts';
import { State } from './aes-state.tsx';

const CELL = 23;

export default function FaultSpreads(): ReactNode {
  const [place, setPlace] = useState(0);
  const column = mixed(place);
  const errors = factorsOf(place).map((factor) => (factor === 1 ? 'e' : `${factor}e`));
  const outputs = column.map(shifted);
  return (
    <Figure
      kind="worked"
      height={132}
      description="Three squares of 16 bytes. In the first, one byte is wrong. After MixColumns its whole column is wrong. In the output, the four wrong bytes lie in four different columns."
      caption="Filled bytes are wrong. The output’s bytes are numbered down the columns, from 0."
      controls={<Slider label="Wrong byte" value={place} most={15} onChange={setPlace} />}
      says={
        <>
          The error e becomes <Toned tone="second">{errors.join(', ')}</Toned>. Round 10 moves those bytes to
          places {outputs.join(', ')} of the output.
        </>
      }
    >
      <State at={[1, 1]} cell={CELL} title={'round 9:\nthe fault'} wrong={[place]} texts={['e']} />
      <Arrow from={[95, 46]} to={[110, 46]} />
      <State at={[115, 1]} cell={CELL} title={'after\nMixColumns'} wrong={column} texts={errors} />
      <Arrow from={[209, 46]} to={[224, 46]} />
      <State at={[229, 1]} cell={CELL} title={'round 10:\nthe output'} wrong={outputs} texts={outputs} />
    </Figure>
  );
}
