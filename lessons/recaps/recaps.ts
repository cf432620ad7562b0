// Each part of the course ends with a recap: a challenge on a device that none of its lessons has used, with hints.
import type { Challenge, Plan } from '../challenges/challenge.ts';

/** Its text is the page of its name in recaps.mdx. */
export interface Recap extends Challenge {
  /** The last gives the plan. */
  hints: string[];
  solution: Plan;
  mistake: Plan;
}

/** A recap's progress is kept as that of a lesson with this one step. */
export const RECAP_STEP = 'attack';

export const isRecapPassed = (progress?: { steps: Partial<Record<string, { passed: boolean }>> }): boolean =>
  progress?.steps[RECAP_STEP]?.passed ?? false;

export const RECAPS: Recap[] = [
  {
    name: 'first-steps-recap',
    title: 'The bank card',
    part: 'First steps',
    grade: 'easy',
    story:
      'This card masks its AES, and draws new masks for every round. Its makers ran CPA on it and found nothing. You have the card for a night, and a good probe.',
    device: { name: 'aes/masked', switches: { masks: 'per-round' } },
    conditions: { noise: 1 },
    budget: { traces: 2000 },
    hints: [
      'Under a mask, no single sample follows the output of the S-box. Which attack does not depend on a single sample?',
      'The card handles the mask at one moment and the masked byte at another. A new mask in the next round does not change that.',
      'Choose second-order CPA, which multiplies two samples.',
    ],
    solution: { analysis: 'cpa-second-order' },
    mistake: { analysis: 'cpa' },
  },
  {
    name: 'curves-and-faults-recap',
    title: 'The car key',
    part: 'Curves and faults',
    grade: 'medium',
    story:
      'This car key, or fob, doubles and adds for every bit, so all turns of its loop look alike. Its coordinates are random. It verifies its input and its result, and stays silent if either is off the curve. You can cause faults in it.',
    device: {
      name: 'p256/always-add',
      switches: { coordinates: 'jacobian', randomizePoint: 'true', verifyEvery: 'ends', onAlarm: 'stop' },
    },
    conditions: { noise: 16 },
    budget: { faults: 300, traces: 40 },
    hints: [
      'The fob never gives out a wrong result. But you can still see whether it answers at all.',
      'It adds for every bit. What becomes of the sum when the bit is 0?',
      'Choose the safe-error attack. It spoils each addition in turn, and sees whether the fob still answers.',
    ],
    solution: { analysis: 'safe-error' },
    mistake: { analysis: 'invalid-curve' },
  },
  {
    name: 'curve448-recap',
    title: 'The router',
    part: 'Curve448',
    grade: 'medium',
    story:
      'This router’s ladder blinds its scalar, masks its swap, counts its steps and refuses points of low order. You have recorded one key agreement with a good probe, and you know the point that went in.',
    device: {
      name: 'x448/ladder',
      switches: { blindBits: '64', maskedSwap: 'true', flowCounter: 'true', refuseLowOrder: 'true' },
    },
    conditions: { noise: 1 },
    budget: { traces: 1 },
    hints: [
      'This part had five protections, and the router has four. Which one is missing?',
      'The point is not randomised, so you can predict the ladder’s numbers from a guess. The blinding only stops you from using more than one trace.',
      'Choose CPA on the ladder, and correlate within one trace.',
    ],
    solution: { analysis: 'ladder-cpa', options: { correlate: 'within' } },
    mistake: { analysis: 'swap' },
  },
  {
    name: 'leakage-resilience-recap',
    title: 'The gate',
    part: 'Leakage resilience',
    grade: 'medium',
    story:
      'This gate opens for a message with the right tag. It keeps its key in two refreshed shares, blinds them, and randomises the loop of each pairing. You may offer it any tags that you like.',
    lesserAim: 'Get a forged tag accepted',
    device: { name: 'mac/shared-verifier', switches: { blindPoint: 'true', randomizeLoop: 'true' } },
    conditions: { noise: 1 },
    budget: { traces: 300 },
    hints: [
      'You do not need the key. Which other secret value does the gate compute, and does that value change from call to call?',
      'The right tag of a message is always the same, and the gate compares it with bytes that you choose.',
      'Choose the attack that leaks the verifier’s tag.',
    ],
    solution: { analysis: 'verify-leak' },
    mistake: { analysis: 'pairing-cpa' },
  },
  {
    name: 'one-time-programs-recap',
    title: 'The voucher',
    part: 'One-time programs',
    grade: 'easy',
    story:
      'Each voucher is a token that runs AES once, and each is garbled afresh. The factory has recalled this batch: in every token, one memory cell can no longer be set to 1. You have two such tokens.',
    device: { name: 'otp/aes', switches: { holdOff: 'per-output', memoryLatency: '1000' } },
    conditions: {},
    flaw: 'stuck',
    budget: { tokens: 2 },
    hints: [
      'A one-time memory has one cell that records that it has been read. What if that is the broken cell?',
      'Both labels of any one wire give the offset that all wires share.',
      'Choose to read a memory twice, and assume that it is stuck.',
    ],
    solution: { analysis: 'read-twice', options: { memory: 'stuck' } },
    mistake: { analysis: 'reuse' },
  },
  {
    name: 'the-real-world-recap',
    title: 'The smart meter',
    part: 'The real world',
    grade: 'medium',
    story:
      'This meter’s AES has no masks, but it handles its 16 bytes in a random order. It gives you no signal to trigger on, so each of your traces starts a little early or late.',
    device: { name: 'aes/shuffled', switches: {} },
    conditions: { noise: 1, jitter: 40 },
    budget: { traces: 15_000 },
    hints: [
      'Two things move each byte’s leak about in time. Your budget pays for only one of them, and you can undo the other.',
      'The random order changes which byte is handled, but not the shape of the trace. So the traces can still be matched to each other.',
      'Choose CPA, and add a step of preparation that aligns the traces.',
    ],
    solution: { analysis: 'cpa', prepare: ['align'] },
    mistake: { analysis: 'cpa' },
  },
];
