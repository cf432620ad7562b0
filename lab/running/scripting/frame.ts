// Where a script's run stands, and what is said of it.
import { countOf, formatCount } from '../../../common/format.ts';
import type { AttackStep } from '../../core/steps.ts';
import type { HandedIn } from './answers.ts';
import { UNKNOWN } from './bench.ts';
import type { Chart } from './charts.ts';
import type { Problem } from './messages.ts';

/** An answer beside the truth. */
export interface MarkedAnswer extends HandedIn {
  unit: 'byte' | 'digit' | 'bit';
  /** What a right answer would be. It is empty where the key is not known, as for a file. */
  truth: Uint8Array;
  /** How many parts were handed in, and how many of those are right. */
  given: number;
  right: number;
}

/** `traces` counts those that were read. It has a `key` only once that is confirmed. */
export interface ScriptFrame extends AttackStep {
  view: 'script';
  calls: number;
  progress: number;
  isOver: boolean;
  printed: string[];
  charts: Chart[];
  /** These two come only with the last frame. */
  problem?: Problem;
  answer?: MarkedAnswer;
}

export function marked({ form, parts }: HandedIn, truth: Uint8Array, takesText: boolean): MarkedAnswer {
  return {
    form,
    parts,
    truth,
    unit: form === 'bits' ? 'bit' : takesText ? 'digit' : 'byte',
    given: parts.filter((part) => part !== UNKNOWN).length,
    right: parts.filter((part, index) => part === truth[index]).length,
  };
}

/** Such as "300 traces and 2 calls". */
export function describeSpent({ traces, calls }: Pick<ScriptFrame, 'traces' | 'calls'>): string {
  const parts = [traces > 0 && countOf(traces, 'trace'), calls > 0 && countOf(calls, 'call')];
  return parts.filter(Boolean).join(' and ') || 'no traces';
}

export function describeProblem({ message, line }: Problem): string {
  return line === undefined ? message : `Line ${line}: ${message}`;
}

/** It says how many parts are right only where they all are, since the rest is for "Reveal the key". */
export function explanationOf(frame: Omit<ScriptFrame, 'explanation'>): string {
  const { isOver, problem, answer, confirmed, success } = frame;
  const spent = describeSpent(frame);
  if (!isOver) return 'The script is running.';
  if (problem) return describeProblem(problem);
  if (!answer) return `The script used ${spent}, and handed in no key.`;
  if (confirmed) return `The script used ${spent}, and public data confirms the key that it handed in.`;
  if (success)
    return `The script used ${spent}, and handed in the true key, which no public data here can confirm.`;
  const { given, truth, unit, form } = answer;
  const whole = form === 'last round key' ? form : 'key';
  if (given < truth.length)
    return `The script used ${spent}, and handed in ${formatCount(given)} of the ${whole}’s ${countOf(truth.length, unit)}. Public data can confirm only a whole key.`;
  const size = truth.length > 0 && given > truth.length ? ` That has only ${formatCount(truth.length)}.` : '';
  return `The script used ${spent}, and handed in ${countOf(given, unit)}, which public data does not confirm as the ${whole}.${size}`;
}
