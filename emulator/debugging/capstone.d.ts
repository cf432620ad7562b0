// The part of Capstone that disassembler.ts uses. The package has no types of its own.
declare module '@alexaltea/capstone-js' {
  interface Decoded {
    address: bigint;
    mnemonic: string;
    op_str: string;
  }

  interface Decoder {
    option(option: number, value: number): void;
    disasm_iter(bytes: number[], address: number, take: (decoded: Decoded) => boolean): number;
  }

  type Constant = 'ARCH_ARM' | 'MODE_THUMB' | 'MODE_MCLASS' | 'OPT_SYNTAX' | 'OPT_SYNTAX_NOREGNAME';

  export default function load(options: {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<Record<Constant, number> & { Capstone: new (architecture: number, mode: number) => Decoder }>;
}
