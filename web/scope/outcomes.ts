import type { FaultOutcome } from '../../lab/evaluation/sweep/sweep.ts';

interface Look {
  name: string;
  meaning: string;
  /** A colour of tokens.css, and an SVG path around the origin. */
  colour: string;
  shape: string;
}

export const OUTCOME_LOOKS: Record<FaultOutcome, Look> = {
  harmless: {
    name: 'Harmless',
    meaning: 'The result is right, and there is no alarm.',
    colour: 'series-faint',
    shape: 'M-2,0a2,2 0 1 0 4,0a2,2 0 1 0 -4,0',
  },
  caught: {
    name: 'Caught',
    meaning: 'The device raised its alarm.',
    colour: 'series-3',
    shape: 'M0,-4L4,3.5H-4z',
  },
  crashed: {
    name: 'Crashed',
    meaning: 'The device crashed or hung.',
    colour: 'series-4',
    shape: 'M-4,-3l1,-1l3,3l3,-3l1,1l-3,3l3,3l-1,1l-3,-3l-3,3l-1,-1l3,-3z',
  },
  missed: {
    name: 'Missed',
    meaning: 'The result is wrong, and there is no alarm.',
    colour: 'series-2',
    shape: 'M0,-5.5L4,0L0,5.5L-4,0z',
  },
};
