// What the notebook keeps of a run.
import { sumOf } from '../../common/arrays.ts';
import { formatCount } from '../../common/format.ts';
import { OUTCOMES } from '../../lab/evaluation/sweep/sweep.ts';
import type { Frame } from '../../lab/running/analyses.ts';
import type { Comparison, DeviceSide } from '../../lab/running/playback/comparison.ts';
import { describeSpent } from '../../lab/running/scripting/frame.ts';
import { newEntryId, type NotebookEntry, type NotebookResult } from '../storage/notebook.ts';

/** The one number that best tells how an analysis is going, and its name. */
function gauge(frame: Frame): [name: string, value: number] | undefined {
  if (frame.view === 'tvla') return ['greatest |t|', frame.maxT];
  if (frame.view === 'snr') return ['greatest SNR', frame.maxSnr];
  if (frame.view !== 'guesses') return undefined;
  return ['mean rank of the true key', sumOf(frame.truth.ranks) / frame.truth.ranks.length];
}

function outcomeOf(
  frames: Frame[],
  last: Exclude<Frame, { view: 'success' | 'faults' | 'garbling' | 'constancy' | 'cycles' }>,
): string {
  if (last.view === 'tvla') {
    if (last.evidence?.lack) return 'Nothing was tested';
    const untested = last.pairs && last.pairs.status !== 'tested' ? ', pairs untested' : '';
    return `${last.leaks ? 'Leaks' : `No leak found${untested}`}: |t| reaches ${last.maxT.toFixed(1)}`;
  }
  if (last.view === 'game')
    return `${last.success ? 'Won' : 'Not won'} with ${last.traces} queries of ${last.lambda} bits`;
  if (last.view === 'script')
    return last.problem
      ? 'The script stopped'
      : `${last.confirmed || last.success ? 'Broken' : 'Not broken'} with ${describeSpent(last)}`;
  if (last.view === 'snr') return `The SNR reaches ${last.maxSnr.toPrecision(2)}`;
  const spent = 'spent' in last ? last.spent : 'traces';
  const first = frames.find((frame) => 'confirmed' in frame && frame.confirmed);
  if (last.confirmed && first && 'traces' in first)
    return `Broken, first with ${formatCount(first.traces)} ${spent}`;
  return `${last.success ? 'Succeeded' : 'Not broken'} with ${formatCount(last.traces)} ${spent}`;
}

function resultOf(side: DeviceSide, shown: number): NotebookResult {
  const frames = side.frames.slice(0, shown);
  const label = side.title;
  const last = frames.at(-1);
  const { faults } = side.experiment;
  if (!last)
    return {
      label,
      outcome: faults.length > 0 ? `Struck by ${faults.join(', ')}` : 'Not run',
      traces: 0,
      curve: null,
    };
  if (last.view === 'garbling' || last.view === 'constancy' || last.view === 'cycles')
    return { label, outcome: last.explanation, traces: 0, curve: null };
  if (last.view === 'faults') {
    const outcome = OUTCOMES.map((each) => `${formatCount(last.counts[each])} ${each}`).join(', ');
    return { label, outcome: `Faults: ${outcome}`, traces: last.tries.length, curve: null };
  }
  if (last.view === 'success') {
    const { traces = [], byteRate = [], tracesNeeded, noise, parts = 'bytes' } = last.curves.at(-1) ?? {};
    const outcome = `At noise ${noise ?? 0}, 90% of key ${parts} ${tracesNeeded ? `take ${formatCount(tracesNeeded)} traces` : 'are out of reach'}`;
    return {
      label,
      outcome,
      traces: side.experiment.traces,
      curve: { traces, values: byteRate, name: `share of key ${parts} found` },
    };
  }
  const [name] = gauge(last) ?? [];
  const traces = frames.map((frame) => ('traces' in frame ? frame.traces : 0));
  const curve =
    name === undefined ? null : { name, traces, values: frames.map((frame) => gauge(frame)?.[1] ?? 0) };
  return { label, outcome: outcomeOf(frames, last), traces: last.traces, curve };
}

/** Its title is one that none of the others has. */
export function entryOf(
  {
    setup,
    analysis,
    state: { sides, shown },
  }: Pick<Comparison, 'setup' | 'analysis'> & { state: Pick<Comparison['state'], 'sides' | 'shown'> },
  others: NotebookEntry[],
): NotebookEntry {
  const usual = `${analysis.title}, ${setup.model}, noise ${setup.noise}`;
  const taken = new Set(others.map((other) => other.title));
  let title = usual;
  for (let number = 2; taken.has(title); number++) title = `${usual} (${number})`;
  return {
    id: newEntryId(),
    savedAt: Date.now(),
    title,
    note: '',
    setup,
    results: sides.map((side) => resultOf(side, shown)),
  };
}
