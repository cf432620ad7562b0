import { type ReactNode, useMemo, useRef, useState } from 'react';
import { formatCount } from '../../common/format.ts';
import { toHex } from '../../common/hex.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import { describeInputs, type FaultMap as Swept } from '../../lab/evaluation/sweep/fault-map.ts';
import { describeAssumedReturn } from '../../lab/evaluation/sweep/returns.ts';
import { OUTCOMES, type SweepResult } from '../../lab/evaluation/sweep/sweep.ts';
import type { Direction } from '../../lab/scope/scope.ts';
import { Action, ChoiceField } from '../ui/fields.tsx';
import { useTheme } from '../ui/theme.ts';
import { FIRST_TRACE, useCapture } from './capture.ts';
import { Status } from './Controls.tsx';
import { Head } from './Head.tsx';
import { marksOf, nearestMark, tableOfTries } from './lanes.ts';
import type { Scene } from './scene.ts';
import { Screen } from './Screen.tsx';
import { ByFunction, ChosenTry, describeTry, type Take } from './Tries.tsx';
import { useViewport } from './useViewport.ts';
import './scope.css';
import './faults.css';

interface FaultMapProps {
  experiment: Experiment;
  label: string;
  /** As far as the sweep has come. */
  result?: Swept;
  take?: Take;
}

function describeSweep({ tries, total, counts }: SweepResult): string {
  const made = tries.length < total ? `the first ${formatCount(tries.length)}` : formatCount(total);
  const shares = OUTCOMES.map((outcome) => `${formatCount(counts[outcome])} ${outcome}`);
  const astray = tries.filter(({ struck }) => !struck).length;
  return `Of ${made} tries: ${shares.join(', ')}.${astray > 0 ? ` In ${formatCount(astray)} no fault landed, and they have no mark.` : ''}`;
}

/** What came of each fault of a sweep, over the clean call's functions and its trace. */
export default function FaultMap({ experiment: given, label, result, take }: FaultMapProps): ReactNode {
  const nearMiss = result?.nearMiss ? toHex(result.clean.input) : null;
  const experiment = useMemo(
    (): Experiment => (nearMiss === null ? given : { ...given, inputs: 'fixed', input: nearMiss }),
    [given, nearMiss],
  );
  // With a punctual trigger, each sample lies under the faults that struck its cycle.
  const capturing = useCapture({ ...experiment, jitter: 0 }, FIRST_TRACE);
  const { capture, status } = capturing;
  const marks = useMemo(() => (result ? marksOf(result.tries, result.cycles) : []), [result]);
  const [choice, setChoice] = useState<{ index: number; of: Experiment }>();
  const [only, setOnly] = useState('');
  const lane = OUTCOMES.find((outcome) => outcome === only);
  const deed = result?.deed;
  const chosen = choice?.of === experiment ? marks.find(({ index }) => index === choice.index) : undefined;
  const attempt = chosen && result?.tries[chosen.index];

  const cursor = chosen?.position ?? null;
  const [viewport, move] = useViewport(experiment, capture?.length ?? 1, cursor);
  const theme = useTheme();
  const scene = useMemo((): Scene | undefined => {
    const lanes = { marks, chosen, counts: result?.counts };
    return (
      capture && {
        capture,
        viewport,
        cursor,
        theme,
        lanes,
        hasRibbon: true,
        selection: null,
        marks: [],
        flags: [],
      }
    );
  }, [capture, viewport, cursor, theme, marks, chosen, result]);

  function neighbour(direction: Direction): number | undefined {
    const ordered = direction > 0 ? marks : marks.toReversed();
    const start = chosen ? ordered.indexOf(chosen) + 1 : 0;
    return ordered.find(
      ({ outcome, index }, at) =>
        at >= start && (only === 'breach' ? result?.tries[index]?.isBreach : (lane ?? outcome) === outcome),
    )?.index;
  }
  const choose = (index?: number): void =>
    setChoice(index === undefined ? choice : { index, of: experiment });
  const actions = {
    move,
    dragSelects: false,
    placeCursor: (position: number, clicked = lane) => choose(nearestMark(marks, position, clicked)?.index),
    stepCursor: (direction: Direction) => choose(neighbour(direction)),
  };

  const canvas = useRef<HTMLCanvasElement>(null);
  return (
    <div className="scope fault-map" role="group" aria-label={label} data-status={status}>
      <Head {...{ label, scene, move, canvas }} tableOf={() => tableOfTries(result?.tries ?? [])} />
      <div className="scope-stage" aria-busy={status === 'working'}>
        {scene && (
          <Screen {...{ scene, label, canvas, ...actions }} valueText={attempt && describeTry(attempt)}>
            {result && (
              <>
                <p>
                  {describeSweep(result)} A miss is a wrong{' '}
                  {result.clean.result.length > 0 ? 'output or return value' : 'output'} with no alarm.{' '}
                  {describeAssumedReturn(result)}{' '}
                  {deed && (
                    <strong>
                      Tries that {deed}: {formatCount(result.tries.filter((each) => each.isBreach).length)}.
                    </strong>
                  )}{' '}
                  {describeInputs(result)}
                </p>
                <p className="scope-pointer-help">
                  Scroll or pinch to zoom, drag to pan, and click a mark to see its fault.
                </p>
                <p className="scope-key-help">
                  ← → go from try to try. ↑ ↓ zoom. Page Up and Down pan. 0 fits.
                </p>
              </>
            )}
          </Screen>
        )}
        <Status {...capturing} />
      </div>
      {result && (
        <div className="scope-aim">
          <div className="row">
            <ChoiceField
              label="Go through"
              value={only}
              choices={[
                { value: '', label: 'all tries' },
                ...OUTCOMES,
                ...(deed ? [{ value: 'breach', label: `those that ${deed}` }] : []),
              ]}
              onChange={setOnly}
            />
            <div className="scope-segments">
              {([-1, 1] as const).map((direction) => (
                <Action
                  key={direction}
                  enabled={neighbour(direction) !== undefined}
                  onClick={() => actions.stepCursor(direction)}
                >
                  {direction > 0 ? 'Next try' : 'Previous try'}
                </Action>
              ))}
            </div>
          </div>
        </div>
      )}
      {result && attempt && capture && (
        <ChosenTry
          attempt={attempt}
          take={take}
          nearMiss={nearMiss}
          breach={attempt.isBreach ? deed : undefined}
          clean={result.clean}
          trace={capture.trace}
        />
      )}
      {result && <ByFunction tries={result.tries} />}
    </div>
  );
}
