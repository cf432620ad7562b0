import type { ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';
import { describeGaps } from '../../../lab/evaluation/taint/evidence.ts';
import type { SetResult } from '../../../lab/evaluation/tvla/result.ts';
import { longestStage, type StageResult } from '../../../lab/evaluation/tvla/stages.ts';
import { positionsOf } from '../../../lab/statistics/thinning.ts';
import type { Label } from '../../ui/chart-config.ts';
import { Plot } from '../../ui/Plot.tsx';
import { Verdict } from './Outcome.tsx';
import { type FrameOf, isStacked, peersOf, sampleAxis, type ViewProps } from './props.ts';
import { CulpritTable, PairTable, StageTable } from './TvlaTables.tsx';

/** Peaks that are nearer than this share of the axis have one label between them. */
const LABEL_WIDTH = 0.2;

/** Names each stage that leaks, where its leaks end. A chart that is full of peaks has no room for that. */
function labelsOf(stages: StageResult[], axisLength: number): Label[] {
  if (longestStage(stages)?.leaking) return [];
  const labels: Label[] = [];
  for (const { name, leaking } of stages) {
    if (!leaking) continue;
    const last = labels.at(-1);
    if (last && leaking.to - last.x < LABEL_WIDTH * axisLength) {
      last.lines.push(name);
      last.x = leaking.to;
    } else labels.push({ lines: [name], x: leaking.to });
  }
  return labels;
}

function summaryOf({ maxT, threshold, sets, pairs }: FrameOf<'tvla'>): string {
  const isPaired = pairs?.status === 'pending' || pairs?.status === 'tested';
  const counted = isPaired ? 'samples, pairs and traces' : 'samples and traces';
  let found = `The greatest |t| is ${maxT.toFixed(1)}. For this many ${counted}, the threshold is ${threshold.toFixed(1)}.`;
  if (pairs?.tested) found += ' Each sample shows its strongest test, alone or in any pair.';
  if (sets.length < 2) return found;
  const each = (name: keyof SetResult): string => sets.map((set) => formatCount(set[name])).join(' and ');
  return `${found} Each sample shows the lesser t of two sets, of ${each('traces')} traces. Taken alone, they have ${each('customaryCrossings')} samples past the customary 4.5.`;
}

export function TvlaView(props: ViewProps<FrameOf<'tvla'>>): ReactNode {
  const { frame, side, sides } = props;
  const { t, threshold, leaks, explanation, culprits, stages, varied, pairs, evidence } = frame;
  const gaps = evidence?.lack === null ? describeGaps(evidence) : [];
  const reach =
    1.1 * Math.max(...peersOf(props).map((peer) => Math.max(peer.maxT, Math.min(peer.threshold, 12))));
  const x = sampleAxis(sides);
  const hasStages = stages.length > 1;
  const tables = (
    <>
      {pairs && pairs.strongest.length > 0 && <PairTable pairs={pairs.strongest} />}
      {hasStages && <StageTable stages={stages} />}
      {culprits.length > 0 && <CulpritTable culprits={culprits} />}
    </>
  );
  return (
    <>
      <Verdict tone={leaks || evidence?.lack ? 'warn' : undefined}>{explanation}</Verdict>
      <Plot
        title={`Fixed ${varied} against random ${varied}s`}
        x={x}
        y={{ title: 'Welch’s t (standard errors)', min: -reach, max: reach, tight: true }}
        band={{ name: 'what chance explains', from: -threshold, to: threshold }}
        labels={hasStages ? labelsOf(stages, x.max ?? 0) : []}
        series={[
          {
            name: 't',
            colour: leaks ? 'series-2' : 'series-1',
            mark: 'line',
            y: t,
            x: positionsOf(t, side.sampleCount),
          },
        ]}
        summary={summaryOf(frame)}
      />
      {isStacked(props.analysis, sides)
        ? // Folded, so that the two devices' charts are in sight together.
          (hasStages || culprits.length > 0) && (
            <details>
              <summary>Where it leaks</summary>
              <div className="stack">{tables}</div>
            </details>
          )
        : tables}
      {gaps.map((gap) => (
        <p key={gap} className="muted">
          {gap}
        </p>
      ))}
    </>
  );
}
