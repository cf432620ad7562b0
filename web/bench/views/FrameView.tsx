import { type ComponentType, memo, type ReactNode } from 'react';
import type { Frame } from '../../../lab/running/analyses.ts';
import { ConstancyView } from './ConstancyView.tsx';
import { CyclesView } from './CyclesView.tsx';
import { DfaView } from './DfaView.tsx';
import { FaultsView } from './FaultsView.tsx';
import { GameView } from './GameView.tsx';
import { GarblingView } from './GarblingView.tsx';
import { GlitchView } from './GlitchView.tsx';
import { GuessesView } from './GuessesView.tsx';
import { PointView } from './PointView.tsx';
import { PreviewPlots } from './PreviewPlots.tsx';
import { type FrameOf, isStacked, powerTitle, type ViewProps } from './props.ts';
import { ScalarView } from './ScalarView.tsx';
import { ScriptView } from './ScriptView.tsx';
import { SnrView } from './SnrView.tsx';
import { SuccessView } from './SuccessView.tsx';
import { TimingView } from './TimingView.tsx';
import { TracePlot } from './TracePlot.tsx';
import { TvlaView } from './TvlaView.tsx';

/** What draws each kind of frame. A fault map is there before its first frame, and so is drawn apart. */
const VIEWS: { [View in Frame['view']]: ComponentType<ViewProps<FrameOf<View>>> } = {
  guesses: GuessesView,
  timing: TimingView,
  scalar: ScalarView,
  point: PointView,
  script: ScriptView,
  game: GameView,
  garbling: GarblingView,
  glitch: GlitchView,
  dfa: DfaView,
  tvla: TvlaView,
  snr: SnrView,
  success: SuccessView,
  constancy: ConstancyView,
  cycles: CyclesView,
  faults: () => null,
};

function Invitation({ analysis }: ViewProps<undefined>): ReactNode {
  return (
    <p className="notice">
      <strong>{analysis.title}:</strong> {analysis.summary}. Run goes to the end, and Step goes a little at a
      time.
    </p>
  );
}

/** What was measured, and below it what the analysis has made of that so far. */
export const FrameView = memo(function FrameView(props: ViewProps<Frame | undefined>): ReactNode {
  const { analysis, side, sides, frame } = props;
  const Work = (frame ? VIEWS[frame.view] : Invitation) as ComponentType<typeof props>;
  // A script draws what it wants to see.
  const givesWay = frame && (frame.view === 'script' || isStacked(analysis, sides));
  const showsTrace = !analysis.takesNoTraces && !givesWay;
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
