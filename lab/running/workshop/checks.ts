// Runs an attack or a test on one device, to its verdict.
import { UserError } from '../../../common/errors.ts';
import { isAttack } from '../../core/analysis.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { AnalysisRequest } from '../../core/setup.ts';
import { inSubjob, type Job } from '../../workers/job.ts';
import { analysisFor, type Frame, needsTarget, runAnalysis } from '../analyses.ts';
import { type DeviceSide, sideOf } from '../playback/comparison.ts';
import { firstTraceOf } from '../playback/playback.ts';
import { openSubject } from '../subjects.ts';
import { judgeFrame } from './outcomes.ts';
import type { Outcome } from './types.ts';

interface Watcher {
  /** Its frames get the curves that views draw. */
  isWatched?: boolean;
  /** `progress` is from 0 to 1. */
  report?: (outcome: Outcome, progress: number) => void;
}

function progressOf(frame: Frame, { traceCount }: DeviceSide): number {
  const told = 'progress' in frame ? frame.progress : undefined;
  return told ?? ('traces' in frame ? frame.traces / traceCount : 0);
}

/** The likeliest cause is that the user has renamed the window's function, or that the optimiser has inlined it. */
function explainRefusal({ message }: UserError, { device, window }: Experiment): string {
  const isMissing =
    message.includes(`has no function "${window}"`) || message.includes(`never calls ${window}`);
  if (!device.code || !isMissing) return message;
  return `The check looks at the function ${window}, and the code never calls one of that name. Keep it and call it, with STAGE before it so that it is not inlined.`;
}

/** A check that cannot run on the device has not failed there, and gives `untested`. */
export async function runCheck(
  job: Job,
  request: AnalysisRequest,
  experiment: Experiment,
  { isWatched, report }: Watcher = {},
): Promise<Outcome> {
  const analysis = analysisFor(request);
  let side = sideOf(experiment);
  try {
    await inSubjob(job, async (subjob) => {
      const isOpened = needsTarget(analysis);
      const opened = isOpened
        ? await openSubject(subjob, { experiment }, analysis, request.prepare)
        : undefined;
      if (opened) {
        const { target } = opened;
        const trace = isWatched && !analysis.takesNoTraces ? await firstTraceOf(target) : {};
        side = { ...side, ...trace, experiment: opened.experiment ?? experiment, cycles: target.cycles };
      }
      // A leakage test names its instructions only once it has all its traces.
      const pace = !isAttack(analysis) ? 'all' : isWatched ? 'watched' : 'enough';
      const frames = runAnalysis(subjob, request, opened ?? { experiment }, {
        pace,
        isHurried: isWatched,
        namesInstructions: true,
      });
      for await (const frame of frames) {
        side = { ...side, frames: [...side.frames, frame] };
        report?.({ status: 'running', explanation: '', side }, progressOf(frame, side));
        if ('confirmed' in frame && frame.confirmed) break;
      }
    });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { status: 'untested', explanation: explainRefusal(error, experiment), side };
  }
  return { ...judgeFrame(side.frames.at(-1) as Frame), side };
}
