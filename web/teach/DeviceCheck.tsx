import { type ReactNode, useEffect, useState } from 'react';
import { Copyable } from '../ui/Copyable.tsx';
import { CHECKS, type Finding } from './checks.ts';

const MARKS = { good: '✓ Fine', warn: '! Mind', bad: '✗ Fails' };

export function DeviceCheck(): ReactNode {
  const [findings, setFindings] = useState<Finding[]>([]);
  useEffect(() => {
    const leaving = new AbortController();
    void (async () => {
      const found: Finding[] = [];
      for (const { run, failure } of CHECKS) {
        found.push(
          await run().catch((error: unknown) => ({
            ...failure,
            text: `${(error as Error).message} ${failure.text}`,
          })),
        );
        if (leaving.signal.aborted) return;
        setFindings([...found]);
      }
    })();
    return () => leaving.abort();
  }, []);

  const isDone = findings.length === CHECKS.length;
  const isReady = findings.every(({ mark }) => mark !== 'bad');
  const lines = findings.map(
    ({ mark, text }, index) => `${MARKS[mark]}: ${CHECKS[index]?.title ?? ''}. ${text}`,
  );
  return (
    <>
      <p className="muted">Open this page on the device that you will bring to the lab.</p>
      <p className={`notice ${isDone ? (isReady ? 'good' : 'warn') : ''}`} role="status">
        <strong>
          {isDone ? (isReady ? 'This device is ready.' : 'This device is not ready.') : 'Checking…'}
        </strong>
      </p>
      <table className="checks">
        <tbody>
          {CHECKS.map(({ title }, index) => {
            const finding = findings[index];
            return (
              <tr key={title}>
                <th scope="row">{title}</th>
                <td data-mark={finding?.mark}>{finding ? MARKS[finding.mark] : '…'}</td>
                <td>{finding?.text}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {isDone && (
        <Copyable
          label="For your teacher, if something is wrong"
          text={[...lines, navigator.userAgent].join('\n')}
        />
      )}
    </>
  );
}
