// What all passive attacks on one byte at a time share: take traces in stages, have a scorer rate
// every guess, put the leaders together, and check that answer against public data.
import { UserError } from '../../../emulator/errors.ts';
import type { Range } from '../../../emulator/tracing/window.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { AttackContext, AttackStep } from '../../attack.ts';
import { type Batch, type Bench, traceInBits } from '../../attacker/bench.ts';
import { stages } from '../../attacker/pace.ts';
import type { GuessesStep, GuessPart } from '../../attacker/steps.ts';
import { discard } from '../../platform/memory.ts';
import { explain, tabulate, whyNoKey } from './explain.ts';

export interface Verdict {
  key: Uint8Array;
  /** Undefined if there is nothing to check it against. */
  isRight: boolean | undefined;
  /** A sentence on how the check went, or why there was none. */
  check: string;
  message: Uint8Array | null;
}

/** What an attack is after. */
export interface Secret extends Pick<GuessesStep, 'target' | 'values' | 'guessed'> {
  size: number;
  unit: 'byte' | 'digit';
  /** The known bytes that meet it. */
  known: 'input' | 'output';
  /** It can judge a key on traces that have no outputs. */
  sparesOutputs?: boolean;
  /** Turns a value for each part into a key, and checks it. `batch` has traces to check it on. */
  judge(candidate: Uint8Array, batch: Batch): Verdict | Promise<Verdict>;
}

export interface Scores extends Pick<GuessesStep, 'parts' | 'noiseBand'> {
  /** Why there can be no key yet, where the scorer knows best. */
  obstacle?: string;
  /** Why the key may be wrong, where the scorer knows best. */
  doubt?: string;
}

/** How an attack rates guesses. */
export interface Scorer extends Pick<GuessesStep, 'scoreName' | 'predicted'> {
  /** The heading of the scores' column in the findings. */
  column: string;
  /** Called before a stage's traces are added. */
  prepare?(stage: Range): Promise<void>;
  /** `labels` has the known byte of each part of each trace. The samples last only until it settles. */
  add(batch: Batch, labels: Uint8Array): void | Promise<void>;
  score(traces: number, watched: boolean): Scores | Promise<Scores>;
  predict(label: number, guess: number): number;
  /** What a part's leader was compared with in a trace, if that is not simply its best sample. */
  measure?(trace: Samples, part: number): number;
}

/** Scores that differ only by rounding. */
const TIE = 1e-9;

const SCATTER_TRACES = 300;

/** The indices of the highest scores, those with positive heights first. None if all are zero. */
export function leadersOf(scores: Float64Array, heights: Float64Array): number[] {
  if (scores.every((score) => score === 0)) return [];
  const best = Math.max(...scores);
  const leaders = [...scores.keys()].filter((guess) => (scores[guess] ?? 0) >= best - TIE * Math.abs(best));
  return leaders.sort((a, b) => Math.sign(heights[b] ?? 0) - Math.sign(heights[a] ?? 0));
}

export function requireKnown(name: string, bench: Bench, { size, known }: Secret): void {
  const present = known === 'input' ? bench.inputSize : bench.outputSize;
  if (present >= size) return;
  throw new UserError(
    `${name} needs the ${size} ${known} bytes of each trace, and there are ${present || 'none'}.`,
  );
}

/** The first bytes of each trace's input or output. */
export function labelsOf(batch: Batch, { size, known }: Pick<Secret, 'size' | 'known'>): Uint8Array {
  const rows = known === 'input' ? batch.inputs : batch.outputs;
  const width = rows.length / batch.count;
  return width === size ? rows : rows.filter((_, index) => index % width < size);
}

export function traceOf({ samples, width }: Batch, row: number): Samples {
  return samples.subarray(row * width, (row + 1) * width);
}

type Kept = { trace: Samples; labels: Uint8Array }[];

function addScatters(parts: GuessPart[], kept: Kept, secret: Secret, scorer: Scorer, scale: number): void {
  for (const [index, part] of parts.entries()) {
    const [leader] = part.leaders;
    if (leader === undefined) continue;
    const position = part.positions[secret.values.indexOf(leader)] ?? 0;
    part.scatter = {
      predicted: Float32Array.from(kept, ({ labels }) => scorer.predict(labels[index] ?? 0, leader)),
      measured: Float32Array.from(
        kept,
        ({ trace }) => scorer.measure?.(trace, index) ?? (trace[position] ?? 0) / scale,
      ),
    };
  }
}

async function conclude(
  secret: Secret,
  scorer: Scorer,
  scores: Scores,
  traces: number,
  last: Batch,
): Promise<AttackStep & Pick<GuessesStep, 'roundKey'>> {
  const obstacle = whyNoKey(secret, scores, traces);
  if (obstacle)
    return {
      traces,
      key: null,
      roundKey: null,
      confirmed: false,
      explanation: obstacle,
      findings: [],
      message: null,
    };

  // With a probe of either polarity, a tie goes one way for every byte.
  const endOfTies = (end: number): Uint8Array =>
    Uint8Array.from(scores.parts, ({ leaders }) => leaders.at(end) ?? 0);
  let candidate = endOfTies(0);
  let verdict = await secret.judge(candidate, last);
  if (verdict.isRight === false && scores.parts.some(({ leaders }) => leaders.length > 1)) {
    const other = await secret.judge(endOfTies(-1), last);
    if (other.isRight) [candidate, verdict] = [endOfTies(-1), other];
  }
  return {
    ...{ traces, key: verdict.key, confirmed: verdict.isRight === true, message: verdict.message },
    isUnchecked: verdict.isRight === undefined,
    roundKey: secret.target === 'key' ? null : candidate,
    explanation: explain(secret, scores, traces, verdict),
    findings: tabulate(secret, scores.parts, scorer.column),
  };
}

export async function* guessParts(
  { bench, pace }: AttackContext,
  secret: Secret,
  scorer: Scorer,
): AsyncGenerator<GuessesStep, void> {
  const { target, values, guessed, size } = secret;
  const { scoreName, predicted } = scorer;
  const watched = pace === 'watched';
  const kept: Kept = [];

  for (const stage of stages(pace, bench.traceCount)) {
    await scorer.prepare?.(stage);
    let last: Batch | undefined;
    for await (const batch of bench.capture(stage, { outputs: !secret.sparesOutputs })) {
      if (last) discard(last.samples);
      last = batch;
      const labels = labelsOf(last, secret);
      for (let row = 0; watched && row < last.count && kept.length < SCATTER_TRACES; row++)
        kept.push({
          trace: traceOf(last, row).slice(),
          labels: labels.subarray(row * size, (row + 1) * size),
        });
      await scorer.add(last, labels);
    }
    if (!last) return;

    const scores = await scorer.score(stage.to, watched);
    const { parts, noiseBand } = scores;
    if (watched) addScatters(parts, kept, secret, scorer, bench.scale);
    const outcome = await conclude(secret, scorer, scores, stage.to, last);
    const latest = {
      samples: traceInBits(last, last.count - 1, bench.scale),
      input: last.inputs.slice((last.count - 1) * bench.inputSize),
    };
    yield {
      view: 'guesses',
      ...outcome,
      scoreName,
      guessed,
      predicted,
      noiseBand,
      target,
      values,
      parts,
      latest,
    };
    if (outcome.confirmed && pace === 'enough') return;
  }
}
