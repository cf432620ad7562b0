// The challenges that ask for a defence, the easiest first. An assignment can set any of them.
// Their C is in code/. Their solutions are in testing/, and so not in the app.
import type { Defence, DefenceCheck } from '../../lab/running/assignments/own-tasks.ts';
import type { Challenge } from './challenge.ts';

export interface DefenceChallenge {
  grade: Challenge['grade'];
  /** What a student must know, as the start of a sentence. */
  needs: string;
  /** Its name is in links and in saved progress, so it never changes. */
  defence: Defence;
}

const SOURCES = import.meta.glob<string>('./code/**/*.[ch]', {
  eager: true,
  query: '?raw',
  import: 'default',
});

/** The student edits `file`, of the files in that folder of code/. `shared` are in code/ itself. */
function codeIn(
  folder: string,
  file: string,
  ...shared: string[]
): Pick<Defence, 'file' | 'starter' | 'fixed'> {
  const files = Object.entries(SOURCES)
    .filter(([path]) => path.startsWith(`./code/${folder}/`) || shared.includes(path.slice('./code/'.length)))
    .map(([path, text]) => [path.replace(/.*\//, ''), text] as const);
  const { [file]: starter = '', ...fixed } = Object.fromEntries(files);
  return { file, starter, fixed };
}

const USUAL = { kind: 'defence', cpu: 'm4', level: '2', guards: [] } satisfies Partial<Defence>;

const CONSTANT_TIME: DefenceCheck = { title: 'Constant-time check', analysis: 'constant-time', options: {} };

const zeros = (bytes: number): string => '00'.repeat(bytes);

/** On a secret key; and then on zeros, whose weight is so far from the mean that any bare one stands out. */
function leakageTests(window: string, extreme: Pick<DefenceCheck, 'key' | 'input'>): DefenceCheck[] {
  const test = { analysis: 'tvla', window, traces: 8000 };
  return [
    { ...test, title: 'Leakage test of the input', options: {} },
    { ...test, title: 'Leakage test of the key', options: { vary: 'key' } },
    { ...test, ...extreme, title: 'Leakage test of an input of zeros', options: {} },
  ];
}

function sweep(title: string, kind: string, goal: string, window: string): DefenceCheck {
  return { title, analysis: 'sweep', options: { kind, goal }, window };
}

export const DEFENCES: DefenceChallenge[] = [
  {
    grade: 'easy',
    needs: 'Constant time',
    defence: {
      ...USUAL,
      ...codeIn('hex', 'hex.c', 'sealed.h'),
      name: 'key-in-hex',
      title: 'The key in hex',
      question:
        'The cipher is constant-time, but the code that saves its key as text is not. Write the same digits, with no branch and no address that depends on the key. The optimiser may put a branch back: sealed.h has a way to stop it.',
      cpu: 'm0',
      calls: ['to_hex(key:16, out:32)'],
      attacks: [CONSTANT_TIME],
      mostCycles: 900,
      par: 290,
    },
  },
  {
    grade: 'easy',
    needs: 'Constant time',
    defence: {
      ...USUAL,
      ...codeIn('kyber', 'message.c'),
      name: 'slow-division',
      title: 'The slow division',
      question:
        'The last step of decryption in ML-KEM rounds each secret coefficient to a bit. It divides, and on this core a division, or a 64-bit product, takes a time that depends on the numbers. Get the same bits in constant time.',
      cpu: 'm3',
      calls: ['decrypt(key:64, out:4)'],
      attacks: [CONSTANT_TIME],
      mostCycles: 1500,
      par: 540,
    },
  },
  {
    grade: 'medium',
    needs: 'Masking',
    defence: {
      ...USUAL,
      ...codeIn('simon', 'round.c', 'shares.h', 'sealed.h'),
      name: 'masked-and',
      title: 'Simon says AND',
      question:
        'This round of the cipher Simon is handed its words in shares, and at once puts them together. XOR and rotation work on each share alone, but AND does not. Compute the round so that no register ever holds a value that depends on a secret.',
      calls: ['encrypt(key:16, input:32, random:64, out:16)'],
      attacks: leakageTests('rounds', { key: zeros(16), input: zeros(32) }),
      guards: [CONSTANT_TIME],
      mostCycles: 900,
      par: 480,
    },
  },
  {
    grade: 'medium',
    needs: 'Faults',
    defence: {
      ...USUAL,
      ...codeIn('rsa', 'sign.c'),
      name: 'one-bad-signature',
      title: 'One bad signature',
      question:
        'This RSA signs in two halves. If a fault spoils one half, the wrong signature gives away a prime. Make sure that after any one fault the signature is right, or the alarm is raised.',
      calls: ['serve(key:1, input:4, out:4)'],
      attacks: [
        sweep('Every single skip', 'skip', 'wrong', 'sign'),
        sweep('A flipped bit in r0', 'flip:r0:0', 'wrong', 'sign'),
        sweep('A flipped zero flag', 'flip:flags:Z', 'wrong', 'sign'),
      ],
      mostCycles: 3000,
      par: 1130,
    },
  },
  {
    grade: 'hard',
    needs: 'Masking',
    defence: {
      ...USUAL,
      ...codeIn('speck', 'add.c', 'shares.h', 'sealed.h'),
      name: 'masked-carry',
      title: 'The masked carry',
      question:
        'ChaCha20, SHA-256 and Speck add words, and a carry does not pass through an XOR mask. Add two words that come in shares, so that no register ever holds a value that depends on either, or on their sum.',
      calls: ['encrypt(key:16, input:16, random:64, out:16)'],
      attacks: leakageTests('additions', { key: zeros(16), input: zeros(16) }),
      guards: [CONSTANT_TIME],
      mostCycles: 4000,
      par: 900,
    },
  },
  {
    grade: 'hard',
    needs: 'Constant time, masking and faults',
    defence: {
      ...USUAL,
      ...codeIn('lock', 'lock.c', 'shares.h', 'sealed.h'),
      name: 'whole-lock',
      title: 'The whole lock',
      question:
        'This attacker has a stopwatch, a probe and a glitcher. Open the lock for the right code alone: in constant time, with no value that depends on the code or on how near a guess is, and whichever instruction is skipped.',
      calls: ['unlock(key:4, input:4, random:20, out:1)'],
      attacks: [
        CONSTANT_TIME,
        sweep('Every single skip', 'skip', 'output=01', 'check'),
        {
          title: 'Leakage test of the code',
          analysis: 'tvla',
          options: { vary: 'key' },
          window: 'check',
          traces: 8000,
          key: zeros(4),
          input: '01000000',
        },
      ],
      guards: [
        {
          title: 'Leakage test of a guess that you cannot foresee',
          analysis: 'tvla',
          options: { vary: 'key' },
          window: 'check',
          traces: 8000,
        },
      ],
      mostCycles: 800,
      par: 200,
    },
  },
];

/** As the `teaches` of a task whose answer is a key. */
export function describeForLecturer({ needs, grade }: DefenceChallenge): string {
  return `${needs}: a defence in C, ${grade}.`;
}
