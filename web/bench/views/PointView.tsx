import type { ReactNode } from 'react';
import { toHex } from '../../../common/hex.ts';
import type { PointStep } from '../../../lab/core/steps.ts';
import { Captioned } from '../../ui/labelled.tsx';
import type { FrameOf, ViewProps } from './props.ts';
import { Working } from './Working.tsx';
import './point.css';

/** A value of GT has 384 bytes or more, and its first are enough to tell two apart. */
export const abridged = (bytes: Uint8Array, count = 24): string => `${toHex(bytes.subarray(0, count))}…`;

function Words({ name, words }: PointStep['secrets'][number]): ReactNode {
  return (
    <Captioned label={name}>
      <ol className="words" aria-label={name}>
        {words.map((word, index) => (
          <li key={index} data-known={word !== null}>
            {word ?? '········'}
          </li>
        ))}
      </ol>
    </Captioned>
  );
}

function usesOf({ key: found, forgery, decapsulated }: PointStep): [string, string][] {
  const verdict = forgery?.accepted ? '✓ the verifier accepts it' : '✗ the verifier refuses it';
  return [
    ...(found ? [['The key that was found', toHex(found)]] : []),
    ...(forgery ? [[`A tag forged for “${forgery.message}”: ${verdict}`, abridged(forgery.tag)]] : []),
    ...(decapsulated ? [['The key in the intercepted ciphertext', abridged(decapsulated)]] : []),
  ] as [string, string][];
}

/** An attack on a secret that comes out word by word. */
export function PointView(props: ViewProps<FrameOf<'point'>>): ReactNode {
  const { frame, revealed } = props;
  return (
    <>
      {frame.secrets.map((secret) => (
        <Words key={secret.name} {...secret} />
      ))}
      <Working {...props} />
      {usesOf(frame).map(([label, value]) => (
        <div className="field key-use" key={label}>
          <span className="label">{label}</span>
          <p className="message" data-readable>
            {value}
          </p>
        </div>
      ))}
      {revealed && frame.truth.key.length > 0 && (
        <div className="field key-use">
          <span className="label">The true key</span>
          <p className="message">{toHex(frame.truth.key)}</p>
        </div>
      )}
    </>
  );
}
