import type { ReactNode } from 'react';
import { positionsOf } from '../../../lab/statistics/thinning.ts';
import { extentOf } from '../../ui/decimate.ts';
import { Plot } from '../../ui/Plot.tsx';
import { Verdict } from './Outcome.tsx';
import { PeakName } from './PeakName.tsx';
import { type FrameOf, peersOf, sampleAxis, type ViewProps } from './props.ts';

export function SnrView(props: ViewProps<FrameOf<'snr'>>): ReactNode {
  const { snr, explanation, position, place, noiseBand } = props.frame;
  return (
    <>
      <Verdict>{explanation}</Verdict>
      <Plot
        title="Signal-to-noise ratio"
        size="tall"
        x={sampleAxis(props.sides)}
        y={{
          title: 'signal variance / noise variance',
          ...extentOf(...peersOf(props).map((peer) => peer.snr)),
        }}
        band={{ name: 'what chance explains', from: 0, to: noiseBand }}
        series={[
          {
            name: 'SNR',
            colour: 'series-1',
            mark: 'line',
            y: snr,
            x: positionsOf(snr, props.side.sampleCount),
          },
        ]}
        summary={
          <>
            It peaks at <PeakName position={position} place={place} />.
          </>
        }
      />
    </>
  );
}
