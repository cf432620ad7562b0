import { memo, type ReactNode } from 'react';
import type { Frame } from '../../../lab/running/analyses.ts';
import { ConstancyView } from './ConstancyView.tsx';
import { FaultsView } from './FaultsView.tsx';
import { DfaView } from './DfaView.tsx';
import { GameView } from './GameView.tsx';
import { GarblingView } from './GarblingView.tsx';
import { GlitchView } from './GlitchView.tsx';
import { GuessesView } from './GuessesView.tsx';
import { PointView } from './PointView.tsx';
import { PreviewPlots } from './PreviewPlots.tsx';
import { isStacked, powerTitle, type ViewProps } from './props.ts';
import { ScalarView } from './ScalarView.tsx';
import { SnrView } from './SnrView.tsx';
import { SuccessView } from './SuccessView.tsx';
import { TimingView } from './TimingView.tsx';
import { TracePlot } from './TracePlot.tsx';
import { TvlaView } from './TvlaView.tsx';

function Work({ frame, ...props }: ViewProps<Frame | undefined>): ReactNode {
  switch (frame?.view) {
    case 'guesses':
      return <GuessesView {...props} frame={frame} />;
    case 'timing':
      return <TimingView {...props} frame={frame} />;
    case 'scalar':
      return <ScalarView {...props} frame={frame} />;
    case 'point':
      return <PointView {...props} frame={frame} />;
    case 'game':
      return <GameView {...props} frame={frame} />;
    case 'garbling':
      return <GarblingView {...props} frame={frame} />;
    case 'glitch':
      return <GlitchView {...props} frame={frame} />;
    case 'dfa':
      return <DfaView {...props} frame={frame} />;
    case 'tvla':
      return <TvlaView {...props} frame={frame} />;
    case 'snr':
      return <SnrView {...props} frame={frame} />;
    case 'success':
      return <SuccessView {...props} frame={frame} />;
    case 'constancy':
      return <ConstancyView {...props} frame={frame} />;
    case 'faults':
      return null;
    case undefined:
      return (
        <p className="notice">
          <strong>{props.analysis.title}:</strong> {props.analysis.summary}. Run goes to the end, and Step
          goes a little at a time.
        </p>
      );
  }
}

/** What was measured, and below it what the analysis has made of that so far. */
export const FrameView = memo(function FrameView(props: ViewProps<Frame | undefined>): ReactNode {
  const { analysis, side, sides, frame } = props;
  const showsTrace = !analysis.takesNoTraces && !(frame && isStacked(analysis, sides));
  return (
    <>
      {showsTrace &&
        (side.preview ? (
          <PreviewPlots preview={side.preview} unit={powerTitle(side)} />
        ) : (
          <TracePlot {...props} />
        ))}
      {analysis.name === 'sweep' && <FaultsView {...props} />}
      <Work {...props} />
    </>
  );
});
