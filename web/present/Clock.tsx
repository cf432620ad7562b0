import { type ReactNode, useEffect, useState } from 'react';

/** `12:05`, in minutes and seconds. */
function formatElapsed(milliseconds: number): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function Clock({ since, onRestart }: { since: number; onRestart: () => void }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return (
    <div className="row notes-clock">
      <strong role="timer" aria-label="Minutes and seconds so far">
        {formatElapsed(now - since)}
      </strong>
      <button className="quiet" aria-label="Restart the timer" onClick={onRestart}>
        Restart
      </button>
      <time>{new Date(now).toLocaleTimeString([], { timeStyle: 'short' })}</time>
    </div>
  );
}
