import { type ReactNode, useSyncExternalStore } from 'react';
import type { Playback } from '../../lab/running/playback/playback.ts';
import { ownAttack } from '../../lab/running/scripting/analysis.ts';
import { lazyEditor } from '../editor/lazy.tsx';
import type { ScriptEditorProps } from '../sandbox/ScriptEditor.tsx';

const ScriptEditor = lazyEditor(() => import('../sandbox/ScriptEditor.tsx'));

interface Props extends Omit<ScriptEditorProps, 'problems' | 'withheld'> {
  /** The run of the script that is in the editor. */
  playback?: Playback;
}

const NO_CHANGES = () => (): void => undefined;

/** The editor of an attack script, which shows at its line what stopped the run. */
export function LazyScriptEditor({ playback, ...props }: Props): ReactNode {
  const sides = useSyncExternalStore(playback?.subscribe ?? NO_CHANGES, () => playback?.state.sides);
  const problems = (sides ?? []).flatMap(({ frames }) => {
    const last = frames.at(-1);
    return (last?.view === 'script' && last.problem) || [];
  });
  const withheld = ownAttack.options.without.parse(playback?.setup.options.without ?? '') ?? [];
  return <ScriptEditor {...props} problems={problems} withheld={withheld} />;
}
