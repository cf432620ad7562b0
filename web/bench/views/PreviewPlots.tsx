import { memo, type ReactNode } from 'react';
import { countOf, formatCount } from '../../../common/format.ts';
import { positionsOf } from '../../../lab/statistics/thinning.ts';
import type { Overlay, Preview } from '../../../lab/traces/prepare/preview.ts';
import { Plot } from '../../ui/Plot.tsx';

function OverlayPlot({ title, unit, overlay }: { title: string; unit: string; overlay: Overlay }): ReactNode {
  const { traces, traceCount, likeness } = overlay;
  const length = Math.max(...traces.map(({ sampleCount }) => sampleCount));
  const alike =
    traceCount > 1 ? ` One trace correlates ${likeness.toFixed(2)} with the next, on average.` : '';
  return (
    <Plot
      title={title}
      size="short"
      x={{ title: 'sample', min: 0, max: length - 1, tight: true }}
      y={{ title: unit }}
      series={traces.map(({ values, sampleCount }, index) => ({
        name: `trace ${index + 1}`,
        colour: `series-${index + 1}`,
        mark: 'line',
        y: values,
        x: positionsOf(values, sampleCount),
      }))}
      summary={`${countOf(traceCount, 'trace')} of ${formatCount(length)} samples.${alike}`}
    />
  );
}

/** The first traces over each other, before and after their preparation. */
export const PreviewPlots = memo(function PreviewPlots({
  preview: { before, after },
  unit,
}: {
  preview: Preview;
  unit: string;
}): ReactNode {
  return (
    <>
      <OverlayPlot title={after ? 'Before' : 'The first traces'} unit={unit} overlay={before} />
      {after && <OverlayPlot title="After" unit="power, as prepared" overlay={after} />}
    </>
  );
});
