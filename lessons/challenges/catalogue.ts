// The challenges, in the order of the course. Their solutions are in testing/, and so not in the app.
import type { Challenge } from './challenge.ts';

type Entry = Omit<Challenge, 'part'>;

const on = (name: string, switches: Record<string, string> = {}): Challenge['device'] => ({ name, switches });

const RANDOMISED = { randomizePoint: 'true', blindBits: '256' };

const PARTS: Record<string, Entry[]> = {
  'First steps': [
    {
      name: 'noisy-safe',
      title: 'The noisy safe',
      grade: 'easy',
      story: 'A safe has an 8-digit PIN. Its motor drowns the power trace, and it jams after 90 tries.',
      device: on('pin/early-exit'),
      conditions: { noise: 16 },
      budget: { traces: 90 },
    },
    {
      name: 'late-trigger',
      title: 'The late trigger',
      grade: 'easy',
      story: 'The only signal to trigger on comes when the encryption is nearly over.',
      device: on('aes/plain'),
      conditions: { window: 'plain_last_round' },
      budget: { traces: 400 },
    },
    {
      name: 'borrowed-card',
      title: 'The borrowed card',
      grade: 'medium',
      story:
        'You have the victim’s card for a minute, and a poor probe. The same model is on sale in any shop.',
      device: on('aes/plain'),
      conditions: { noise: 4 },
      budget: { traces: 120 },
    },
    {
      name: 'certified',
      title: 'Certified',
      grade: 'medium',
      story: 'The data sheet says that this AES has passed a leakage test. That is true.',
      device: on('aes/masked'),
      conditions: { noise: 1 },
      budget: { traces: 2000 },
    },
  ],
  'Curves and faults': [
    {
      name: 'one-handshake',
      title: 'One handshake',
      grade: 'easy',
      story: 'A sensor uses its P-256 key once, when it is switched on, and you were listening.',
      device: on('p256/double-and-add'),
      conditions: { noise: 4 },
      budget: { traces: 1 },
    },
    {
      name: 'four-sparks',
      title: 'Four sparks',
      grade: 'easy',
      story: 'This masked AES will survive four glitches, and no more.',
      device: on('aes/masked'),
      conditions: {},
      budget: { faults: 4, traces: 2 },
    },
    {
      name: 'checked-twice',
      title: 'Checked twice',
      grade: 'medium',
      story: 'The lock compares twice and decides twice. Its makers have tried skipping every instruction.',
      lesserAim: 'Open the lock',
      device: on('pin/hardened'),
      conditions: {},
      budget: { faults: 500, traces: 12 },
    },
    {
      name: 'trusting-curve',
      title: 'The trusting curve',
      grade: 'hard',
      story:
        'All operations look alike and the coordinates are random. To save time, the makers took one protection out.',
      device: on('p256/uniform', { verifyEvery: '0', randomizePoint: 'true' }),
      conditions: { noise: 8 },
      budget: { faults: 12, traces: 12 },
    },
  ],
  Curve448: [
    {
      name: 'never-the-same',
      title: 'Never the same twice',
      grade: 'medium',
      story: 'The scalar is blinded and the point is randomised, so a second trace would be of no use.',
      device: on('x448/ladder', RANDOMISED),
      conditions: {},
      budget: { traces: 1 },
    },
    {
      name: 'shielded-ladder',
      title: 'The shielded ladder',
      grade: 'medium',
      story: 'A shield hides nearly all of this ladder’s power. Its clock line is bare.',
      device: on('x448/ladder', { randomizePoint: 'true', maskedSwap: 'true' }),
      conditions: { noise: 16 },
      budget: { faults: 70, traces: 3 },
    },
    {
      name: 'all-four',
      title: 'All four protections',
      grade: 'hard',
      story: 'Every protection is switched on. But your probe is the best that money can buy.',
      device: on('x448/ladder', { ...RANDOMISED, maskedSwap: 'true', flowCounter: 'true' }),
      conditions: { noise: 0.5 },
      budget: { traces: 1 },
    },
  ],
  'Leakage resilience': [
    {
      name: 'factory-floor',
      title: 'The factory floor',
      grade: 'easy',
      story: 'The KEM is proved secure once it has its key. You are there on the day that it makes one.',
      device: on('kem/keygen'),
      conditions: {},
      budget: { traces: 1 },
    },
    {
      name: 'moving-target',
      title: 'The moving target',
      grade: 'hard',
      story:
        'The MAC’s key is in two shares, which change with every tag. The device runs on your power supply.',
      device: on('mac/shared'),
      conditions: { noise: 3 },
      budget: { traces: 400 },
    },
  ],
  'One-time programs': [
    {
      name: 'thrifty-sender',
      title: 'The thrifty sender',
      grade: 'medium',
      story: 'Each token runs AES once, and its memories are sound. The sender makes them remarkably fast.',
      device: on('otp/aes', { reuseGarbling: 'true' }),
      conditions: {},
      budget: { tokens: 2 },
    },
    {
      name: 'cheap-memory',
      title: 'Cheap memory',
      grade: 'easy',
      story: 'Every token is garbled afresh. Its one-time memories came from the lowest bidder.',
      device: on('otp/aes'),
      conditions: {},
      flaw: 'late',
      budget: { tokens: 2 },
    },
  ],
  'The real world': [
    {
      name: 'loose-trigger',
      title: 'The loose trigger',
      grade: 'medium',
      story: 'The AES has no protection, but your trigger fires when it pleases.',
      device: on('aes/plain'),
      conditions: { noise: 1, jitter: 40 },
      budget: { traces: 200 },
    },
    {
      name: 'dawdler',
      title: 'The dawdler',
      grade: 'hard',
      story: 'This AES waits for a random while before each of its steps.',
      device: on('aes/delayed'),
      conditions: { noise: 1 },
      budget: { traces: 300 },
    },
  ],
};

export const CHALLENGES: Challenge[] = Object.entries(PARTS).flatMap(([part, entries]) =>
  entries.map((entry) => ({ ...entry, part })),
);
