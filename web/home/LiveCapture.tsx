import { type ReactNode, useEffect, useRef, useState } from 'react';
import { formatCount } from '../../common/format.ts';
import type * as tasks from '../../lab/running/live/tasks.ts';
import { Problem } from '../ui/fields.tsx';
import { Plot } from '../ui/Plot.tsx';
import { pool, useResumptions } from '../ui/pool.ts';

const INTERVAL_MS = 250;

/** `onSettled` is called once there is a trace, or an error in its place. */
export function LiveCapture({ onSettled }: { onSettled: () => void }): ReactNode {
  const [trace, setTrace] = useState<{ index: number; samples: Float32Array }>();
  const [error, setError] = useState<unknown>();
  const [moving, setMoving] = useState(() => !matchMedia('(prefers-reduced-motion: reduce)').matches);
  const [visible, setVisible] = useState(true);
  const [resumptions, resume] = useResumptions();
  const next = useRef(0);
  const card = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setVisible(entries.at(-1)?.isIntersecting ?? true),
    );
    if (card.current) observer.observe(card.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (!visible || (!moving && next.current > 0)) return;
    const job = pool.startJob(resume);
    async function capture(): Promise<void> {
      const live = job.nextWorker().hold<typeof tasks>('running/live').openLiveCapture();
      for (;;) {
        const { samples } = await live.trace(next.current);
        job.signal.throwIfAborted();
        setTrace({ index: next.current++, samples });
        if (!moving) return;
        // Frames stop in a hidden tab, and so does the capture.
        await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), INTERVAL_MS));
      }
    }
    capture().catch((failure: unknown) => job.signal.aborted || setError(failure));
    return () => job.end();
  }, [moving, visible, resumptions, resume]);

  useEffect(() => {
    if (trace || error) onSettled();
  }, [trace, error, onSettled]);

  return (
    <div ref={card} className="card live" data-live={trace?.index}>
      <Plot
        title={
          trace ? `Trace ${formatCount(trace.index + 1)}, captured in this tab` : 'Starting the emulator…'
        }
        size="tall"
        x={{ title: 'time (modelled cycles)', min: 0, max: trace?.samples.length, tight: true }}
        y={{ title: 'power (leaked bits)', min: 0, max: 35 }}
        series={[{ name: 'power', colour: 'series-1', mark: 'line', y: trace?.samples ?? [] }]}
        summary="The first round of AES on a Cortex-M4. The shape is the program. What flickers from trace to trace is the data, and the key is in it."
      />
      <button className="quiet" onClick={() => setMoving(!moving)}>
        {moving ? 'Freeze' : 'Go on'}
      </button>
      <Problem error={error} />
    </div>
  );
}
