import type { Diagnostic } from '../../compiler/diagnostics.ts';
import type { ObjectFile } from '../../compiler/generate.ts';
import type { Cpu } from '../../emulator/machine.ts';
import { Llvm } from './llvm.ts';

export const openLlvm = (): Llvm => new Llvm();

/** On any worker but Clang's. */
export async function generateObject(ir: Uint8Array, cpu: Cpu): Promise<ObjectFile | Diagnostic> {
  const { generate } = await import('../../compiler/generate.ts');
  return generate(new TextDecoder().decode(ir), cpu);
}
