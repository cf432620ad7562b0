import { type ReactNode, useEffect, useRef } from 'react';
import type { Playback } from '../../../lab/running/playback/playback.ts';
import { DWELL_MS } from '../../bench/useComparison.ts';
import { useIsSampleDue } from './sample.ts';

/** Says what the sample is, and starts the attack on it. */
export function SampleNote({ playback }: { playback?: Playback }): ReactNode {
  const [isDue, setDue] = useIsSampleDue();
  const note = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (!isDue || !playback) return;
    setDue(false);
    note.current?.scrollIntoView();
    void playback.run(DWELL_MS);
  }, [isDue, setDue, playback]);

  return (
    <p ref={note} className="notice sample-note">
      This sample was just measured on our emulated chip, in the first round of AES. As on a real bench, each
      trace starts a little late, by a different amount. So the traces are aligned before the attack. Remove
      that step under Preparation, and run again to see what it was worth.
    </p>
  );
}
