// Tries a step's judge on answers that students might write.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Pool } from '../../lab/workers/pool.ts';
import { judgeCode } from '../defending.ts';

const SEED = Number(process.env.LEAKLAB_SEED ?? 1);

/** The step's starting code, with another body for this function. `before` goes above it. */
export function withBody(step, name, body, before = '', source = step.task.start) {
  const definition = new RegExp(`^(\\w[^;{}/]*\\b${name}\\([^;{]*\\{\\n)(?:.*\\n)*?\\}\\n`, 'm');
  expect(source).toMatch(definition);
  return source.replace(definition, (_, head) => `${before}\n${head}${body}\n}\n`);
}

/** The text of the lines of the student's file that the judge has marked. */
function markedLines({ findings }, path, source) {
  return findings.filter(({ file }) => file === path).map(({ line }) => source.split('\n')[line - 1]);
}

/**
 * `right` is code by its description. `wrong` is the same, each with a pattern for what the student is told, and
 * perhaps some text of a line that must be marked.
 */
export function describeAnswers(step, { right, wrong }) {
  describe(step.title, () => {
    let pool;
    beforeAll(() => (pool = new Pool(2)));
    afterAll(() => pool.close());

    async function judged(source) {
      const job = pool.startJob();
      try {
        return await judgeCode(job, step, source, { seed: SEED });
      } finally {
        job.end();
      }
    }

    it.each(Object.entries({ 'the solution': step.solution, ...right }))(
      'passes %s',
      async (_name, source) => {
        const { verdict, trial } = await judged(source);
        expect(verdict.passed, verdict.feedback).toBe(true);
        expect(trial.checks[0].original.status).toBe('broken');
        expect(trial.diagnostics).toEqual([]);
      },
    );

    it.each(Object.entries(wrong))('explains %s', async (_name, [source, words, line]) => {
      const { verdict, trial } = await judged(source);
      expect(verdict).toEqual({ passed: false, feedback: expect.stringMatching(words) });
      // Code that is broken is shown its own line, or the attack's run on its own traces.
      const shown = [...trial.findings, ...(trial.checks.at(-1)?.edited.side.frames ?? [])];
      if (trial.verdict.reason === 'broken') expect(shown.length).toBeGreaterThan(0);
      if (line) expect(markedLines(trial, step.task.path, source).join('\n')).toContain(line);
    });
  });
}
