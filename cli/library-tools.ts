// What stands behind the library's statistics and its `plot`.
import { readFileSync } from 'node:fs';
import { packageRoot } from '../lab/platform/node.ts';
import type { Plot } from '../lab/running/scripting/api.ts';
import { type Chart, chartOf } from '../lab/running/scripting/charts.ts';
import type { Supplies } from '../lab/running/scripting/tools.ts';
import { sboxesOf } from '../lab/systems/aes/predictions.ts';
import { Aes } from '../wasm/crypto/aes/aes.ts';

const LEVELS = '▁▂▃▄▅▆▇█';
const COLUMNS = 72;

/** The tools give their results at once, so they cannot wait for a module. */
const moduleNamed = (name: string): WebAssembly.Module =>
  new WebAssembly.Module(readFileSync(new URL(`build/${name}.wasm`, packageRoot)));

let kernels: WebAssembly.Module | undefined;
let sboxes: ReturnType<Supplies['sboxes']> | undefined;

export const SUPPLIES: Supplies = {
  kernels: () => (kernels ??= moduleNamed('analysis')),
  sboxes: () => (sboxes ??= sboxesOf(new Aes(moduleNamed('aes/core')))),
};

/** Each column shows the value that is furthest from the mean, so that no peak is lost. */
function drawSeries({ name, count, values }: Chart['series'][number]): string {
  if (count === 0) return `${name}: no values`;
  const least = values.reduce((a, b) => Math.min(a, b));
  const greatest = values.reduce((a, b) => Math.max(a, b));
  const middle = values.reduce((a, b) => a + b) / values.length;
  const width = Math.min(COLUMNS, values.length);
  const columns = Array.from({ length: width }, (_, column) => {
    const part = values.subarray((column * values.length) / width, ((column + 1) * values.length) / width);
    const value = part.reduce((a, b) => (Math.abs(b - middle) > Math.abs(a - middle) ? b : a));
    return LEVELS.charAt(Math.round(((LEVELS.length - 1) * (value - least)) / (greatest - least || 1)));
  });
  return `${columns.join('')}  ${name}, ${least.toPrecision(3)} to ${greatest.toPrecision(3)}`;
}

export const plotAsText: Plot = (values, options) => {
  const { title, x, series } = chartOf(values, options);
  const last = Math.max(...series.map(({ count }) => count)) - 1;
  console.log([`${title} (${x} 0 to ${last})`, ...series.map(drawSeries)].join('\n'));
};
