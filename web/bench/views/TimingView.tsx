import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { extentOf } from '../../ui/decimate.ts';
import { Captioned } from '../../ui/labelled.tsx';
import { Plot } from '../../ui/Plot.tsx';
import { Outcome } from './Outcome.tsx';
import { type FrameOf, peersOf, type ViewProps } from './props.ts';

export function TimingView(props: ViewProps<FrameOf<'timing'>>): ReactNode {
  const { frame, revealed } = props;
  const { position, known, tries, truth } = frame;
  const cycles = tries.map((each) => each.cycles);
  const tried = (tries[0]?.input ?? '').split('').with(position, '?').join('');
  return (
    <>
      <Captioned label={`The PIN so far${revealed ? ', over the truth' : ''}`}>
        <div className="key">
          {[...truth.key].map((digit, index) => (
            <span key={index} data-locked={(known[index] ?? '?') !== '?'}>
              {known[index] ?? '?'}
              {revealed && <small>{String.fromCharCode(digit)}</small>}
            </span>
          ))}
        </div>
      </Captioned>
      <Outcome step={frame} />
      <Plot
        title={`The time of each try at ${tried}`}
        x={{ title: 'digit tried in place of the ?', min: 0, max: 9, tight: true, ticks: upTo(10) }}
        y={{
          title: 'modelled cycles',
          ...extentOf(...peersOf(props).map((peer) => peer.tries.map((each) => each.cycles))),
        }}
        series={[
          {
            name: 'time',
            colour: 'series-1',
            mark: 'bars',
            x: tries.map(({ input }) => Number(input[position])),
            y: cycles,
          },
        ]}
        summary={`In modelled cycles: ${tries.map((each) => `${each.input[position] ?? ''} took ${each.cycles}${each.accepted ? ' and was accepted' : ''}`).join(', ')}.`}
      />
    </>
  );
}
