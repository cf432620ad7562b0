// What all passive attacks on one byte at a time share: take traces in stages, have a scorer rate
// every guess, put the leaders together, and check that answer against public data.
import { UserError } from '../../../common/errors.ts';
import type { Range } from '../../../common/range.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import type { AttackContext, AttackStep } from '../../core/attack.ts';
import { halfwayStop, stages } from '../../core/pace.ts';
import type { GuessesStep, GuessPart } from '../../core/steps.ts';
import { type Batch, type Target, traceInBits } from '../../core/target.ts';
import { discard } from '../../platform/memory.ts';
import { describeManyKeys, explain, tabulate, whyNoKey } from './explain.ts';
import { type Bar, type Comparison, type Look, type Rating, TraceRecord } from './standing.ts';
import { isRising } from './trend.ts';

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
  /** Sees each batch, for the inputs and outputs that it will judge a key on. */
  note?(batch: Batch): void;
  /** Turns a value for each part into a key, and checks it. */
  judge(candidate: Uint8Array): Verdict | Promise<Verdict>;
}

export interface Scores<Part = GuessPart> extends Pick<GuessesStep, 'noiseBand'> {
  parts: Part[];
  bar: Bar;
  /** Why there can be no key yet, where the scorer knows best. */
  obstacle?: string;
  /** Why no number of traces will give the key, where the scorer knows. */
  hopeless?: string;
  /** Why nothing may be emerging, where the scorer knows best. */
  causes?: string;
  /** Which of several predictions it has gone by. It is said once some guess is above the noise. */
  choice?: string;
  /** Said of any key that is wrong. */
  caution?: string;
}

/** How an attack rates guesses. */
export interface Scorer extends Pick<GuessesStep, 'scoreName' | 'predicted'> {
  /** The heading of the scores' column in the findings. */
  column: string;
  /** Called before a stage's traces are added. */
  prepare?(stage: Range): Promise<void>;
  /** `labels` has the known byte of each part of each trace. The samples last only until it settles. */
  add(batch: Batch, labels: Uint8Array): void | Promise<void>;
  score(look: Look): Scores<Rating> | Promise<Scores<Rating>>;
  /** Where a prediction needs a second known byte: each label with that byte above it, as `predict` then gets them. */
  widen?(labels: Uint8Array): Uint16Array;
  predict(label: number, guess: number): number;
  /** What a part's leader was compared with in a trace, if that is not simply its best sample. */
  measure?(trace: Samples, part: number): number;
}

/** Scores that differ only by rounding. */
const TIE = 1e-9;

/** The indices of the highest scores, those with positive heights first. None if all are zero. */
export function leadersOf(scores: Float64Array, heights: Float64Array): number[] {
  if (scores.every((score) => score === 0)) return [];
  const best = Math.max(...scores);
  const leaders = [...scores.keys()].filter((guess) => (scores[guess] ?? 0) >= best - TIE * Math.abs(best));
  return leaders.sort((a, b) => Math.sign(heights[b] ?? 0) - Math.sign(heights[a] ?? 0));
}

export function requireKnown(name: string, target: Target, { size, known }: Secret): void {
  const present = known === 'input' ? target.inputSize : target.outputSize;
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

/** The guesses at every part of a secret, as traces come in. */
class Contest {
  private readonly record: TraceRecord;
  private readonly history: { traces: number; parts: GuessPart[] }[] = [];
  private last?: Batch;

  constructor(
    private readonly target: Target,
    private readonly secret: Secret,
    private readonly scorer: Scorer,
    /** Then no guess is the key, however well it scores. */
    private readonly hasManyKeys: boolean,
  ) {
    this.record = new TraceRecord(secret.size, scorer.widen ? 2 ** 16 : 2 ** 8);
  }

  async take(range: Range): Promise<void> {
    const { target, secret, scorer } = this;
    for await (const batch of target.capture(range, { outputs: !secret.sparesOutputs })) {
      if (this.last) discard(this.last.samples);
      this.last = batch;
      const labels = labelsOf(batch, secret);
      secret.note?.(batch);
      this.record.add(scorer.widen?.(labels) ?? labels, (row) => traceOf(batch, row));
      await scorer.add(batch, labels);
    }
  }

  get latest(): GuessesStep['latest'] | undefined {
    const { target, last } = this;
    return (
      last && {
        samples: traceInBits(last, last.count - 1, target.scale),
        input: last.inputs.slice((last.count - 1) * target.inputSize),
      }
    );
  }

  private test({ correlation, ...part }: Rating, index: number, bar: Bar, watched: boolean): GuessPart {
    const { target, secret, scorer, record } = this;
    const [leader] = part.leaders;
    if (leader === undefined) return { ...part, isAboveNoise: false, standsOut: false };
    const position = part.positions[secret.values.indexOf(leader)] as number;
    const comparison: Comparison = {
      predict: (label) => scorer.predict(label, leader),
      // A trace that ends before the position counts as zero there.
      measure: (trace) => scorer.measure?.(trace, index) ?? (trace[position] ?? 0) / target.scale,
    };
    const isAboveNoise = !this.hasManyKeys && record.isAboveNoise(index, comparison, correlation, bar);
    const tested = { ...part, isAboveNoise, standsOut: isAboveNoise && part.leaders.length === 1 };
    if (!watched) return tested;
    const pairs = record.pairs(index, comparison);
    const scatter = {
      predicted: Float32Array.from(pairs, ([predicted]) => predicted),
      measured: Float32Array.from(pairs, ([, measured]) => measured),
    };
    return { ...tested, scatter };
  }

  async score(look: Look): Promise<Scores> {
    const scores = await this.scorer.score(look);
    const parts = scores.parts.map((rating, index) => this.test(rating, index, scores.bar, look.watched));
    this.history.push({ traces: look.traces, parts });
    return { ...scores, parts };
  }

  /** With a probe of either polarity, a tie goes one way for every byte. */
  private async judge(parts: GuessPart[]): Promise<Verdict & { candidate: Uint8Array }> {
    const judgeEnd = async (end: number): Promise<Verdict & { candidate: Uint8Array }> => {
      const candidate = Uint8Array.from(parts, ({ leaders }) => leaders.at(end) as number);
      return { ...(await this.secret.judge(candidate)), candidate };
    };
    const first = await judgeEnd(0);
    if (first.isRight !== false || parts.every(({ leaders }) => leaders.length === 1)) return first;
    const other = await judgeEnd(-1);
    return other.isRight ? other : first;
  }

  async conclude(scores: Scores, traces: number): Promise<AttackStep & Pick<GuessesStep, 'roundKey'>> {
    const { secret, scorer } = this;
    const nothing = { traces, key: null, roundKey: null, confirmed: false, message: null };
    const obstacle = whyNoKey(secret, scores, traces);
    if (obstacle) return { ...nothing, explanation: obstacle, findings: [] };

    const verdict = await this.judge(scores.parts);
    const findings = tabulate(secret, scores.parts, scorer.column);
    if (this.hasManyKeys && !verdict.isRight)
      return { ...nothing, explanation: describeManyKeys(secret), findings };
    const earlier = this.history.findLast((look) => 2 * look.traces <= traces)?.parts ?? [];
    return {
      traces,
      key: verdict.key,
      confirmed: verdict.isRight === true,
      message: verdict.message,
      isUnchecked: verdict.isRight === undefined,
      roundKey: secret.target === 'key' ? null : verdict.candidate,
      explanation: explain(secret, scores, traces, verdict, isRising(scores.parts, earlier)),
      findings,
    };
  }
}

export async function* guessParts(
  { target, pace }: AttackContext,
  secret: Secret,
  scorer: Scorer,
): AsyncGenerator<GuessesStep, void> {
  const contest = new Contest(target, secret, scorer, (await target.hasManyKeys?.()) ?? false);
  // At any pace the guesses are scored here too, to see at the end whether they have risen since.
  const halfway = halfwayStop(target.traceCount);

  for (const { from, to } of stages(pace, target.traceCount)) {
    await scorer.prepare?.({ from, to });
    const passesHalfway = from < halfway && halfway < to;
    if (passesHalfway) {
      await contest.take({ from, to: halfway });
      await contest.score({ traces: halfway, isLast: false, watched: false });
    }
    await contest.take({ from: passesHalfway ? halfway : from, to });
    const { latest } = contest;
    if (!latest) return;

    const scores = await contest.score({
      traces: to,
      isLast: to === target.traceCount,
      watched: pace === 'watched',
    });
    const outcome = await contest.conclude(scores, to);
    yield {
      view: 'guesses',
      ...outcome,
      scoreName: scorer.scoreName,
      guessed: secret.guessed,
      predicted: scorer.predicted,
      noiseBand: scores.noiseBand,
      target: secret.target,
      values: secret.values,
      parts: scores.parts,
      latest,
    };
    if (outcome.confirmed && pace === 'enough') return;
  }
}
