import { formatCount } from '../../common/format.ts';
import { device, lastFrame, no, scoreOf, unlucky, type Variants, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';
import { judgeScript, scripted } from '../scripting.ts';
import { combining } from './scripts.ts';

const PLAIN = device('aes/plain');
const MASKED = device('aes/masked');
const BUDGET = 8000;
/** Twice what templates usually need, and short of what CPA does. */
const FEW_TRACES = 40;

const TARGETS: Variants = {
  noisy: { devices: [PLAIN], noise: 4 },
  m0: { devices: [PLAIN], cpu: 'm0' },
  masked: { devices: [MASKED] },
};

/** The exponent of the whole key's rank. */
function workLeft({ side }: Results): number {
  const { low = 0, high = 0 } = lastFrame(side, 'guesses').truth.log2Rank ?? {};
  return Math.round((low + high) / 2);
}

export const lesson: Lesson = {
  title: 'Second order and templates',
  summary:
    'Break the masking by combining two samples. Then learn a chip so well that a few traces are enough.',
  part: 'First steps',
  minutes: 30,
  sources: ['chari-1999', 'prouff-2009', 'chari-2002', 'mangard-2007'],
  steps: [
    step({
      id: 'snr',
      title: 'Find the signal',
      prediction: {
        question: 'What will the masked device’s SNR look like?',
        options: ['The same peaks, but lower', 'Peaks in other places', 'No peaks at all'],
        right: 2,
      },
      task: {
        kind: 'number',
        prompt: 'Press Run. At which sample is the SNR of plain AES highest?',
        unit: 'is the sample’s number',
        least: 0,
        most: 100_000,
      },
      bench: () => ({ devices: [PLAIN, MASKED], analysis: 'snr' }),
      judge(position, { sides: [plain, masked] }) {
        const { snr, maxSnr, noiseFloor } = lastFrame(plain, 'snr');
        const own = snr[position] ?? 0;
        if (own < maxSnr / 2)
          return no(
            `The SNR there is ${own.toFixed(2)}, and chance gives ${noiseFloor.toFixed(2)}. A peak is one sample wide: the caption under the chart gives the highest.`,
          );
        return yes(
          `The SNR there is ${own.toFixed(2)}. On the masked device, it is nowhere above ${lastFrame(masked, 'snr').maxSnr.toFixed(2)}.`,
        );
      },
      hints: ['Read the caption under plain AES’s chart.'],
      solution: ({ side }) => lastFrame(side, 'snr').position,
      mistake: 0,
    }),
    step({
      id: 'combine',
      title: 'Two samples, not one',
      prediction: {
        question:
          'Now suppose `x` is 00, and `m` changes from trace to trace. What do the samples of `m` and `x ^ m` do?',
        options: ['They both stay constant', 'They rise and fall together', 'They vary independently'],
        right: 1,
      },
      task: {
        kind: 'code',
        writes: 'attack',
        prompt: 'Combine the two samples into one number, so that CPA gets the whole key.',
        start: combining.start,
      },
      bench: (script) => ({ devices: [MASKED], noise: 1, traces: 4000, ...scripted(script) }),
      judge: judgeScript({
        praise: ({ traces }) => `The masked device’s key is confirmed, from ${formatCount(traces)} traces.`,
        advise: () =>
          'One sample, or a sum of two, has the same mean for every secret. A product does not, but subtract each sample’s mean first: otherwise the large means multiply the noise.',
      }),
      hints: [
        'Neither sample alone tells you anything. You need to measure whether the two move together.',
        '`samples[a] - means[a]` is positive when the mask has more ones than usual.',
        'Multiply that by `samples[b] - means[b]`. The product is positive when both are high, or both are low.',
      ],
      solution: combining.solution,
      mistake: combining.mistake,
    }),
    step({
      id: 'noise',
      title: 'Why masking is still worth having',
      task: {
        kind: 'number',
        prompt: 'How much noise keeps the key safe from 8,000 traces? Use as little as you can.',
        unit: 'leaked bits',
        least: 0,
        most: 100,
        fractions: true,
      },
      bench: (noise = 2) => ({ devices: [MASKED], analysis: 'cpa-second-order', noise, traces: BUDGET }),
      judge(noise, { side }) {
        const { broken, traces, right } = scoreOf(side);
        if (broken || right > 12)
          return no(
            `With noise ${noise}, ${right} of the 16 bytes are right at ${traces} traces${broken ? '' : ', and the attacker can search for the rest'}. Add more noise.`,
          );
        if (noise > 8)
          return no('That stops it, but so does much less. Noise is costly to make: try 8 or under.');
        return yes(
          `With noise ${noise}, ${right} of the 16 bytes are right after ${traces} traces. Plain AES can be broken even at noise 8.`,
        );
      },
      hints: [
        'At noise 2 the attack still wins.',
        'Both samples in the product carry noise. Try two or three times as much.',
      ],
      solution: 7,
      mistake: 1,
    }),
    step({
      id: 'template',
      title: 'Learn the chip first',
      task: {
        kind: 'choice',
        prompt: `You get only ${FEW_TRACES} traces of the target. Choose an attack that needs no more.`,
        options: {
          dpa: 'DPA: sort the traces by each of the eight bits',
          cpa: 'CPA: correlate the traces with the predicted weight',
          template: 'Templates: match the traces with a profiled copy',
        },
      },
      bench: (attack = 'cpa') => ({ devices: [PLAIN], analysis: attack, traces: FEW_TRACES }),
      judge(attack, { side }) {
        const { broken, traces, right } = scoreOf(side);
        if (broken) return yes(`The key was confirmed from ${traces} traces of the target.`);
        const found = `${right} of the 16 bytes are right.`;
        return attack === 'template'
          ? unlucky(found)
          : no(
              `${found} This attack must find out where the leak is and which guess fits it, both from the same few traces.`,
            );
      },
      hints: ['Only traces of the target are scarce. The attacker can buy a chip of the same kind.'],
      solution: 'template',
      mistake: 'cpa',
    }),
    step({
      id: 'rank',
      title: 'A key that is partly right',
      prediction: {
        question: 'An attack’s best guess has several wrong bytes. Is the key safe?',
        options: ['Yes: a key that is partly wrong is useless', 'Not if it is high on the attacker’s list'],
        right: 1,
      },
      task: {
        kind: 'number',
        prompt: 'Press Run, and reveal the key. The search needs about 2ⁿ tries. What is n?',
        unit: 'is the exponent',
        least: 0,
        most: 128,
        fractions: true,
      },
      bench: () => ({ devices: [PLAIN], analysis: 'template', traces: 5 }),
      judge(exponent, results) {
        const left = workLeft(results);
        const { right } = scoreOf(results.side);
        if (Math.abs(exponent - left) <= 3)
          return yes(
            `With ${right} of the 16 bytes in first place, the exponent has fallen from 128 to about ${left}.`,
          );
        return no(
          `The attacker needs ${exponent > left ? 'fewer' : 'more'} tries than that. The estimate is in the caption of the rank chart, once the key is revealed.`,
        );
      },
      hints: [
        '“Reveal the key” turns one chart into the rank of the true key.',
        'Its caption gives two powers of 2. Take a number between their exponents.',
      ],
      solution: workLeft,
      mistake: 128,
    }),
    step({
      id: 'resist',
      title: 'What stops a template?',
      task: {
        kind: 'choice',
        prompt: 'Choose the device on which this template attack learns nothing from 1,000 traces.',
        options: {
          noisy: 'Plain AES, with twice the usual noise',
          m0: 'Plain AES, on a Cortex-M0',
          masked: 'Masked AES, with the usual noise',
        },
      },
      bench: (target) => ({
        devices: [PLAIN],
        analysis: 'template',
        traces: 1000,
        ...TARGETS[target ?? ''],
      }),
      judge(target, { side }) {
        const { broken, traces, meanRank } = scoreOf(side);
        if (!broken) return yes(`After ${traces} traces, the true bytes rank ${meanRank} of 256 on average.`);
        return no(
          `The key was confirmed at ${traces} traces. ${target === 'm0' ? 'The leaks move on another core, and profiling simply finds them again.' : 'A template measures the noise too, and allows for it.'}`,
        );
      },
      hints: [
        'Profiling looks for samples whose mean depends on the secret.',
        'Which device had no peak in its SNR?',
      ],
      solution: 'masked',
      mistake: 'm0',
    }),
  ],
};
