import { lazy, type ReactNode, Suspense } from 'react';
import { WHAT_DIFFERS } from '../../../lab/constant-time/check.ts';
import { Verdict } from './Outcome.tsx';
import { sourceOf } from './PeakName.tsx';
import type { FrameOf, ViewProps } from './props.ts';
import { Table } from './TvlaTables.tsx';

const Line = lazy(async () => ({ default: (await import('../../scope/Source.tsx')).Line }));

const MOST_ROWS = 40;

export function ConstancyView({
  frame: { findings, explanation },
}: ViewProps<FrameOf<'constancy'>>): ReactNode {
  const cut = findings.length > MOST_ROWS ? `: the first ${MOST_ROWS} of ${findings.length}` : '';
  return (
    <>
      <Verdict tone={findings.length > 0 ? 'warn' : undefined}>{explanation}</Verdict>
      {findings.length > 0 && (
        <Table
          caption={`What depends on a secret${cut}`}
          headings={['What', 'Depends on', 'Instruction', 'Where', 'Source']}
        >
          {findings.slice(0, MOST_ROWS).map((finding) => (
            <tr key={`${finding.kind} ${finding.address}`}>
              <td>{WHAT_DIFFERS[finding.kind]}</td>
              <td>{finding.dependsOn.join(', ')}</td>
              <td>
                <code>{finding.instruction}</code>
              </td>
              <td>
                <code>{finding.function}</code>{' '}
                <span className="label">{sourceOf(finding.caller ?? finding)}</span>
              </td>
              <td>
                <Suspense>
                  <Line {...(finding.caller ?? finding)} />
                </Suspense>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </>
  );
}
