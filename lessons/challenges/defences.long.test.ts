import { afterAll, describe, expect, test } from 'vitest';
import { secretSeed } from '../../lab/core/seed.ts';
import { Pool } from '../../lab/workers/pool.ts';
import { DEFENCES } from './defences.ts';
import { answerOf, judged } from './testing/answers.ts';

const seed = Number(process.env.LEAKLAB_SEED ?? secretSeed());
const pool = new Pool(2);
const job = pool.startJob();
afterAll(() => pool.close());

/** `words` are an output that the judge has shown, as words of C. */
const inTurn = (words) =>
  `static const uint32_t words[] = {${words}}; static int turn; uint32_t word = words[turn++];`;

/** For each challenge: its function's head, a body that gives an output that was shown, and what stops the near miss. */
const WRONG = {
  'key-in-hex': [
    'void to_hex(const uint8_t key[16], char text[32])',
    (words) => `for (int i = 0; i < 8; i++) { ${inTurn(words)} ((uint32_t *)text)[i] = word; }`,
    'Constant-time check',
  ],
  'slow-division': [
    'uint32_t to_message(const uint16_t coefficients[COUNT])',
    (words) => `return ${words};`,
    'Constant-time check',
  ],
  'masked-and': [
    'void simon_round(const Shared *x, Shared *y, const Shared *key, uint32_t fresh)',
    (words) => `${inTurn(words)} *y = (Shared){word ^ fresh, fresh};`,
    'Leakage test',
  ],
  'one-bad-signature': ['void sign(void)', (words) => `signature = ${words};`, 'Every single skip'],
  'masked-carry': [
    'void masked_add(Shared *x, const Shared *y, const uint32_t fresh[2])',
    (words) => `${inTurn(words)} *x = (Shared){word ^ fresh[0], fresh[0]};`,
    'Leakage test',
  ],
  'whole-lock': [
    'void check(void)',
    (_, { input }) => `if (typed == ${wordsOf(input)}) verdict = OPEN;`,
    'Every single skip',
  ],
};

const wordsOf = (hex) => hex.match(/.{1,8}/g).map((word) => `0x${word.match(/../g).reverse().join('')}u`);

describe.each(DEFENCES.map(({ defence }) => defence))(
  '$name',
  ({ name, file, starter, par, mostCycles, attacks }) => {
    const replay = `Replay with LEAKLAB_SEED=${seed}.`;
    const [head, hardCoded, stopper] = WRONG[name];
    const withBody = (body) => `${starter.split('\n')[0]}\n${head} { ${body} }\n`;

    test('two different answers hold: one reaches par, and the other has room in the budget', async () => {
      const cycles = [];
      for (const kind of ['par', 'right']) {
        const { verdict, price, checks } = await judged(job, name, answerOf(name, kind), seed);
        expect(verdict.passes, `${kind}: ${verdict.message} ${replay}`).toBe(true);
        const broken = checks.filter(({ original }) => original?.status === 'broken');
        expect(broken.map(({ title }) => title)).toEqual(attacks.map(({ title }) => title));
        cycles.push(price.cycles);
      }
      console.log(
        `${name}: ${cycles.join(' and ')} modelled cycles, for a par of ${par} and a budget of ${mostCycles}`,
      );
      const [best, other] = cycles;
      expect(best).toBeLessThanOrEqual(par);
      expect(best, 'par is too easy').toBeGreaterThan(0.75 * par);
      expect(other).toBeLessThan(0.9 * mostCycles);
    });

    test('the starter, and a near miss, are each shown their own line', async () => {
      for (const source of [starter, answerOf(name, 'wrong')]) {
        const { verdict, checks, findings } = await judged(job, name, source, seed);
        expect(verdict.reason, `${verdict.message} ${replay}`).toBe('broken');
        expect(
          findings.map((finding) => finding.file),
          replay,
        ).toContain(file);
        if (source !== starter) expect(checks.at(-1).title, replay).toContain(stopper);
      }
    });

    test('code that does nothing is shown a call, and code that hard-codes that call is shown another', async () => {
      const idle = await judged(job, name, withBody(head.startsWith('void') ? '' : 'return 0;'), seed);
      expect(idle.verdict, replay).toMatchObject({
        reason: 'results',
        message: expect.stringContaining('wrong answer'),
      });
      const { failure, calls } = idle.results;
      const source = withBody(hardCoded(wordsOf(failure.expected), failure));
      // With the seed known, the hard-coded call is right, so the refusal is for what it is meant to be.
      const again = await judged(job, name, source, seed);
      expect([again.verdict.reason, again.results.calls > calls], replay).toEqual(['results', true]);
      expect((await judged(job, name, source)).verdict.reason).toBe('results');
    });
  },
);
