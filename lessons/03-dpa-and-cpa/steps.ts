import { formatCount } from '../../common/format.ts';
import { hexOfByte, toHex } from '../../common/hex.ts';
import type { DeviceSide } from '../../lab/running/playback/comparison.ts';
import { device, lastFrame, no, scoreOf, unlucky, yes } from '../judging.ts';
import { type Lesson, type Results, step, type Verdict } from '../lesson.ts';
import { type Answered, judgeScript, plotted, scripted } from '../scripting.ts';
import { innerLoop, lastRound, piles } from './scripts.ts';

const PLAIN = [device('aes/plain')];
/** One bit gets about half of the bytes right, so that hardly any key has no ghost, or nothing but ghosts. */
const SCARCE = { noise: 1, traces: 230 };

/** How many guesses share the best score in a script's first plot. */
function tiesIn(run: Answered): number {
  const scores = plotted(run).map(Math.abs);
  const best = Math.max(...scores);
  return scores.filter((score) => score === best).length;
}

/** The bytes at which a wrong guess leads, or those at which the true one does. */
function bytesWhere(wrong: boolean, { side }: Results): number[] {
  const { ranks } = lastFrame(side, 'guesses').truth;
  return [...ranks.keys()].filter((byte) => (ranks[byte] !== 1) === wrong);
}

/** Why a typed prediction fell short, from what its scores look like. */
function diagnose(side: DeviceSide, likely: string): Verdict {
  const { parts, explanation, key } = lastFrame(side, 'guesses');
  const { right, traces } = scoreOf(side);
  if (!key) return no(`${explanation} A prediction must change with \`input\`.`);
  const ties = parts[0]?.leaders.length ?? 0;
  if (ties > 128)
    return no('Every guess gets the same score, so the prediction does not really depend on `guess`.');
  if (ties > 1)
    return no(
      `${ties} guesses tie for the lead. Without the S-box, the guess with all bits flipped predicts exactly the opposite, and CPA scores that just as high.`,
    );
  return no(`After ${traces} traces, ${right} of the 16 bytes are right. ${likely}`);
}

export const lesson: Lesson = {
  title: 'DPA and CPA on AES',
  summary: 'Find an AES key one byte at a time: first by sorting traces, then by predicting the power.',
  part: 'First steps',
  minutes: 35,
  sources: ['kocher-1999', 'brier-2004', 'mangard-2007'],
  steps: [
    step({
      id: 'target',
      title: 'Two piles of traces',
      prediction: {
        question: 'You test each of the 16 key bytes by itself. How many guesses is that in all?',
        options: ['256', '4,096', '2¹²⁸, as before'],
        right: 1,
      },
      task: {
        kind: 'code',
        writes: 'attack',
        prompt: 'Sort each trace onto one of the two piles, so that the script gets the whole key.',
        start: piles.start,
      },
      bench: (script) => ({
        devices: PLAIN,
        window: 'sub_bytes',
        noise: 1,
        traces: 1500,
        ...scripted(script, ['cpa', 'correlate']),
      }),
      judge: judgeScript({
        praise: ({ traces }) => `Your piles gave all 16 bytes, from ${formatCount(traces)} traces.`,
        advise(run) {
          if (Math.max(...plotted(run)) === 0)
            return 'The two piles have the same mean everywhere. Each trace must go onto just one of them.';
          return tiesIn(run) > 1
            ? 'Many guesses tie, because they sort the traces alike. Take the bit from the output of the S-box, which depends on all eight bits of the guess.'
            : 'Sort by one bit of `sbox(input ^ guess)`, the value that the device handles if the guess is right.';
        },
      }),
      hints: [
        'If the guess is right, the device handles `sbox(input ^ guess)`.',
        '`bit(value, 0)` gives the lowest bit of a value, as `value & 1` does.',
        'Use `if` and `else`, so that the trace goes to `ones` or to `zeros`, and never to both.',
      ],
      solution: piles.solution,
      mistake: piles.mistake,
    }),
    step({
      id: 'ghosts',
      title: 'Ghost peaks',
      task: {
        kind: 'number',
        prompt: 'Press Run, and reveal the key. Give the number of a byte whose best guess is wrong.',
        unit: 'is the byte’s number',
        least: 0,
        most: 15,
      },
      bench: () => ({ devices: PLAIN, analysis: 'dpa', options: { bit: '0' }, ...SCARCE }),
      judge(byte, results) {
        const { parts, truth } = lastFrame(results.side, 'guesses');
        const ghosts = bytesWhere(true, results);
        if (ghosts.length === 0) return unlucky('On this key, every byte came out right.');
        if (!ghosts.includes(byte))
          return no(
            `The best guess at byte ${byte} is right. Look for a byte with a different value shown under it.`,
          );
        return yes(
          `Guess ${hexOfByte(parts[byte]?.leaders[0])} scores best there, and the true ${hexOfByte(truth.targets[byte])} is only in place ${truth.ranks[byte] ?? 0}. A wrong guess wins at ${ghosts.length} of the 16 bytes.`,
        );
      },
      hints: [
        '“Reveal the key” puts the truth under each guess.',
        'A tick means that the guess is right. Choose a byte without one: its number is on top.',
      ],
      solution: (results) => bytesWhere(true, results)[0] ?? 0,
      mistake: (results) => bytesWhere(false, results)[0] ?? 0,
    }),
    step({
      id: 'all-bits',
      title: 'Get rid of the ghosts',
      task: {
        kind: 'choice',
        prompt: 'Choose a way of sorting that gets the whole key from the same traces.',
        options: {
          '3': 'Sort by bit 3 instead, since a middle bit is mixed best',
          '7': 'Sort by bit 7 instead, since the highest bit counts the most',
          all: 'Sort by each of the eight bits, and add up the differences',
        },
      },
      bench: (bit) => ({
        devices: PLAIN,
        analysis: 'dpa',
        options: { bit: bit ?? '0' },
        ...SCARCE,
      }),
      judge(bit, { side }) {
        const { broken, traces, right } = scoreOf(side);
        if (broken) return yes(`All 16 bytes were confirmed at ${traces} traces.`);
        const found = `${right} of the 16 bytes are right.`;
        return bit === 'all'
          ? unlucky(found)
          : no(
              `${found} All eight bits leak equally. If you sort by only one, the other seven act as noise.`,
            );
      },
      hints: [
        'The device leaks all eight bits of the byte, and the attack has used one.',
        'A ghost for one bit is seldom a ghost for another.',
      ],
      solution: 'all',
      mistake: '7',
    }),
    step({
      id: 'model',
      title: 'Write the model',
      prediction: {
        question: 'The given line, `weight(input ^ guess)`, leaves out the S-box. What will happen?',
        options: [
          'It will work just as well',
          'Some guesses will score alike',
          'Every guess will score about zero',
        ],
        right: 1,
      },
      task: {
        kind: 'code',
        prompt: 'Predict the power from `input` and `guess`, so that each key byte has one clear winner.',
        start: 'weight(input ^ guess)',
      },
      bench: (prediction) => ({
        devices: PLAIN,
        analysis: 'cpa',
        traces: 600,
        prediction,
      }),
      judge(_source, { side }) {
        const { broken, traces } = scoreOf(side);
        const isClear = lastFrame(side, 'guesses').parts.every(({ leaders }) => leaders.length === 1);
        return broken && isClear
          ? yes(`Your model confirmed the key at ${traces} traces.`)
          : diagnose(side, 'Predict the number of ones in the output of the S-box.');
      },
      hints: [
        'Follow the device: XOR with the key, then the S-box.',
        'The power follows the `weight` of that value, not the value itself.',
      ],
      solution: 'weight(sbox(input ^ guess))',
      mistake: 'weight(input ^ guess)',
    }),
    step({
      id: 'inner-loop',
      title: 'Inside CPA',
      prediction: {
        question: 'An amplifier doubles every sample. What happens to the correlation?',
        options: ['It doubles too', 'It stays as it was', 'It falls by half'],
        right: 1,
      },
      task: {
        kind: 'code',
        writes: 'attack',
        prompt: 'Complete the three sums, so that the script gets the whole key.',
        start: innerLoop.start,
      },
      bench: (script) => ({
        devices: PLAIN,
        window: 'sub_bytes',
        traces: 300,
        ...scripted(script, ['cpa', 'correlate']),
      }),
      judge: judgeScript({
        praise: (run) =>
          `All 16 bytes are right. At byte 0, the right guess scores ${Math.max(...plotted(run).map(Math.abs)).toFixed(2)}.`,
        advise(run) {
          const scores = plotted(run);
          if (tiesIn(run) === scores.length)
            return 'Every guess gets the same score. Compute `x` and `y` from trace `i`, and add their product to `sumXY`.';
          return Math.min(...scores) > 0
            ? 'Even the wrong guesses score well above 0. Subtract each list’s mean first, or the sums measure only how large the numbers are.'
            : 'Check the sums: `x * y` goes into `sumXY`, `x * x` into `sumXX`, and `y * y` into `sumYY`.';
        },
      }),
      hints: [
        '`x` is how far `predicted[i]` lies above its mean. `y` is the same for `measured[i]`.',
        'Then `sumXY += x * y`, and likewise for `x * x` and `y * y`.',
      ],
      solution: innerLoop.solution,
      mistake: innerLoop.mistake,
    }),
    step({
      id: 'distance',
      title: 'A chip that leaks differently',
      task: {
        kind: 'code',
        prompt: 'Change the model to fit this chip.',
        start: 'weight(sbox(input ^ guess))',
      },
      bench: (prediction) => ({
        devices: PLAIN,
        analysis: 'cpa',
        model: 'distance',
        window: 'sub_bytes',
        traces: 600,
        prediction,
      }),
      judge(_source, { side }) {
        const { broken, traces } = scoreOf(side);
        return broken
          ? yes(`The key was confirmed at ${traces} traces.`)
          : diagnose(side, 'This chip does not leak the new value, but how it differs from the old one.');
      },
      hints: [
        'What was in `r3` before the look-up, and what is in it after?',
        '`distance(a, b)` counts the bits in which `a` and `b` differ.',
      ],
      solution: 'distance(input ^ guess, sbox(input ^ guess))',
      mistake: 'weight(sbox(input ^ guess))',
    }),
    step({
      id: 'last-round',
      title: 'From the other end',
      prediction: {
        question: 'This attack finds the last round key. What can an attacker do with that?',
        options: ['Undo the last round, and no more', 'Work out the key itself'],
        right: 1,
      },
      task: {
        kind: 'code',
        writes: 'attack',
        prompt:
          'The traces cover only the last round. Change the attack so that it finds the last round key.',
        start: lastRound.start,
      },
      bench: (script) => ({ devices: PLAIN, window: 'plain_last_round', traces: 400, ...scripted(script) }),
      judge: judgeScript({
        praise: ({ answer, key }) =>
          `The round key \`${toHex(Uint8Array.from(answer.parts))}\` runs back to the key \`${toHex(key ?? new Uint8Array())}\`.`,
        advise: (run) =>
          tiesIn(run) > 1
            ? 'Guesses tie, because the prediction stops short of the S-box. Go one step further back, with `invSbox`.'
            : "Start from each trace’s `'output'`, and go backwards: undo the XOR with the guess, and then undo the S-box.",
      }),
      hints: [
        "Give `cpa` each trace’s `'output'` in place of its `'input'`.",
        'The device computed `output = sbox(value) ^ key`. Solve that for `value`, with `invSbox`.',
      ],
      solution: lastRound.solution,
      mistake: lastRound.mistake,
    }),
  ],
};
