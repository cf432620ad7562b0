import { defineAnalysis, fixedIfGiven } from '../../core/analysis.ts';
import { choice, textOption } from '../../core/options.ts';
import type { AnalysisRequest } from '../../core/setup.ts';

export const COVERAGES = ['positions', 'all', 'pairs', 'random'] as const;

export const USUAL_TRIES = 1000;

export const faultSweep = defineAnalysis({
  name: 'sweep',
  title: 'Fault map',
  summary: 'strike the same call again and again, each time elsewhere, and sort what comes of it',
  fits: () => true,
  fitsAnyCode: true,
  active: true,
  takesNoTraces: true,
  takesInput: true,
  traces: USUAL_TRIES,
  inputs: fixedIfGiven,
  options: {
    kind: textOption(
      'kind',
      ['skip', 'flip', 'flip:insn', 'flip:flags', 'set', 'clear', 'zero', 'random', 'any'],
      'skip (the default), flip:r0:7 and so on; leave out the bit or the place, or say any, for a random one',
      {
        label: 'Kind of fault',
        words: {
          skip: 'skip an instruction',
          flip: 'flip a bit anywhere',
          'flip:insn': 'flip a bit of the instruction',
          'flip:flags': 'flip a flag',
          set: 'set a bit to 1',
          clear: 'clear a bit to 0',
          zero: 'make a value 0',
          random: 'make a value random',
          any: 'any of these',
        },
      },
    ),
    coverage: choice(
      COVERAGES,
      'one fault at each instruction, all of that kind at each, two at every two, or some at random',
      {
        label: 'Where to strike',
        unset: 'each instruction, if there are few',
        words: {
          positions: 'each instruction, once',
          all: 'each instruction, in every way',
          pairs: 'every two instructions',
          random: 'at random',
        },
      },
    ),
    goal: {
      ...textOption(
        'goal',
        [],
        'what a fault must not bring about: return=1, return!=0, output=01 or wrong',
        { label: 'A fault’s goal' },
      ),
      example: 'such as return=1 or output=01',
    },
  },
});

/** A count of traces is one of tries, which are at random unless the options say otherwise. */
export function coverageOf({ options, traces }: AnalysisRequest): (typeof COVERAGES)[number] | undefined {
  return COVERAGES.find((each) => each === options.coverage) ?? (traces ? 'random' : undefined);
}
