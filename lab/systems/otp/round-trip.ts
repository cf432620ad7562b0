// Both parties' work on any circuit: garble it, evaluate it on the device, and check the labels that come back.
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { itemAt, sumOf } from '../../../common/arrays.ts';
import type { Cpu } from '../../../emulator/machine.ts';
import type { Circuit } from './circuits/circuit.ts';
import type { Optimizations } from './circuits/compiler.ts';
import { designOf, openOtp } from './design.ts';
import { evaluateOnDevice, loadEvaluator } from './evaluation.ts';
import { Garbling } from './garbling.ts';
import { bytesFor } from './parameters.ts';

/** Several values as one big-endian number, the first lowest. */
export function joinValues(values: bigint[], widths: number[]): Uint8Array {
  const joined = values.reduceRight(
    (sum, value, index) => (sum << BigInt(itemAt(widths, index))) | value,
    0n,
  );
  return numberToBytesBE(joined, Math.max(1, bytesFor(sumOf(widths))));
}

export function splitValues(bytes: Uint8Array, widths: number[]): bigint[] {
  let rest = bytesToNumberBE(bytes);
  return widths.map((width) => {
    const value = BigInt.asUintN(width, rest);
    rest >>= BigInt(width);
    return value;
  });
}

export async function runGarbled(
  circuit: Circuit,
  optimizations: Optimizations,
  values: bigint[],
  seed: Uint8Array,
  cpu: Cpu = 'm4',
): Promise<{ outputs: bigint[]; cycles: number }> {
  const { inputWidths } = circuit;
  const design = designOf(circuit, optimizations);
  const evaluator = await loadEvaluator(design, cpu);
  const garbling = new Garbling(
    await openOtp(),
    design,
    joinValues(values.slice(0, 1), inputWidths.slice(0, 1)),
    seed,
  );
  const { status, output, labels, cycles } = evaluateOnDevice(
    evaluator,
    garbling.issue(),
    joinValues(values.slice(1), inputWidths.slice(1)),
  );
  if (!garbling.accepts(output, labels))
    throw new Error(`The sender refused an honest evaluation: ${status}.`);
  return {
    outputs: splitValues(
      output,
      circuit.outputs.map(({ length }) => length),
    ),
    cycles,
  };
}
