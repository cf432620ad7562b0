import { type ReactNode, useCallback, useState } from 'react';
import { itemAt, upTo } from '../../../common/arrays.ts';
import { weightOfWord } from '../../../lab/statistics/limbs.ts';
import { deviationOf, meanOf } from '../../../lab/techniques/vectors.ts';
import type { Job } from '../../../lab/workers/job.ts';
import { attackFirstByte } from '../../../lessons/worked/measured.ts';
import { Measuring, useMeasured } from '../kit/capture.tsx';
import {
  AxisAcross,
  AxisUp,
  decimal,
  Dot,
  Figure,
  Group,
  hex,
  Path,
  plotOf,
  Slider,
  Toned,
  useSetup,
  Wire,
} from '../kit/index.ts';

const HEIGHT = 316;
const TRACES = 200;
const NOISE = 0.5;

const cloud = plotOf({ left: 30, top: 24, width: 282, height: 136, across: [-0.5, 8.5], up: [5.5, 17.5] });
const scores = plotOf({ left: 30, top: 226, width: 282, height: 48, across: [-3, 258], up: [-0.3, 1] });

/** Sets dots a little apart, which would otherwise stand in nine thin columns. */
const nudgeOf = (index: number): number => ((index % 11) - 5) / 25;

export default function ScatterTightens(): ReactNode {
  const seed = useSetup()?.seed ?? 1;
  const [chosen, setChosen] = useState<number>();
  const { value: attack, error } = useMeasured(
    useCallback((job: Job) => attackFirstByte(job, seed, TRACES, NOISE), [seed]),
  );
  if (!attack) return <Measuring height={HEIGHT} error={error} />;

  const { measured, correlations, best } = attack;
  const guess = chosen ?? best;
  const predicted = itemAt(attack.outputs, guess).map(weightOfWord);
  const correlation = itemAt(correlations, guess);
  const slope = (correlation * deviationOf(measured)) / deviationOf(predicted);
  const fitted = [0, 8].map((ones) => cloud.at(ones, meanOf(measured) + slope * (ones - meanOf(predicted))));
  const tone = guess === best ? 'good' : 'second';
  return (
    <Figure
      kind="measured"
      height={HEIGHT}
      description="A scatter plot of measured power against the number of ones that a guess predicts. For one guess of 256 the dots line up on a rising line, and its correlation stands far above the rest. For every other guess they form a shapeless cloud."
      caption={`Each dot is one of ${TRACES} traces of AES, with little noise. Change the guess: the measurements stay, and only the predictions move.`}
      controls={
        <>
          <Slider label="Guess" value={guess} most={255} shown={hex(guess)} onChange={setChosen} />
          <button type="button" onClick={() => setChosen(guess === best ? best ^ 1 : best)}>
            {guess === best ? 'Try a guess that is one bit off' : 'Go to the best guess'}
          </button>
        </>
      }
      says={
        <>
          Guess {hex(guess)} has a correlation of <Toned tone={tone}>{decimal(correlation, 2)}</Toned>.{' '}
          {guess === best
            ? 'More predicted ones go with more power, so this is the key byte.'
            : 'Its predictions say next to nothing about the power, so it is wrong.'}
        </>
      }
    >
      <AxisUp plot={cloud} name="measured power (leaked bits)" ticks={[8, 12, 16]} />
      <AxisAcross plot={cloud} name="predicted ones in sbox(input ^ guess)" ticks={upTo(9)} />
      <Group dimmed>
        {measured.map((power, index) => (
          <Group key={index} glides at={cloud.at(itemAt(predicted, index) + nudgeOf(index), power)}>
            <Dot at={[0, 0]} radius={2} />
          </Group>
        ))}
      </Group>
      <Wire points={fitted} tone={tone} thickness={2} />
      <AxisUp plot={scores} name="correlation" ticks={[0, 1]} />
      <AxisAcross
        plot={scores}
        name="guess"
        ticks={[0, 64, 128, 192, 255].map((each) => [each, hex(each)])}
      />
      <Path
        d={correlations.map((each, index) => `M${scores.at(index, 0).join(' ')}V${scores.y(each)}`).join('')}
        thickness={1}
      />
      <Dot at={scores.at(guess, correlation)} tone={tone} radius={4} />
    </Figure>
  );
}
