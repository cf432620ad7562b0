import { describe, expect, it } from 'vitest';
import { SUPPLIES } from '../../../cli/library-tools.ts';
import { workspace } from '../../../cli/testing/command.ts';
import { lineOf } from './printing.ts';
import { toolsFrom } from './tools.ts';

const { numpy, write } = workspace();
const { bit, correlate, cpa, difference, distance, hex, invSbox, mean, peak, sbox, smooth, tTest, weight } =
  toolsFrom(SUPPLIES);

let state = 1;
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;

// Wider than one of CPA's stretches, with more than 16 known bytes, and with one trace that is short.
const traces = Array.from({ length: 30 }, (_, index) => ({
  samples: Float32Array.from({ length: index === 3 ? 1000 : 1100 }, () => 100 + random()),
  input: Uint8Array.from({ length: 17 }, () => 256 * random()),
}));
const predictions = traces.map(random);

function expectClose(values, expected) {
  expect(values.length).toBe(expected.length);
  expect(Math.max(...Array.from(values, (value, at) => Math.abs(value - expected[at])))).toBeLessThan(1e-5);
}

it('gives the statistics that NumPy does', () => {
  const rows = traces.map(({ samples }) => [...samples, ...Array(1100 - samples.length).fill(0)]);
  write('given.json', JSON.stringify({ rows, predictions, known: traces.map(({ input }) => input[16]) }));
  const expected = numpy(`
import json
given = json.load(open('given.json'))
x = np.array(given['rows']); a, b = x[:12], x[12:]
r = lambda p: np.corrcoef(p, x.T)[0, 1:]
centred = (x - x.mean(0)) / x.std(0)
guessed = np.array([(np.array(given['known']) * (g + 1)) % 257 for g in range(256)], float)
curves = np.abs((guessed - guessed.mean(1, keepdims=True)) / guessed.std(1, keepdims=True) @ centred / len(x))
show({
  'mean': x.mean(0).tolist(),
  'difference': (a.mean(0) - b.mean(0)).tolist(),
  't': ((a.mean(0) - b.mean(0)) / np.sqrt(a.var(0, ddof=1) / len(a) + b.var(0, ddof=1) / len(b))).tolist(),
  'r': r(given['predictions']).tolist(),
  'smooth': np.convolve(x[0], np.ones(5) / 5, 'valid').tolist(),
  'scores': curves.max(1).tolist(),
  'best': [int(each) for each in np.unravel_index(curves.argmax(), curves.shape)],
})`);
  const piles = [traces.slice(0, 12), traces.slice(12)];
  expectClose(mean(traces), expected.mean);
  expectClose([mean(rows.map((row) => row[7]))], [expected.mean[7]]);
  expectClose(difference(...piles), expected.difference);
  expectClose(tTest(...piles), expected.t);
  expectClose(correlate(traces, predictions), expected.r);
  expectClose(correlate(rows, predictions), expected.r);
  expectClose(
    [
      correlate(
        rows.map((row) => row[7]),
        predictions,
      ),
    ],
    [expected.r[7]],
  );
  expectClose(smooth(traces[0], 5).slice(2, -2), expected.smooth);
  const { scores, guess, position } = cpa(traces, (known, guess) => (known * (guess + 1)) % 257)[16];
  expectClose(scores, expected.scores);
  expect([guess, position]).toEqual(expected.best);
});

it('works on bytes, words and BigInts', () => {
  expect([sbox(0x53), invSbox(0xed), weight(-1), weight(2n ** 100n - 1n), distance(5, 6n)]).toEqual([
    0xed, 0x53, 32, 100, 2,
  ]);
  expect([bit(2 ** 31, 31), bit(1n << 200n, 200), hex([1, 255]), hex(7)]).toEqual([1, 1, '01ff', '07']);
  expect(peak([1, -3, 3])).toEqual({ position: 1, height: 3 });
  expect([...smooth([3, 6, 9], 3)]).toEqual([4.5, 6, 7.5]);
  expect(correlate([1, 1, 1], [1, 2, 3])).toBe(0);
});

describe('a mistake', () => {
  it.each([
    [() => sbox(256), 'sbox needs a whole number from 0 to 255, but was given 256'],
    [() => weight(7 / 2), 'but was given 3.5'],
    [() => mean([]), 'at least one number or trace'],
    [() => difference(traces, []), 'at least one trace in a list, but was given none'],
    [() => tTest(traces, traces.slice(0, 1)), 'at least 2 traces'],
    [() => correlate(traces, [1, 2]), 'one prediction for each of the 30'],
    [() => mean([[1, undefined]]), 'item 1 is undefined'],
    [() => mean([Float32Array.of(1, NaN)]), 'sample 1 of a trace is NaN'],
    [() => tTest([Float32Array.of(NaN), [1]], [[1], [2]]), 'sample 0 of a trace is NaN'],
    [() => cpa(traces, () => undefined), 'the prediction for cpa gave undefined'],
    [() => cpa(traces, () => 1, 'output'), 'needs the output of each trace'],
  ])('is named (case %#)', (call, message) => {
    expect(call).toThrow(message);
  });
});

it('prints any value in one short line', () => {
  const loop = { name: 'a' };
  loop.next = loop;
  expect(lineOf(['x', 1 / 3, 5n, [1, 'b'], null])).toBe("x 0.333333 5n [1, 'b'] null");
  expect(lineOf([new Uint8Array(1e6)])).toMatch(/^\[0, .*, … 999968 more\]$/);
  expect(lineOf([loop])).toContain('next: …');
});
