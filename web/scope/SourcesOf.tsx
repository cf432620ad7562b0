import { createContext, type ReactNode, useMemo } from 'react';
import type { Experiment } from '../../lab/core/experiment.ts';
import { useAllBuilds } from '../storage/builds.ts';
import type { Origin } from './firmware.ts';

/** Without an experiment, the device is one of ours. */
export const SourcesContext = createContext<Origin & { experiment?: Experiment }>({});

export function SourcesOf({
  experiment,
  children,
}: {
  experiment?: Experiment;
  children: ReactNode;
}): ReactNode {
  const sources = useAllBuilds().find(({ file }) => file === experiment?.device.own?.file)?.sources;
  const origin = useMemo(
    () => ({ sources, written: experiment?.device.code?.files, experiment }),
    [sources, experiment],
  );
  return <SourcesContext value={origin}>{children}</SourcesContext>;
}
