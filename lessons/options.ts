// The options of a step's questions, in the order in which they are shown.
import { sha256 } from '@noble/hashes/sha2.js';
import { toHex } from '../common/hex.ts';
import { LESSONS } from './course.ts';
import type { Step } from './lesson.ts';

export interface Option {
  /** What progress stores: a prediction's index, or a choice's key. */
  value: string;
  label: string;
  isRight: boolean;
}

function writtenPrediction({ prediction }: Step): Option[] {
  const { options = [], right } = prediction ?? {};
  return options.map((label, index) => ({ value: String(index), label, isRight: index === right }));
}

function writtenChoice({ task, solution, alsoRight = [] }: Step): Option[] {
  const right = [solution, ...alsoRight];
  const options = task.kind === 'choice' ? task.options : {};
  return Object.entries(options).map(([value, label]) => ({ value, label, isRight: right.includes(value) }));
}

/** The course's steps in an order that looks random, and is the same on every screen and handout of a class. */
const SHUFFLED_STEPS = LESSONS.flatMap(({ name, steps }) =>
  steps.map((step) => ({ step, rank: toHex(sha256(new TextEncoder().encode(`${name} ${step.id}`))) })),
)
  .sort((a, b) => (a.rank < b.rank ? -1 : 1))
  .map(({ step }) => step);

/**
 * Authors have a favourite place for the right option. So the places are dealt out in turn among the questions that
 * have as many options, and each question's options are rotated to put the right one there.
 */
function dealt(step: Step, written: (step: Step) => Option[]): Option[] {
  const options = written(step);
  const alike = SHUFFLED_STEPS.filter((other) => written(other).length === options.length);
  const place = alike.indexOf(step) % options.length;
  // Where the right option depends on the student's key, this is -1, which rotates as well as any index.
  const right = options.findIndex(({ isRight }) => isRight);
  const first = (right - place + options.length) % options.length;
  return [...options.slice(first), ...options.slice(0, first)];
}

export const predictionOptions = (step: Step): Option[] => dealt(step, writtenPrediction);
export const taskOptions = (step: Step): Option[] => dealt(step, writtenChoice);
