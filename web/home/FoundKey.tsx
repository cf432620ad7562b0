import type { ReactNode } from 'react';
import { upTo } from '../../common/arrays.ts';
import { hexOfByte } from '../../common/hex.ts';
import type { GuessesStep } from '../../lab/core/steps.ts';
import { asText } from '../bench/views/Outcome.tsx';

const KEY_BYTES = 16;

/** The best guesses are often right some steps sooner. Home waits until each of them can be seen to stand out. */
export const isBroken = ({ confirmed, parts }: GuessesStep): boolean =>
  confirmed && parts.every(({ standsOut }) => standsOut);

interface Props {
  step?: GuessesStep;
  ciphertext?: Uint8Array;
  byte: number;
  onChoose: (byte: number) => void;
}

/** The best guess at each byte, and an intercepted message for that key to open. */
export function FoundKey({ step, ciphertext, byte, onChoose }: Props): ReactNode {
  const isOpen = step !== undefined && isBroken(step);
  const message = isOpen ? step.message : ciphertext;
  return (
    <div className="found" data-confirmed={isOpen}>
      <div className="found-key" role="radiogroup" aria-label="The best guess at each byte of the key">
        {upTo(KEY_BYTES).map((index) => {
          const guess = step?.key?.[index];
          const isFound = step?.parts[index]?.standsOut;
          const standing =
            guess === undefined ? 'unknown' : `${hexOfByte(guess)}, ${isFound ? 'found' : 'unsure'}`;
          return (
            <label key={index} data-found={isFound}>
              <input
                type="radio"
                name="home-byte"
                aria-label={`Byte ${index}: ${standing}`}
                checked={index === byte}
                onChange={() => onChoose(index)}
              />
              {guess === undefined ? '??' : hexOfByte(guess)}
            </label>
          );
        })}
      </div>
      <p className="found-message" data-readable={isOpen}>
        <span className="label">
          {isOpen ? 'A secret message, decrypted with this key' : 'A secret message, still encrypted'}
        </span>
        <samp aria-hidden={!isOpen}>{message ? asText(message) : '…'}</samp>
      </p>
    </div>
  );
}
