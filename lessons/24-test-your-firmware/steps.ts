import { formatCount } from '../../common/format.ts';
import { CPUS } from '../../emulator/machine.ts';
import { TERMS } from '../../emulator/tracing/models.ts';
import type { Setup } from '../../lab/core/setup.ts';
import type { Finding } from '../../lab/evaluation/constant-time/findings.ts';
import { WHAT_DIFFERS } from '../../lab/evaluation/constant-time/wording.ts';
import { describeTerms } from '../../lab/scope/blame.ts';
import { device, lastFrame, no, struckCall, yes } from '../judging.ts';
import { type Lesson, type Results, step, type Verdict } from '../lesson.ts';
import { undoneCheck, undoneMask } from './writing.ts';

const licence = (version: string): Setup['devices'] => [device('example/licence', { version })];
const TIMED = { analysis: 'constant-time', cpu: 'm0' } as const;
const A_LINE = { kind: 'number', unit: 'is the line’s number', least: 1, most: 999 } as const;

const findingsIn = ({ side }: Results): Finding[] => lastFrame(side, 'constancy').findings;

const lineOf = (kind: Finding['kind']) => (results: Results) =>
  findingsIn(results).find((each) => each.kind === kind)?.line ?? 0;

function judgeLine(kind: Finding['kind']): (line: number, results: Results) => Verdict {
  return (line, results) => {
    const there = findingsIn(results).filter((each) => each.line === line);
    const found = there.find((each) => each.kind === kind);
    const { least, most } = lastFrame(results.side, 'constancy').cycles;
    const time =
      least === most
        ? `Every call takes ${least} modelled cycles`
        : `Calls took from ${least} to ${most} modelled cycles`;
    if (found)
      return yes(
        `There, \`${found.instruction}\` depends on the ${found.dependsOn.join(' and the ')}. ${time}.`,
      );
    if (there[0])
      return no(
        `Line ${line} is in the table, but for its ${WHAT_DIFFERS[there[0].kind]}. The first column says what depends on the secret.`,
      );
    return no(
      `Nothing on line ${line} depends on a secret. In the table, the line’s number follows the name of its file.`,
    );
  };
}

function describeFindings(results: Results): string {
  const [first] = findingsIn(results);
  return first
    ? `The ${WHAT_DIFFERS[first.kind]} of \`${first.instruction}\` depends on the key.`
    : lastFrame(results.side, 'constancy').explanation;
}

const firstTry =
  (isBreach: boolean) =>
  ({ side }: Results) =>
    lastFrame(side, 'faults').tries.find((each) => each.isBreach === isBreach)?.faults ?? [];

export const lesson: Lesson = {
  title: 'Test your own firmware',
  summary:
    'Test a licence check for leaks of time, leaks of power, and faults. Then do the same for your own code.',
  part: 'The real world',
  minutes: 35,
  sources: ['kocher-1996', 'weiser-2018', 'goodwill-2011', 'bar-el-2006'],
  steps: [
    step({
      id: 'branch',
      title: 'Find the branch',
      task: { ...A_LINE, prompt: 'Press Run. On which line does the code branch on a secret?' },
      bench: () => ({ ...TIMED, devices: licence('draft') }),
      judge: judgeLine('branch'),
      hints: ['Find the row that starts with “branch”.', 'Its line is the number after `draft.c:`.'],
      solution: lineOf('branch'),
      mistake: lineOf('address'),
    }),
    step({
      id: 'table',
      title: 'Without the early exit',
      prediction: {
        question: 'Every call now takes the same number of cycles. Will the check pass?',
        options: [
          'Yes: the time no longer depends on the secret',
          'No: equal time on this chip is not enough',
        ],
        right: 1,
      },
      task: { ...A_LINE, prompt: 'Press Run. Which line does the check report?' },
      bench: () => ({ ...TIMED, devices: licence('no-exit') }),
      judge: judgeLine('address'),
      hints: ['Look for an array whose index comes from the secret.'],
      solution: lineOf('address'),
      mistake: 1,
    }),
    step({
      id: 'compiler',
      title: 'The compiler has a say',
      task: {
        kind: 'choice',
        prompt: 'Find a core on which this C is not constant-time.',
        options: Object.fromEntries(CPUS.toReversed().map((cpu) => [cpu, `Cortex-${cpu.toUpperCase()}`])),
      },
      bench: (chosen) => ({
        ...TIMED,
        devices: licence('ternary'),
        cpu: CPUS.find((cpu) => cpu === chosen) ?? 'm4',
      }),
      judge: (_cpu, results) =>
        findingsIn(results).length > 0
          ? yes(describeFindings(results))
          : no(
              `${describeFindings(results)} This core can make an instruction conditional, so the compiler needed no branch.`,
            ),
      hints: ['The smallest core cannot make an instruction conditional, so it must choose with a branch.'],
      solution: 'm0',
      mistake: 'm4',
    }),
    undoneMask,
    step({
      id: 'power',
      title: 'Test the power',
      prediction: {
        question: 'Will the constant-time code pass this test?',
        options: [
          'Yes: it runs the same instructions for any secret',
          'No: it handles different values for different secrets',
        ],
        right: 1,
      },
      task: {
        kind: 'choice',
        prompt: 'Press Run, and wait for the end. In which way does the worst instruction leak?',
        options: {
          time: 'the time that it takes',
          ...Object.fromEntries(Object.entries(TERMS).map(([term, { title }]) => [term, `the ${title}`])),
        },
      },
      bench: () => ({
        devices: licence('arithmetic'),
        analysis: 'tvla',
        options: { vary: 'key' },
        model: 'bench',
        jitter: 0,
        traces: 500,
      }),
      judge(term, { side }) {
        const worst = lastFrame(side, 'tvla').culprits.find(({ terms }) => terms?.length);
        if (worst?.terms?.some((each) => each === term))
          return yes(
            `\`${worst.instruction}\` reaches a |t| of ${Math.abs(worst.value).toFixed(0)}, through: ${describeTerms(worst)}.`,
          );
        return no(
          term === 'time'
            ? 'You have just shown that its time never changes. Read the last column of the table.'
            : 'That is not listed for the worst instruction with a leak of its own. Read the last column of the table.',
        );
      },
      hints: ['The table’s last column is filled in once the run has ended.'],
      solution: ({ side }) => lastFrame(side, 'tvla').culprits.flatMap(({ terms = [] }) => terms)[0] ?? '',
      mistake: 'time',
    }),
    step({
      id: 'goal',
      title: 'State what must not happen',
      task: {
        kind: 'faults',
        effects: ['skip'],
        most: 1,
        prompt: 'Press Run. Pick one skip that makes the device accept the wrong code.',
      },
      bench: () => ({ devices: licence('arithmetic'), analysis: 'sweep', noise: 0 }),
      async judge(faults, results) {
        const { output, places } = await struckCall(results, faults);
        const skipped = `That skips \`${places[0]?.instruction ?? 'nothing'}\``;
        if (output?.[0] !== 1)
          return no(
            `${skipped}, and the ${output ? 'code is still refused' : 'device crashes'}. Go through those that got a wrong code accepted.`,
          );
        const { tries, total } = lastFrame(results.side, 'faults');
        return yes(
          `${skipped}, and the code is accepted. Of the ${formatCount(total)} skips, ${tries.filter(({ isBreach }) => isBreach).length} do that.`,
        );
      },
      hints: [
        'Under “Go through”, choose those that got a wrong code accepted.',
        'Press “Next try”, and then “Use this fault”.',
      ],
      solution: firstTry(true),
      mistake: firstTry(false),
    }),
    undoneCheck,
  ],
};
