import { type ReactNode, useEffect, useState } from 'react';
import { keepCompiler, offlineCompiler } from '../offline/compiler.ts';
import { offline } from '../offline/offline.ts';
import { Copyable } from '../ui/Copyable.tsx';
import { useCell } from '../ui/kept.ts';
import { CHECKS, type Finding, findingOnCompiler } from './checks.ts';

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
  const [app] = useCell(offline);
  const [compiler] = useCell(offlineCompiler);
  const rows = [
    ...CHECKS.map(({ title }, index) => ({ title, finding: findings[index] })),
    { title: 'The C compiler', finding: isDone ? findingOnCompiler(app, compiler) : undefined },
  ];
  const lines = rows.flatMap(({ title, finding }) =>
    finding ? `${MARKS[finding.mark]}: ${title}. ${finding.text}` : [],
  );
  const canKeepCompiler = isDone && app === 'ready' && (compiler === 'absent' || compiler === 'failed');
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
          {rows.map(({ title, finding }) => (
            <tr key={title}>
              <th scope="row">{title}</th>
              <td data-mark={finding?.mark}>{finding ? MARKS[finding.mark] : '…'}</td>
              <td>{finding?.text}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {canKeepCompiler && (
        <div className="row">
          <button className="primary" onClick={() => void keepCompiler()}>
            Keep the C compiler (24 MB)
          </button>
        </div>
      )}
      {isDone && (
        <Copyable
          label="For your teacher, if something is wrong"
          text={[...lines, navigator.userAgent].join('\n')}
        />
      )}
    </>
  );
}
