// Runs a script as an analysis, and marks what it handed in once it has ended.
import { platform } from '#platform';
import { UserError } from '../../common/errors.ts';
import { toHex } from '../../common/hex.ts';
import { findAttack } from '../catalogue.ts';
import { type Chosen, parseOptions } from '../core/options.ts';
import { lastOf } from '../core/pace.ts';
import type { AnalysisRequest } from '../core/setup.ts';
import { predictionHelpers } from '../systems/aes/predictions.ts';
import { trueKey } from '../victim/draws.ts';
import type { Job } from '../workers/job.ts';
import { runAttack } from './attacking.ts';
import type { Opened } from './subjects.ts';
import type { ownAttack } from './scripting/analysis.ts';
import { truePartsOf } from './scripting/answers.ts';
import { factsOf } from './scripting/backend.ts';
import { explanationOf, marked, type ScriptFrame } from './scripting/frame.ts';
import { Host, type Sandbox } from './scripting/host.ts';
import { type Bounds, Requests } from './scripting/requests.ts';
import { scriptOf } from './scripting/starters.ts';

const TURN_MS = 200;

interface Context extends Opened {
  job: Job;
  request: AnalysisRequest;
  options: Chosen<typeof ownAttack.options>;
  sandbox?: Sandbox;
}

function ourAttacks({ job, hypothesis }: Context): Bounds['attack'] {
  return async (target, name, given) => {
    const attack = findAttack(name);
    const options = parseOptions(name, attack.options, given);
    const steps = runAttack(attack, { job, target, options, hypothesis, pace: 'all' });
    const { key, confirmed, traces, explanation } = await lastOf(steps);
    return { key: key && toHex(key), confirmed, traces, explanation };
  };
}

function frameOf(
  parts: Pick<ScriptFrame, 'traces' | 'calls' | 'progress'> & Partial<ScriptFrame>,
): ScriptFrame {
  const frame = {
    view: 'script' as const,
    key: null,
    confirmed: false,
    message: null,
    findings: [],
    isOver: false,
    printed: [],
    charts: [],
    ...parts,
  };
  return { ...frame, explanation: explanationOf(frame) };
}

async function markAnswer(
  { answer }: Requests,
  { experiment, target }: Context,
): Promise<Partial<ScriptFrame>> {
  if (!answer) return {};
  const { key, form, parts } = answer;
  const truth = experiment
    ? await truePartsOf(form, trueKey(experiment), experiment.device)
    : new Uint8Array();
  const marks = marked(answer, truth, factsOf(target, experiment?.device).takesText);
  const success = truth.length > 0 && marks.right === truth.length && parts.length === truth.length;
  return {
    answer: marks,
    key,
    confirmed: key !== null,
    success,
    isUnchecked: truth.length === 0 || marks.given < truth.length,
  };
}

export async function* run(context: Context): AsyncGenerator<ScriptFrame, void> {
  const { job, target, experiment, request, sandbox } = context;
  if (!sandbox)
    throw new UserError('A script runs only in the page’s sandbox, or as a Node program of your own.');
  // A page takes the first frame ahead of time. So a script, which may be from a link, waits for Run.
  yield frameOf({ traces: 0, calls: 0, progress: 0 });

  const device = experiment?.device ?? target.label?.device;
  const withheld = context.options.without ?? [];
  const requests = new Requests({ job, target, device, withheld, attack: ourAttacks(context) });
  const kernels = await platform.readBinary('analysis.wasm');
  const opening = { facts: factsOf(target, device), withheld, kernels, ...(await predictionHelpers()) };
  job.signal.throwIfAborted();
  const host = new Host(sandbox, scriptOf(request), opening, (asked) => requests.answerTo(asked), job.signal);
  try {
    for (;;) {
      await host.runFor(TURN_MS);
      const { traces, calls } = requests;
      const { printed, charts, isOver, problem } = host;
      const shown = { traces, calls, printed, charts };
      if (isOver) {
        yield frameOf({
          ...shown,
          isOver,
          problem,
          progress: 1,
          ...(!problem && (await markAnswer(requests, context))),
        });
        return;
      }
      // How far a script is, nobody knows.
      yield frameOf({ ...shown, progress: 0 });
    }
  } finally {
    host.end();
  }
}
