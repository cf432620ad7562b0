import { type ReactNode, useCallback } from 'react';
import { toHex } from '../../../common/hex.ts';
import { useLoaded } from '../../ui/useLoaded.ts';
import type { FrameOf, ViewProps } from './props.ts';
import { ScalarBits } from './ScalarBits.tsx';
import { Working } from './Working.tsx';

type Props = ViewProps<FrameOf<'scalar'>>;

/** The public key that the answer gives, beside the one that the device's owner published. */
function KeyUse({ side, frame: { key, truth } }: Props): ReactNode {
  const device = side.experiment?.device;
  const derive = useCallback(
    () => Promise.all([key, truth.key].map(async (each) => each && device?.publicKey?.(each))),
    [device, key, truth.key],
  );
  const [derived, published] = useLoaded(derive).value?.map((each) => each && toHex(each)) ?? [];
  if (!key || !derived || !published) return null;
  const matches = derived === published;
  return (
    <dl className="key-use">
      <dt className="label">The key that was found</dt>
      <dd className="message">{toHex(key)}</dd>
      <dt className="label">The public key that it gives</dt>
      <dd className="message" data-readable={matches}>
        {derived}
      </dd>
      <dt className="label">The device’s public key: {matches ? '✓ the same' : '✗ not the same'}</dt>
      <dd className="message" data-readable={matches}>
        {published}
      </dd>
    </dl>
  );
}

/** An attack that reads a curve's secret scalar bit by bit. */
export function ScalarView(props: Props): ReactNode {
  return (
    <>
      <ScalarBits {...props} />
      <Working {...props} />
      <KeyUse {...props} />
    </>
  );
}
