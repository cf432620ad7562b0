import { beforeAll, describe, expect, it } from 'vitest';
import { keptTables } from '../lab/running/kept/kept.ts';
import { expectMistake, workspace } from './testing/command.ts';

const { leaklab, json } = workspace();

describe('the tables of the ECC paper', () => {
  let measured;
  let exhibits;
  beforeAll(() => {
    const { version, papers } = json('tables ecc-protections');
    expect({ version, papers }).toMatchObject({
      version: 1,
      papers: [{ name: 'ecc-protections', cpus: ['m0'] }],
    });
    [measured] = papers;
    exhibits = Object.fromEntries(papers[0].exhibits.map((figure) => [figure.name, figure]));
  }, 300_000);

  const row = (name, label, group) =>
    exhibits[name].rows.find((each) => each.label === label && (!group || each.group === group));

  function cyclesOf({ device, switches, key }) {
    const settings = Object.entries(switches).flatMap(([name, value]) => ['--set', `${name}=${value}`]);
    return json(`run ${device}`, ...settings, ...(key ? ['--key', key] : [])).cycles;
  }

  it('are those that the app has kept', async () => {
    expect(measured, 'Run `npm run keep`').toEqual(await keptTables('ecc-protections'));
  });

  it('give the cycles that `run` does, with the twist test apart', () => {
    const uniform = row('p256-cycles', 'Uniform', 'Jacobian');
    expect(uniform.values.cycles).toBe(cyclesOf(uniform.run));
    const [checked, twist] = ['Verified at every step', 'The twist test alone'].map((label) =>
      row('x25519-cycles', label),
    );
    expect(checked.values.cycles + twist.values.cycles).toBe(cyclesOf(checked.run));
  });

  it('count the operations of the formulas', () => {
    const operationsOf = (...place) => row(...place).values.operations;
    expect(operationsOf('x25519-operations', 'Ladder step')).toMatchObject({ M: 5, S: 4, Ma: 1 });
    expect(operationsOf('x25519-operations', 'What ML_V adds to two steps')).toMatchObject({
      M: 8,
      S: 4,
      Ma: 1,
    });
    expect(operationsOf('p256-operations', 'Uniform DBL+V, or ADD', 'Projective')).toMatchObject({
      M: 14,
      S: 0,
      A: 15,
    });
    expect(operationsOf('p256-operations', 'Uniform DBL+V, or ADD', 'Jacobian')).toMatchObject({
      M: 12,
      S: 0,
      A: 15,
    });
  });

  it.each(['Projective', 'Jacobian'])('find uniform faster than always-add in %s coordinates', (group) => {
    const [uniform, alwaysAdd] = ['Uniform', 'Always-add'].map(
      (label) => row('p256-cycles', label, group).values,
    );
    expect(uniform.cycles).toBeLessThan(alwaysAdd.cycles);
    expect(uniform.againstAlwaysAdd).toBeCloseTo(
      (100 * (uniform.cycles - alwaysAdd.cycles)) / alwaysAdd.cycles,
    );
  });

  it('find the cost linear in the number of verifications', () => {
    const lines = Object.values(exhibits).flatMap(({ lines = [] }) => lines.filter(({ cited }) => !cited));
    expect(lines.map(({ points }) => points.at(-1).x)).toEqual([128, 255, 255]);
    for (const { points } of lines) {
      const first = points[0];
      const last = points.at(-1);
      expect(last.y).toBeGreaterThan(first.y + 20);
      for (const { x, y } of points)
        expect(Math.abs(y - first.y - ((last.y - first.y) * x) / last.x)).toBeLessThan(1);
    }
  });

  it('count the answer to an alarm in the code', () => {
    const labels = [
      'Plain ladder',
      'Iteration counter',
      'Verified at every step',
      'Every step, counter and answer',
    ];
    const [plain, counter, checked, all] = labels.map((label) => row('sizes', label, 'X25519').values.code);
    expect(all).toBeGreaterThan(checked + counter - plain);
  });

  it('have a number in every cell that is filled, and a note beside every figure of the paper’s', () => {
    for (const { columns, rows = [] } of Object.values(exhibits))
      for (const { label, values, note } of rows) {
        expect(JSON.stringify(values), label).not.toContain('null');
        expect(columns.map(({ key }) => key)).toEqual(expect.arrayContaining(Object.keys(values)));
        if (columns.some(({ key, cited }) => cited && key in values)) expect(note, label).toBeTruthy();
      }
  });
});

it(
  'prints the Curve448 paper’s tables for a person, with the compiler and the method',
  { tags: 'long' },
  () => {
    const { status, stdout } = leaklab('tables Curve448 --workers 1');
    const { cycles } = json('run x448/ladder');
    expect(status).toBe(0);
    expect(stdout).toMatch(
      new RegExp(`^Montgomery ladder +${cycles.toLocaleString('en')} +3,740,000 .* 788 +\\[1\\]$`, 'm'),
    );
    expect(stdout).toMatch(/^Both, 64 bits .* \+[12]\d\.\d% +\+22\.2% /m);
    expect(stdout).toMatch(/^ {2}Product +[\d,]+ +[\d,]+ +[2-9]\.\d\d×$/m);
    expect(stdout).toMatch(/clang\s\d+.*cycles\sare\smodelled/s);
    expect(stdout).not.toMatch(/NaN|undefined|X25519/);
  },
);

it('sets the KEM paper’s figures beside ours, with the ratio of its two schemes', { tags: 'long' }, () => {
  const rows = json('tables kem').papers[0].exhibits.flatMap((figure) => figure.rows);
  const valuesOf = (wanted) => rows.find(({ label }) => label === wanted).values;
  const [beg, plus] = ['kem/beg', 'kem/beg-plus'].map((device) => json(`run ${device}`).cycles);
  expect(valuesOf('BEG-KEM+')).toEqual({
    cycles: plus,
    paper: 140e6,
    ratio: plus / beg,
    paperRatio: 140 / 131,
  });
  expect(valuesOf('Pairing').cycles).toBeLessThan(valuesOf('Decapsulation with one key').cycles);
});

it('refuses an unknown paper, and a seed that is not whole', () => {
  expectMistake(leaklab('tables rsa'), /no paper "rsa". Choose from ecc-protections, curve448/);
  expectMistake(leaklab('tables --seed 1.5'), /seed/);
});
