import { createContext, type ReactNode } from 'react';
import type { Device } from '../../lab/core/device.ts';
import type { Sources } from '../../lab/evaluation/report/sources.ts';
import { useAllBuilds } from '../storage/builds.ts';

/** The user's sources. Without any, the device is one of ours. */
export const SourcesContext = createContext<Sources | undefined>(undefined);

export function SourcesOf({ device, children }: { device?: Device; children: ReactNode }): ReactNode {
  const build = useAllBuilds().find(({ file }) => file === device?.own?.file);
  return <SourcesContext value={build?.sources}>{children}</SourcesContext>;
}
