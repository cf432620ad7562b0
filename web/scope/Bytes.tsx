import type { ReactNode } from 'react';
import { hexOfByte } from '../../common/hex.ts';

/** In hex, with those marked that differ from the bytes beside them. */
export function Bytes({
  bytes,
  beside,
}: {
  bytes: Uint8Array | null;
  beside?: Uint8Array | null;
}): ReactNode {
  if (!bytes) return 'none';
  return (
    <code className="scope-bytes">
      {Array.from(bytes, (byte, index) => {
        const Tag = beside && beside[index] !== byte ? 'mark' : 'span';
        return <Tag key={index}>{hexOfByte(byte)}</Tag>;
      })}
    </code>
  );
}
