import type { ReactNode } from 'react';
import type { GameFrame } from '../../../lab/systems/pairing/analyses/game/run.ts';
import { pointBits } from '../../../lab/systems/pairing/firmware.ts';
import { Captioned } from '../../ui/labelled.tsx';
import { Bounds } from './Bounds.tsx';
import { Verdict } from './Outcome.tsx';
import type { ViewProps } from './props.ts';
import { Bits } from './ScalarBits.tsx';

/** The leaks of a listed strategy, beside the share that it is after. */
export function GameView({ frame, side }: ViewProps<GameFrame>): ReactNode {
  const device = side.experiment?.device;
  const { halves, traces, lambda, curve, success, explanation } = frame;
  const known = Math.min(traces * lambda, pointBits(curve));
  const names = halves.length === 2 ? ['first share', 'second share'] : ['key'];
  return (
    <>
      {halves.map(({ leaked, share }, half) => {
        const bitOf = (value: bigint, position: number): number => Number((value >> BigInt(position)) & 1n);
        const bits = Array.from({ length: pointBits(curve) }, (_, position) => bitOf(leaked, position));
        const states = bits.map((bit, position) =>
          position >= known ? 'unknown' : bit === bitOf(share, position) ? 'right' : 'wrong',
        );
        const summary = `${known} bits leaked, and ${states.filter((state) => state === 'right').length} of them match the ${names[half]} that was aimed at`;
        return (
          <Captioned key={half} label={summary}>
            <Bits {...{ bits, states, summary }} />
          </Captioned>
        );
      })}
      <Verdict tone={success ? 'good' : undefined}>
        {success !== undefined && <strong>{success ? 'Won.' : 'Lost.'}</strong>} {explanation}
      </Verdict>
      {device?.keeps && <Bounds kind={device.kind} {...{ curve, lambda }} />}
    </>
  );
}
