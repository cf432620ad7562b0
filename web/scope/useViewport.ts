import { useMemo, useState } from 'react';
import type { Range } from '../../common/range.ts';
import type { Experiment } from '../../lab/core/experiment.ts';
import type { Actions } from './gestures.ts';
import { confined, following, spanOf } from './viewport.ts';

export const WHOLE: Range = { from: 0, to: Infinity };

/** It keeps the cursor in sight, and starts afresh on other code. */
export function useViewport(
  { device, switches, cpu, window }: Experiment,
  length: number,
  cursor: number | null,
): [Range, Actions['move']] {
  const code = JSON.stringify([switches, cpu, window]);
  const [state, setState] = useState({ wanted: WHOLE, device, code, cursor });
  const viewport = useMemo(() => confined(state.wanted, length), [state.wanted, length]);
  if (state.device !== device || state.code !== code) setState({ wanted: WHOLE, device, code, cursor });
  else if (state.cursor !== cursor)
    setState({ ...state, wanted: state.wanted === WHOLE ? WHOLE : following(viewport, cursor), cursor });
  const move: Actions['move'] = (change) =>
    setState((last) => {
      const wanted = change(confined(last.wanted, length));
      return { ...last, wanted: spanOf(wanted) >= length ? WHOLE : wanted };
    });
  return [viewport, move];
}
