// What the steps have in common in which the student writes an attack.
import { sha256 } from '@noble/hashes/sha2.js';
import { countOf, formatCount } from '../common/format.ts';
import type { Setup } from '../lab/core/setup.ts';
import type { DeviceSide } from '../lab/running/playback/comparison.ts';
import { ownAttack, type Withheld } from '../lab/running/scripting/analysis.ts';
import type { AnswerForm } from '../lab/running/scripting/api.ts';
import { describeProblem, type MarkedAnswer, type ScriptFrame } from '../lab/running/scripting/frame.ts';
import { lastFrame, no, yes } from './judging.ts';
import type { Results, Verdict } from './lesson.ts';

/** For a step's bench. Our own attacks are always withheld. */
export function scripted(
  script = '',
  withheld: Withheld[] = [],
): Pick<Setup, 'analysis' | 'script' | 'options'> {
  return { analysis: ownAttack.name, script, options: { without: ['attack', ...withheld].join(', ') } };
}

/** A script with a part left for the student: as it starts, as it should be, and as it is often got wrong. */
export interface Exercise extends Record<'start' | 'solution' | 'mistake', string> {
  /** The script with any other lines as that part. */
  around: (part: string) => string;
}

export function withPart(around: Exercise['around'], parts: Omit<Exercise, 'around'>): Exercise {
  return {
    around,
    start: around(parts.start),
    solution: around(parts.solution),
    mistake: around(parts.mistake),
  };
}

/** The values in one of a run's plots, from which a judge can tell what went wrong. */
export const plotted = ({ charts }: ScriptFrame, index = 0): number[] => [
  ...(charts[index]?.series[0]?.values ?? []),
];

export const scriptResult = (side?: DeviceSide): ScriptFrame => lastFrame(side, 'script');

/** A run in which the script reached its end, and handed something in. */
export type Answered = ScriptFrame & { answer: MarkedAnswer };

export interface Aim {
  /** How many bytes, digits or bits must be handed in, with none wrong. Without it, the whole key. */
  parts?: number;
  /** The form that those must have. */
  form?: AnswerForm;
  /** What to say of a run that reached the aim. */
  praise: (run: Answered) => string;
  /** What to say of one that did not, after the count of its right parts. */
  advise: (run: Answered) => string;
  /** Why a run with the right answer does not pass, such as that it made too many calls. */
  objection?: (run: Answered) => string | undefined;
}

/** Why this run does not pass, if it does not. */
function shortfallOf(frame: ScriptFrame, aim: Aim): string | undefined {
  const { problem, answer, confirmed, success, traces, calls } = frame;
  if (problem) return `The script stopped. ${describeProblem(problem)}`;
  if (!answer) return 'The script ran to its end, but handed in no key. It must call `bench.handIn`.';
  if (traces + calls === 0)
    return 'The script handed in an answer without taking a trace or making a call. It has to get the key from the device.';

  const run = { ...frame, answer };
  const { form, given, right, unit, truth } = answer;
  if (confirmed || success) return aim.objection?.(run);
  if (aim.form && form !== aim.form)
    return `Hand the answer in with \`'${aim.form}'\` after it. ${aim.advise(run)}`;
  const wanted = aim.parts ?? truth.length;
  if (right === given && given >= wanted && aim.parts !== undefined) return aim.objection?.(run);
  const count =
    given < wanted
      ? `The script handed in ${countOf(given, unit)}, and the task asks for ${formatCount(wanted)}.`
      : `Of the ${countOf(given, unit)} that the script handed in, ${formatCount(right)} ${right === 1 ? 'is' : 'are'} right.`;
  return `${count} ${aim.advise(run)}`;
}

/** The student can reveal their own key, and read their seed. This seed changes with the script, so no script can hold its key. */
function secondSeed({ seed, script }: Setup): number {
  const digest = sha256(new TextEncoder().encode(`${seed} ${script ?? ''}`));
  return new DataView(digest.buffer).getUint32(0);
}

async function runOnSecondKey({ bench, job }: Results): Promise<ScriptFrame> {
  const second = bench.withChanges({
    seed: secondSeed(bench.setup),
    devices: bench.setup.devices.slice(0, 1),
  });
  job.signal.addEventListener('abort', () => second.cancel());
  await second.run();
  if (second.state.error) throw second.state.error;
  return scriptResult(second.state.sides[0]);
}

/** Judges a script by what it hands in on the bench's first device: under the student's key, and then under one more. */
export function judgeScript(aim: Aim): (script: string, results: Results) => Promise<Verdict> {
  return async (_script, results) => {
    const first = scriptResult(results.side);
    const shortfall = shortfallOf(first, aim);
    if (shortfall !== undefined) return no(shortfall);

    const second = await runOnSecondKey(results);
    const later = shortfallOf(second, aim);
    if (later === undefined)
      return yes(`${aim.praise(first as Answered)} It also worked on a second key, which you have not seen.`);
    if (second.answer?.parts.join() === first.answer?.parts.join())
      return no(
        'That is right for your key. But against a device with another key, the script handed in the very same answer. It has to work the key out from what it measures.',
      );
    return {
      ...no(`That worked on your key, but not on a second one, which you have not seen. ${later}`),
      unlucky: true,
    };
  };
}
