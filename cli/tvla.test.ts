import { beforeAll, describe, expect, it } from 'vitest';
import { assemble } from '../emulator/testing/gcc.ts';
import { expectMistake, workspace } from './testing/command.ts';

const { json, leaklab, numpy, write } = workspace();

it('names the leaking instructions of a device, with their C lines', () => {
  const line = 'tvla aes/plain --traces 300 --window sub_bytes';
  const { instructions, leakingSamples, maxT } = json(line);
  expect(instructions.map(({ instruction }) => instruction.slice(0, 4)).sort()).toEqual([
    'ldrb',
    'ldrb',
    'strb',
  ]);
  expect(instructions.reduce((sum, { count }) => sum + count, 0)).toBe(leakingSamples);
  expect(Math.abs(instructions[0].value)).toBe(maxT);
  expect(leaklab(line).stdout).toMatch(/strb .* sub_bytes +wasm\/crypto\/aes\/steps\.c:\d+$/m);
  expect(json('tvla aes/masked --traces 200').instructions).toEqual([]);
});

it('names those of firmware that has no line table', () => {
  write('load.elf', assemble('nop; ldr r1, [r0]; bx lr'));
  const { stdout } = leaklab('tvla load.elf --call main(input:4) --input 00000000 --traces 200');
  expect(stdout).toMatch(/0x08000002 +ldr r1, \[r0\] +value +main$/m);
});

describe('with --sets 2', () => {
  // The groups alternate. Sample 0 leaks in both sets, 1 in the first only, and 2 with opposite signs.
  const setOf = `
groups = (np.arange(400) % 2).astype(np.uint8)
second = np.arange(400) // 2 % 2 == 1
traces = np.random.default_rng(1).normal(size=(400, 50))
traces[groups == 0, 0] += 2
traces[(groups == 0) & ~second, 1] += 4
traces[groups == 0, 2] += np.where(second, -2, 2)[groups == 0]
`;

  it('counts only what crosses in both, in one direction, and gives NumPy’s t', () => {
    numpy(`${setOf}np.savez('sets.npz', traces=traces, groups=groups)`);
    expect(json('tvla sets.npz').leakingSamples).toBe(2);
    expect(json('tvla sets.npz --sets 2 --out t.npy')).toMatchObject({
      leakingSamples: 1,
      position: 0,
      sets: [
        { traces: 200, crossings: 3 },
        { traces: 200, crossings: 2 },
      ],
      explanation: expect.stringMatching(/left out: 3\./),
    });
    const error = numpy(`${setOf}
def welch(chosen):
    a, b = (traces[chosen & (groups == group)] for group in (0, 1))
    return (a.mean(0) - b.mean(0)) / np.sqrt(a.var(0, ddof=1) / len(a) + b.var(0, ddof=1) / len(b))
show(abs(np.median([welch(second), welch(~second), np.zeros(50)], axis=0) - np.load('t.npy')).max())`);
    expect(error).toBeLessThan(1e-9);
  });

  it('says how small the four groups are, if they are too small', () => {
    expectMistake(leaklab('tvla aes/plain --sets 2 --traces 12'), /have \d, \d, \d and \d\./);
  });
});

it('is no pass if the firmware never reads its key, or what is varied', () => {
  write('idle.elf', assemble('ldr r0, [r0]; movs r0, #0; bx lr'));
  expectMistake(
    leaklab('tvla idle.elf --call main(key:4,input:4) --traces 50'),
    /varies the input, which the code never read/,
  );
  expectMistake(
    leaklab('tvla idle.elf --call main(random:4,key:4,input:4) --traces 50'),
    /never read the key/,
  );
  expectMistake(leaklab('tvla idle.elf --call main(public:4)'), /No secret is given/);
});

describe('with --order 2', () => {
  const device = 'aes/masked --window masked_round --traces 2000 --seed 4';

  it(
    'names the strongest pairs with their lines, and gives NumPy’s t from a device and its file',
    { tags: 'long' },
    () => {
      json(`capture ${device} --tvla --out masked.npz`);
      const result = json('tvla masked.npz --order 2 --out t.npy');
      const fromDevice = json(`tvla ${device} --order 2`);
      expect(fromDevice).toMatchObject(result);
      expect(fromDevice.pairs.strongest[0].places.map(({ file }) => file)).toEqual(
        Array(2).fill(expect.stringMatching(/^wasm\/crypto\/aes\//)),
      );
      // This is Welch's t without floors, which noisy groups of about one size do not reach.
      const [error, leaking, strongest] = numpy(`
f = np.load('masked.npz')
def products(group):
    x = f['traces'][f['groups'] == group].astype(float)
    x -= x.mean(0)
    mean = x.T @ x / len(x)
    return mean, ((x * x).T @ (x * x) / len(x) - mean * mean) / (len(x) - 1)
(a, a_error), (b, b_error) = products(0), products(1)
t = (a - b) / np.sqrt(a_error + b_error)
each = t[np.arange(len(t)), abs(t).argmax(1)]
pairs = abs(np.triu(t, 1))
show([abs(each - np.load('t.npy')).max(), int((pairs > ${result.threshold}).sum()), divmod(int(pairs.argmax()), len(t))])`);
      expect(error).toBeLessThan(1e-4);
      expect(result).toMatchObject({ leaks: true, pairs: { status: 'tested', leaking } });
      expect(result.pairs.strongest[0].samples).toEqual(strongest);
    },
  );

  it('prints both samples of a pair', { tags: 'long' }, () => {
    expect(leaklab(`tvla ${device} --order 2`).stdout).toMatch(
      /pairs tested +all [\d,]+\n[^]*The strongest pairs:\n\n.*\n +[\d.]+ +\d+ +0x.*:\d+\n +\d+ +0x.*:\d+\n/,
    );
  });

  it('says of a long window that its pairs are untested', { tags: 'long' }, () => {
    const line = 'tvla aes/chained --set blocks=100 --window 0:50001 --traces 30 --order 2';
    expect(json(line).pairs).toMatchObject({ status: 'needs-window', tested: 0 });
    expect(leaklab(line).stdout).toMatch(/pairs tested +none of 1,250,025,000[^]*are untested/);
  });
});

describe('with --vary key', () => {
  const line = 'tvla both.elf --input 00000000 --traces 200';
  const calls = '--call install(key:4,buf:state:4) --call main(input:4,buf:state:4)';
  const source = 'ldr r2, [r0]; ldr r3, [r1]; bx lr; function install; ldr r0, [r0]; str r0, [r1]; bx lr';
  beforeAll(() => write('both.elf', assemble(source)));

  it('installs each trace’s key anew, and holds the input still', { tags: 'long' }, () => {
    const leaking = (varied) =>
      json(`${line} ${calls} --key 00000000 --vary ${varied}`).instructions.map((each) => each.instruction);
    expect([leaking('input'), leaking('key')]).toEqual([['ldr r2, [r0]'], ['ldr r3, [r1]']]);
  });

  it('refuses firmware without a key, and a file', () => {
    expectMistake(leaklab(`${line} --call main(input:4,0) --vary key`), /needs a call with a key:N/);
    json('capture aes/plain --tvla --seed 1 --traces 20 --out made.npz');
    expectMistake(leaklab('tvla made.npz --vary key'), /--vary is for a device/);
  });
});

it('names the stages of X448 that leak, and finds none of it in the protected loop', { tags: 'long' }, () => {
  const line =
    'tvla x448/ladder --set randomizePoint=true --set blindBits=256 --window 0:230000 --traces 400';
  const { stages, leakingSamples } = json(`${line} --sets 2`);
  expect(stages.map(({ from }) => from)).toEqual([0, ...stages.slice(0, -1).map(({ to }) => to)]);
  expect(stages.reduce((sum, stage) => sum + stage.leakingSamples, 0)).toBe(leakingSamples);
  expect(stages.at(-1)).toMatchObject({ name: 'ladder_loop', to: 230_000, leaking: null });
  expect(stages.filter(({ leaking }) => leaking).map(({ name }) => name)).toEqual([
    'load_point',
    'is_on_twist',
    'blind_scalar',
    'randomize_point',
  ]);
});
