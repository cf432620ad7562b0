import { formatCount } from '../../common/format.ts';
import type { DeviceSide } from '../../lab/running/playback/comparison.ts';
import { device, no, scoreOf, unlucky, type Variants, yes } from '../judging.ts';
import { type Lesson, type Results, step, type Verdict } from '../lesson.ts';
import { judgeScript, plotted, scripted } from '../scripting.ts';
import { aligning } from './scripts.ts';

const PLAIN = device('aes/plain');
const DELAYED = device('aes/delayed');
const MASKED = device('aes/masked');

/** Enough for traces that are in step, and far too few for those that are not. */
const BUDGET = 600;
const CPA = { analysis: 'cpa', traces: BUDGET };
const LATE = { ...CPA, devices: [PLAIN], jitter: 60 };

const NEEDLESS_JITTER = 30;
const LEAST_THINNING = 3;

const DEFENCES: Variants = {
  trigger: { jitter: 90 },
  delays: { devices: [DELAYED] },
  masking: { devices: [MASKED] },
};

function describeLikeness({ preview }: DeviceSide): string {
  const [before, after] = [preview?.before, preview?.after].map((overlay) => overlay?.likeness.toFixed(2));
  return `One trace correlated ${before ?? ''} with the next, and now does ${after ?? before ?? ''}.`;
}

/** Judges a preparation that should give the key. `reasons` has a word for each that cannot. */
function judgePreparation(
  reasons: Partial<Record<string, string>>,
): (choice: string, results: Results) => Verdict {
  return (choice, { side }) => {
    const { broken, traces, right } = scoreOf(side);
    const reason = reasons[choice];
    if (broken) return yes(`${describeLikeness(side)} The key was confirmed at ${traces} traces.`);
    const result = `${describeLikeness(side)} After ${traces} traces, ${right} of the 16 bytes are right.`;
    return reason === undefined ? unlucky(result) : no(`${result} ${reason}`);
  };
}

export const lesson: Lesson = {
  title: 'Jitter, alignment and real traces',
  summary: 'Lose the key to a late trigger, win it back by aligning, and go on to real measurements.',
  part: 'The real world',
  minutes: 25,
  sources: ['clavier-2000', 'mangard-2007', 'woudenberg-2011'],
  steps: [
    step({
      id: 'jitter',
      title: 'A late trigger',
      prediction: {
        question: `With no jitter, CPA needs about 100 traces. How much jitter makes it fail with ${BUDGET}?`,
        options: ['Fewer than 30 cycles', 'Hundreds of cycles', 'No amount: the leak is still there'],
        right: 0,
      },
      task: {
        kind: 'number',
        prompt: 'Find a small jitter at which CPA no longer gets the key.',
        unit: 'cycles at most',
        least: 0,
        most: 300,
      },
      bench: (jitter = 0) => ({ ...CPA, devices: [PLAIN], jitter, prepare: [] }),
      judge(jitter, { side }) {
        const { broken, traces, right } = scoreOf(side);
        if (broken) return no(`The key was still confirmed, at ${traces} traces. Try a larger jitter.`);
        if (jitter > NEEDLESS_JITTER)
          return no(
            `That stops it, with ${right} bytes right. But far less would do: try under ${NEEDLESS_JITTER}.`,
          );
        return yes(
          `After ${traces} traces, ${right} of the 16 bytes are right, and nothing about the device has changed.`,
        );
      },
      hints: [
        'The load of one S-box output takes a cycle or two.',
        'A jitter of about 15 spreads that leak over 16 samples.',
      ],
      solution: 16,
      mistake: 0,
    }),
    step({
      id: 'align',
      title: 'Line the traces up',
      task: {
        kind: 'code',
        writes: 'attack',
        prompt: 'Write the mismatch, so that the traces line up and CPA gets the whole key.',
        start: aligning.start,
      },
      bench: (script) => ({ ...LATE, ...scripted(script, ['prepare']) }),
      judge: judgeScript({
        praise: ({ traces }) => `Once aligned, ${traces} traces gave the key.`,
        advise(run) {
          const mismatches = plotted(run);
          if (new Set(mismatches).size === 1)
            return 'Every shift has the same mismatch. It must depend on `samples[t + shift]`.';
          return 'The first plot should have one deep, narrow dip. A positive gap must not cancel a negative one, so square each gap, or take its absolute value.';
        },
      }),
      hints: [
        'The gap at one sample is `samples[t + shift] - reference[t]`.',
        'A gap of −3 is as bad as a gap of +3. Add up the squares of the gaps.',
      ],
      solution: aligning.solution,
      mistake: aligning.mistake,
    }),
    step({
      id: 'pattern',
      title: 'Choose the pattern',
      prediction: {
        question: 'Is one turn of the S-box loop a good pattern to look for?',
        options: ['Yes: that is where the leak is', 'No: other turns look just like it'],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Choose a pattern that lines the traces up, so that CPA gets the key.',
        // The first two lie within the S-box loop, however late the first trace is.
        options: {
          '220:230': 'Samples 220 to 230: about one turn of a loop',
          '220:250': 'Samples 220 to 250: a few whole turns of the same loop',
          '80:420': 'Samples 80 to 420: where loops begin and end',
        },
      },
      bench: (pattern) => ({ ...LATE, prepare: pattern ? [`align:${pattern}`] : [] }),
      judge: judgePreparation({
        '220:230': 'Every turn of the loop matches that pattern, and noise picks among them.',
        '220:250': 'A few turns match just as well one turn earlier or later.',
      }),
      hints: ['A pattern must occur only once within the shifts that are tried.'],
      solution: '80:420',
      mistake: '220:230',
    }),
    step({
      id: 'thin',
      title: 'Fewer samples',
      task: {
        kind: 'number',
        prompt: `Make the aligned traces at least ${LEAST_THINNING} times shorter, and still get the key.`,
        unit: 'samples averaged into one',
        least: 1,
        most: 100,
      },
      bench: (thinning = 1) => ({ ...LATE, traces: 2000, prepare: ['align', `resample:${thinning}`] }),
      judge(thinning, { side }) {
        const { broken, traces, right } = scoreOf(side);
        const length = `${formatCount(side.sampleCount ?? 0)} samples`;
        if (thinning < LEAST_THINNING)
          return no(`That leaves ${length}, which is not ${LEAST_THINNING} times fewer.`);
        if (broken) return yes(`With ${length} left, the key was confirmed at ${traces} traces.`);
        const result = `With ${length} left, ${right} bytes are right after ${traces} traces.`;
        return thinning === LEAST_THINNING
          ? unlucky(result)
          : no(`${result} Each sample now holds too much besides the leak.`);
      },
      hints: ['Each sample that is averaged in brings its noise, and perhaps no signal.'],
      solution: LEAST_THINNING,
      mistake: 1,
    }),
    step({
      id: 'delays',
      title: 'Random delays',
      prediction: {
        question: 'You shift each trace as a whole. Can that line up all four steps?',
        options: [
          'Yes: the steps keep their order and their shape',
          'No: each step is late by its own amount',
        ],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: `Choose the preparation that gives the whole key within ${BUDGET} traces.`,
        options: {
          outliers: 'Drop the traces that differ most from the rest',
          align: 'Shift each whole trace to where it matches best',
          elastic: 'Shift each part of a trace separately',
        },
      },
      bench: (preparation) => ({ ...CPA, devices: [DELAYED], prepare: preparation ? [preparation] : [] }),
      judge: judgePreparation({
        outliers: 'Dropping helps when a few recordings went wrong. Here every trace is unlike the rest.',
        align: 'One shift lines up only one step of a trace, and not the same step in every trace.',
      }),
      hints: ['There is a new random wait before every step, so each step needs its own shift.'],
      solution: 'elastic',
      mistake: 'outliers',
    }),
    step({
      id: 'defend',
      title: 'What still holds',
      task: {
        kind: 'choice',
        prompt: 'The attacker aligns elastically. Choose a defence that holds.',
        options: {
          trigger: 'Add up to 90 cycles of jitter',
          delays: 'Wait at random before every step',
          masking: 'Mask the state in every round',
        },
      },
      bench: (defence) => ({ ...CPA, devices: [PLAIN], prepare: ['elastic'], ...DEFENCES[defence ?? ''] }),
      judge(defence, { side }) {
        const { broken, traces, right, meanRank } = scoreOf(side);
        if (broken) return no(`${describeLikeness(side)} The key was confirmed at ${traces} traces.`);
        if (defence !== 'masking')
          return no(
            `It held this time, with ${right} bytes right already. A few more traces would finish it.`,
          );
        return yes(
          `The traces are aligned, but the true bytes rank ${meanRank} on average. Pure chance gives 128, give or take 40.`,
        );
      },
      hints: ['Two of these defences only move the leak in time. One removes it.'],
      solution: 'masking',
      mistake: 'delays',
    }),
  ],
};
