import type { ReactNode } from 'react';
import { sumOf } from '../../../common/arrays.ts';
import { countOf } from '../../../common/format.ts';
import { toHex } from '../../../common/hex.ts';
import type { Series } from '../../ui/chart-config.ts';
import { extentOf } from '../../ui/decimate.ts';
import { Plot } from '../../ui/Plot.tsx';
import { KeyBytes, nameGuess, partWord } from './KeyBytes.tsx';
import { Method } from './Method.tsx';
import { asText, Outcome } from './Outcome.tsx';
import { PeakName } from './PeakName.tsx';
import { type FrameOf, historyOf, peersOf, sampleAxis, traceCountAxis, type ViewProps } from './props.ts';

type Props = ViewProps<FrameOf<'guesses'>>;

const short = (value: number, digits = 2): string => String(Number(value.toPrecision(digits)));
const bestOf = (scores?: Float64Array): number => Math.max(...(scores ?? [0]));

function ScorePlot(props: Props): ReactNode {
  const { frame, part, revealed } = props;
  const { values, noiseBand, scoreName, truth } = frame;
  const { scores = new Float64Array(), leaders = [] } = frame.parts[part] ?? {};
  const marked = (name: string, guesses: number[]): Pick<Series, 'name' | 'x' | 'y'> => ({
    name,
    x: guesses,
    y: guesses.map((guess) => scores[values.indexOf(guess)] ?? 0),
  });
  const [best = 0, second = 0] = scores.toSorted().reverse();
  const digits = [2, 3, 4].find((each) => short(best, each) !== short(second, each)) ?? 5;
  const leading =
    leaders.length > 1
      ? `${leaders.length} guesses tie at ${short(best)}`
      : `${nameGuess(frame, leaders[0] ?? 0)} leads with ${short(best, digits)}, and the next has ${short(second, digits)}`;
  return (
    <Plot
      title={`Every guess at ${partWord(frame)} ${part}`}
      x={{
        title: 'guess',
        min: values[0],
        max: values.at(-1),
        tight: true,
        ticks: values.length < 256 ? values : [0, 64, 128, 192, 255],
        format: (value) => nameGuess(frame, value),
      }}
      y={{
        title: scoreName,
        ...extentOf(...peersOf(props).map(({ parts }) => parts[part]?.scores), [noiseBand ?? 0]),
      }}
      band={noiseBand === null ? undefined : { name: 'what chance explains', from: 0, to: noiseBand }}
      series={[
        { name: 'guesses', colour: 'series-faint', mark: 'dots', x: values, y: scores },
        { ...marked('best', leaders.slice(0, 8)), colour: 'series-1', mark: 'diamond' },
        { ...marked('true', revealed ? [truth.targets[part] ?? 0] : []), colour: 'series-2', mark: 'ring' },
      ]}
      summary={leaders.length > 0 ? `${leading}.` : 'No guess has a score yet.'}
    />
  );
}

function describeStanding({ frame, part }: Props): string {
  const { standsOut, isAboveNoise } = frame.parts[part] ?? {};
  if (standsOut) return 'stands out';
  if (isAboveNoise) return 'is above the noise, but tied with another';
  return frame.confirmed ? 'does not stand out yet, but the key is confirmed' : 'does not stand out';
}

function ProgressPlot(props: Props): ReactNode {
  const { frame, part, side } = props;
  const history = historyOf(props);
  const x = history.map(({ traces }) => traces);
  const bands = history.flatMap(({ noiseBand }) => noiseBand ?? []);
  return (
    <Plot
      title="The best score, as traces arrive"
      x={traceCountAxis(side)}
      y={{ title: frame.scoreName, min: 0 }}
      series={[
        {
          name: 'best guess',
          colour: 'series-1',
          mark: 'thick',
          x,
          y: history.map(({ parts }) => bestOf(parts[part]?.scores)),
        },
        {
          name: 'what chance explains',
          colour: 'series-faint',
          mark: 'dashed',
          x,
          y: bands.length === x.length ? bands : [],
        },
      ]}
      summary={`The best guess at ${partWord(frame)} ${part} ${describeStanding(props)}.${frame.truth.ranks.length > 0 ? ' Reveal the key to see where the true one ranks.' : ''}`}
    />
  );
}

function RankPlot(props: Props): ReactNode {
  const { frame, part, side } = props;
  const history = historyOf(props);
  const x = history.map(({ traces }) => traces);
  const { ranks, log2Rank } = frame.truth;
  const mean = (all: number[]): number => sumOf(all) / all.length;
  const count = frame.values.length;
  return (
    <Plot
      title="Rank of the true key"
      x={traceCountAxis(side)}
      y={{ title: 'rank (1 is first)', min: 1, max: count, tight: true, ticks: [1, count / 2, count] }}
      series={[
        {
          name: `${partWord(frame)} ${part}`,
          colour: 'series-2',
          mark: 'thick',
          x,
          y: history.map(({ truth }) => truth.ranks[part] ?? 0),
        },
        {
          name: 'mean of all',
          colour: 'series-1',
          mark: 'dashed',
          x,
          y: history.map(({ truth }) => mean(truth.ranks)),
        },
      ]}
      summary={
        <>
          The mean rank is <span data-testid="mean-rank">{mean(ranks).toFixed(1)}</span>, and blind guessing
          averages {(count + 1) / 2}.
          {log2Rank && log2Rank.high > 0 && (
            <>
              {' '}
              Trying whole keys in order of likelihood would take between 2
              <sup>{Math.floor(log2Rank.low)}</sup> and 2<sup>{Math.ceil(log2Rank.high)}</sup> tries.
            </>
          )}
        </>
      }
    />
  );
}

function EvidencePlots(props: Props): ReactNode {
  const { frame, part, sides } = props;
  const { curve, scatter, leaders = [], positions, isAboveNoise } = frame.parts[part] ?? {};
  const [leader] = leaders;
  if (leader === undefined) return null;
  const guess = nameGuess(frame, leader);
  const position = positions?.[frame.values.indexOf(leader)] ?? 0;
  const slope =
    isAboveNoise || frame.confirmed
      ? 'A slope means that the prediction follows the device.'
      : 'Even noise gives the best of many guesses a slope, so this one shows nothing yet.';
  return (
    <>
      {curve && (
        <Plot
          title={`Guess ${guess}, at every sample`}
          x={sampleAxis(sides)}
          y={{
            title: frame.scoreName,
            ...extentOf(...peersOf(props).map(({ parts }) => parts[part]?.curve)),
          }}
          series={[{ name: frame.scoreName, colour: 'series-1', mark: 'line', y: curve }]}
          summary={
            <>
              It peaks at <PeakName position={position} place={frame.places[part]} />.
            </>
          }
        />
      )}
      {scatter && (
        <Plot
          title="Predicted against measured"
          x={{ title: `predicted by guess ${guess}` }}
          y={{ title: 'measured at the peak' }}
          series={[
            { name: 'traces', colour: 'series-1', mark: 'dots', x: scatter.predicted, y: scatter.measured },
          ]}
          summary={`A dot for each of ${scatter.measured.length} traces. ${slope}`}
        />
      )}
    </>
  );
}

/** An attack that scores every guess at each part of the key. */
export function GuessesView(given: Props): ReactNode {
  const { frame, side } = given;
  const props = {
    ...given,
    revealed: given.revealed && frame.truth.ranks.length > 0,
    part: Math.min(given.part, frame.parts.length - 1),
  };
  const first = frame.confirmed ? historyOf(given).find(({ confirmed }) => confirmed) : undefined;
  const cost = first ? `It took ${countOf(first.traces, 'trace')}. ` : '';
  return (
    <>
      <KeyBytes {...props} />
      <Outcome step={{ ...frame, explanation: cost + frame.explanation }} />
      {(!side.experiment || side.experiment.device.own) && frame.key && (
        <p className="message" data-readable={frame.confirmed}>
          {toHex(frame.key)}
          {frame.key.length > 3 &&
            !asText(frame.key).includes('·') &&
            `, which is the text “${asText(frame.key)}”`}
        </p>
      )}
      <div className="plots">
        <ScorePlot {...props} />
        {props.revealed ? <RankPlot {...props} /> : <ProgressPlot {...props} />}
        <EvidencePlots {...props} />
      </div>
      <Method guessed={frame.guessed} predicted={frame.predicted} />
    </>
  );
}
