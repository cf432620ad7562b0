import type { ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';
import type { Place } from '../../../lab/scope/track.ts';

export function sourceOf({ file, line }: Place): string {
  return file ? `${file.split('/').at(-1) ?? ''}:${line ?? ''}` : '';
}

/** A sample's number, with the instruction that made it. */
export function PeakName({ position, place }: { position: number; place?: Place | null }): ReactNode {
  return (
    <>
      sample {formatCount(position)}
      {place && (
        <>
          : <code>{place.instruction}</code> in <code>{place.function}</code> ({sourceOf(place)})
        </>
      )}
    </>
  );
}
