// What all passive attacks on one byte at a time share: take traces in stages, have a scorer rate
// every guess, put the leaders together, and check that answer against public data.
import { UserError } from '../../../common/errors.ts';
import type { Range } from '../../../common/range.ts';
import type { Samples } from '../../../wasm/analysis/kernels.ts';
import { halfwayStop, stages } from '../../core/pace.ts';
import type { AttackStep, GuessesStep, GuessPart } from '../../core/steps.ts';
import { type Batch, type Target, traceInBits } from '../../core/target.ts';
import { discard } from '../../platform/memory.ts';
import type { AttackContext } from '../context.ts';
import { describeManyKeys, explain, tabulate, whyNoKey } from './explain.ts';
import type { Scorer, Scores, SecretParts, Verdict } from './scorer.ts';
import { type Comparison, type Look, type Rating, type Threshold, TraceRecord } from './standing.ts';
import { isRising } from './trend.ts';

export function requireKnown(name: string, target: Target, { size, known }: SecretParts): void {
  const present = known === 'input' ? target.inputSize : target.outputSize;
  if (present >= size) return;
  throw new UserError(
    `${name} needs the ${size} ${known} bytes of each trace, and there are ${present || 'none'}.`,
  );
}

/** The first bytes of each trace's input or output. */
export function labelsOf(batch: Batch, { size, known }: Pick<SecretParts, 'size' | 'known'>): Uint8Array {
  const rows = known === 'input' ? batch.inputs : batch.outputs;
  const width = rows.length / batch.count;
  return width === size ? rows : rows.filter((_, index) => index % width < size);
}

/** One trace of a batch, with the zeros that pad it. */
export function traceOf({ samples, width }: Batch, row: number): Samples {
  return samples.subarray(row * width, (row + 1) * width);
}

/** The guesses at every part of a secret, as traces come in. */
class Scoreboard {
  private readonly record: TraceRecord;
  private readonly history: { traces: number; parts: GuessPart[] }[] = [];
  private last?: Batch;

  constructor(
    private readonly target: Target,
    private readonly secret: SecretParts,
    private readonly scorer: Scorer,
    /** If the traces have many keys, no guess is the key, however well it scores. */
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

  private test(
    { correlation, ...part }: Rating,
    index: number,
    threshold: Threshold,
    watched: boolean,
  ): GuessPart {
    const { target, secret, scorer, record } = this;
    const [leader] = part.leaders;
    if (leader === undefined) return { ...part, isAboveNoise: false, standsOut: false };
    const position = part.positions[secret.values.indexOf(leader)] as number;
    const comparison: Comparison = {
      predict: (label) => scorer.predict(label, leader),
      // A trace that ends before the position counts as zero there.
      measure: (trace) => scorer.measure?.(trace, index) ?? (trace[position] ?? 0) / target.scale,
    };
    const isAboveNoise = !this.hasManyKeys && record.isAboveNoise(index, comparison, correlation, threshold);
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
    const parts = scores.parts.map((rating, index) =>
      this.test(rating, index, scores.threshold, look.watched),
    );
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
  { target, pace, isHurried }: AttackContext,
  secret: SecretParts,
  scorer: Scorer,
): AsyncGenerator<GuessesStep, void> {
  const scoreboard = new Scoreboard(target, secret, scorer, (await target.hasManyKeys?.()) ?? false);
  // At any pace the guesses are scored here too, to see at the end whether they have risen since.
  const halfway = halfwayStop(target.traceCount);

  for (const { from, to } of stages(pace, target.traceCount, isHurried)) {
    await scorer.prepare?.({ from, to });
    const passesHalfway = from < halfway && halfway < to;
    if (passesHalfway) {
      await scoreboard.take({ from, to: halfway });
      await scoreboard.score({ traces: halfway, isLast: false, watched: false });
    }
    await scoreboard.take({ from: passesHalfway ? halfway : from, to });
    const { latest } = scoreboard;
    if (!latest) return;

    const scores = await scoreboard.score({
      traces: to,
      isLast: to === target.traceCount,
      watched: pace === 'watched',
    });
    const outcome = await scoreboard.conclude(scores, to);
    yield {
      view: 'guesses',
      ...outcome,
      scoreName: scorer.scoreName ?? 'correlation',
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
