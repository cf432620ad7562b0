// What a lesson's steps.ts is made of. docs/internals/writing-a-lesson.md says how to write one.
import type { Range } from '../common/range.ts';
import type { Setup } from '../lab/core/setup.ts';
import type { Comparison, DeviceSide } from '../lab/running/playback/comparison.ts';
import type { Rules } from '../lab/running/workshop/types.ts';
import type { Job } from '../lab/workers/job.ts';

/** What the student does. The prompt is plain text, with `code` in backticks. */
export type Task = { prompt: string } & (
  | { kind: 'choice'; options: Record<string, string> }
  /** A whole number, unless it allows `fractions`. */
  | { kind: 'number'; unit: string; least: number; most: number; fractions?: boolean }
  /** The bench and the judge get it in lower case. */
  | { kind: 'text'; pattern: RegExp; form: string }
  /** A prediction of one line; or a whole attack, whose bench is `scripted`. */
  | { kind: 'code'; start: string; writes?: 'attack' }
  /** On the scope: a range of samples, or one sample. */
  | { kind: 'range' }
  | { kind: 'sample' }
  /** Aimed on the scope, picked on a fault map, or typed. Each has one of these effects, such as `skip`. */
  | { kind: 'faults'; effects: string[]; most: number }
);

/** The student edits one file of a device's firmware. */
export interface FirmwareTask {
  kind: 'c';
  prompt: string;
  /** The file's place among the device's sources, which decides the headers that it can include. */
  path: string;
  start: string;
  /** For a step about what the optimiser did. */
  showsInstructions?: boolean;
}

/** A task whose answer is many lines of code, which are kept as drafts. */
export type WritingTask = Extract<Step['task'], { start: string }>;

export const isWriting = (task: Step['task']): task is WritingTask =>
  task.kind === 'c' || (task.kind === 'code' && task.writes === 'attack');

interface Answers {
  choice: string;
  number: number;
  text: string;
  code: string;
  range: Range;
  sample: number;
  /** Such as `skip@c:120`. */
  faults: string[];
}

export type Answer = Answers[Task['kind']];

/** The bench after it has run, for a judge to look at. `side` is the first of `sides`. */
export interface Results {
  side: DeviceSide;
  sides: DeviceSide[];
  /** What ran, to run again with changes. */
  bench: Comparison;
  /** For any further measurement. */
  job: Job;
}

export interface Verdict {
  passed: boolean;
  /** About this very answer, with numbers from this very run. */
  feedback: string;
  /** The key or the noise decided, and not the answer, so a new key is offered. */
  unlucky?: boolean;
}

type Soon<Value> = Value | Promise<Value>;

export interface StepOf<Given> {
  /** Names it in the text, in links and in saved progress, so it never changes. */
  id: string;
  title: string;
  /** Asked first. The text's <Why> explains it. */
  prediction?: { question: string; options: string[]; right: number };
  task: Task;
  /** The bench, which an answer may change. The seed is the student's own. */
  bench(answer?: Given): Partial<Setup> & Pick<Setup, 'devices' | 'analysis'>;
  /** It takes minutes. The lesson is finished without it, and `lesson check` leaves it out. */
  fullSize?: boolean;
  /** Stops the analysis early. */
  mostSteps?: number;
  scope?: {
    ribbonLocked?: boolean;
    details?: boolean;
    initialView?: 'single' | 'smoothed' | 'overlay' | 'mean' | 'difference';
  };
  judge(answer: Given, results: Results): Soon<Verdict>;
  hints: string[];
  /** An answer that must pass, and one that must not. Either may be read off the unanswered bench. */
  solution: Given | ((results: Results) => Soon<Given>);
  mistake: Given | ((results: Results) => Soon<Given>);
  /** Options that are as right as the solution. Any other that passes was lucky. */
  alsoRight?: string[];
}

export type BenchStep = StepOf<Answer>;

/** A step whose judge is the attack. Its bench has two devices: with the starting code, and with the student's. */
export interface Defence extends Omit<StepOf<string>, 'task' | 'judge' | 'solution' | 'mistake'> {
  task: FirmwareTask;
  rules: Rules;
  solution: string;
  mistake: string;
}

export type Step = BenchStep | Defence;

export const isDefence = (step: Step): step is Defence => step.task.kind === 'c';

/** Gives a step's functions the type of answer that its task takes. */
export function step<Kind extends Task['kind']>(
  definition: StepOf<Answers[Kind]> & { task: { kind: Kind } },
): BenchStep {
  return definition;
}

export interface Lesson {
  title: string;
  summary: string;
  /** The part of the course. */
  part: string;
  minutes: number;
  steps: Step[];
  /** Keys of reference/sources.ts. */
  sources: string[];
}

/** What a lesson's guide.ts tells its teacher. */
export interface Guide {
  goals: string;
  timing: string;
  mistakes: string[];
}

export function requiredSteps({ steps }: Lesson): Step[] {
  return steps.filter(({ fullSize }) => !fullSize);
}
