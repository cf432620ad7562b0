import { useCallback, useEffect, useSyncExternalStore } from 'react';
import type { GuessesStep, Latest } from '../../lab/core/steps.ts';
import type { Chip } from '../../lab/running/live/chips.ts';
import type * as attack from '../../lab/running/live/demonstration.ts';
import type * as tasks from '../../lab/running/live/tasks.ts';
import type { Attempted } from '../ui/attempt.ts';
import { useKept, useMade, useTied } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';
import { freshSeed } from '../ui/seed.ts';
import { useLoaded } from '../ui/useLoaded.ts';

/** The last byte is found after about 18 steps. */
const DWELL_MS = 120;

type Phase = 'ready' | 'running' | 'paused' | 'finished';

export interface Shown extends Chip {
  /** The steps that have been taken, and those of them up to the one in view. */
  taken: GuessesStep[];
  seen: GuessesStep[];
  trace?: Latest;
  ciphertext?: Uint8Array;
  phase: Phase;
  error?: unknown;
  /** Starts, pauses or goes on; and once the attack has finished, starts on a new key. */
  press: () => void;
  setMasked: (isMasked: boolean) => void;
  /** Goes back or forth to where so many steps were taken. */
  lookAt: (count: number) => void;
}

const wantsStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;
const subscribeToNothing = () => (): void => undefined;

function useFirstTrace({ seed, isMasked }: Chip): Attempted<Latest> {
  return useLoaded(
    useCallback(() => {
      const job = pool.startJob();
      return job
        .run<typeof tasks>('running/live')
        .firstTrace({ seed, isMasked })
        .finally(() => job.end());
    }, [seed, isMasked]),
  );
}

/** The attack's code is half of Home's script, so the first trace goes before it. */
function useAttackCode(isDue: boolean): Attempted<typeof attack> {
  const [code, setCode] = useKept<Attempted<typeof attack>>('home code', {});
  useEffect(() => {
    if (!isDue) return;
    import('../../lab/running/live/demonstration.ts').then(
      (value) => setCode({ value }),
      (error: unknown) => setCode({ error }),
    );
  }, [isDue, setCode]);
  return code;
}

export function useDemonstration(): Shown {
  const [chip, setChip] = useKept<Chip>('home chip', { seed: freshSeed(), isMasked: false });
  const [asked, setAsked] = useKept<Exclude<Phase, 'finished'>>('home phase', 'ready');
  const first = useFirstTrace(chip);
  const code = useAttackCode(first.value !== undefined || asked !== 'ready');
  const { value: demonstration } = useMade(
    'home',
    [chip, code.value],
    () => code.value && new code.value.Demonstration(pool, chip),
  );
  const state = useSyncExternalStore(
    demonstration?.subscribe ?? subscribeToNothing,
    () => demonstration?.state,
  );
  const [lookedAt, setLookedAt] = useTied<number | undefined>('home step', [chip], undefined);

  useEffect(() => {
    demonstration?.open();
    return () => demonstration?.cancel();
  }, [demonstration]);
  useEffect(() => {
    if (asked === 'running') void demonstration?.run(wantsStillness() ? 0 : DWELL_MS);
    else demonstration?.pause();
  }, [demonstration, asked]);

  const phase = state?.finished ? 'finished' : asked;
  const [side] = state?.sides ?? [];
  const taken = side?.frames.filter((frame) => frame.view === 'guesses') ?? [];
  // Without motion, the picture goes from the first trace straight to the result.
  const latest = phase === 'running' && wantsStillness() ? 0 : taken.length;
  const seen = taken.slice(0, lookedAt ?? latest);

  return {
    ...chip,
    taken,
    seen,
    trace: seen.at(-1)?.latest ?? first.value,
    ciphertext: side?.ciphertext,
    phase,
    error: code.error ?? (state ? state.error : first.error),
    press() {
      setLookedAt(undefined);
      setAsked(phase === 'running' ? 'paused' : 'running');
      if (phase === 'finished') setChip({ ...chip, seed: freshSeed() });
    },
    setMasked(isMasked) {
      setChip({ ...chip, isMasked });
      if (asked === 'paused') setAsked('running');
    },
    lookAt(count) {
      setAsked('paused');
      setLookedAt(count);
    },
  };
}
