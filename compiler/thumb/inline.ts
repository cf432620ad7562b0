// Assembles the text of an `asm` statement: arithmetic on registers, local branches and hints. Each instruction
// is just the one that was written.
import { REGISTER_NUMBERS } from '../../emulator/machine.ts';
import { unsupported, type Unsupported } from '../ir/unsupported.ts';
import { CONDITIONS, isShift } from '../steps/steps.ts';
import { encode, isMnemonic, isTest, type Operand, SP } from './encodings.ts';
import type { Label } from './items.ts';
import type { Writer } from './writer.ts';

const HINTS = new Map(Object.entries({ nop: 0xbf00, yield: 0xbf10, wfe: 0xbf20, wfi: 0xbf30, sev: 0xbf40 }));
const OTHER_NAMES: Partial<Record<string, string>> = { cs: 'hs', cc: 'lo' };

const cannotAssemble = (statement: string): Unsupported =>
  unsupported(
    `"${statement}" in assembly`,
    'it assembles only this core’s arithmetic on registers, local branches and nop',
  );

function operandOf(text = '', shiftText?: string): Operand | undefined {
  const register = REGISTER_NUMBERS.get(text);
  const [, op = '', amount] = /^(\w+) *#(\d+)$/.exec(shiftText ?? '') ?? [];
  if (register !== undefined && register !== SP && register < 15) {
    if (shiftText === undefined) return { register };
    return isShift(op) ? { register, shift: { op, amount: Number(amount) } } : undefined;
  }
  const [, sign, digits] = /^#?(-?)(0|[1-9]\d*|0x[\da-f]+)$/.exec(text) ?? [];
  const size = Number(digits);
  return size < 2 ** 32 && shiftText === undefined ? { immediate: sign ? -size : size } : undefined;
}

function arithmetic(mnemonic: string, texts: string[], hasThumb2: boolean): number[] | undefined {
  const name = isMnemonic(mnemonic) ? mnemonic : mnemonic.replace(/s$/, '');
  const shiftText = texts.at(-1)?.includes(' ') || /^\w+#/.test(texts.at(-1) ?? '') ? texts.pop() : undefined;
  const second = operandOf(texts.pop(), shiftText);
  const registers = texts
    .map((text) => operandOf(text))
    .map((each) => (each && 'register' in each ? each.register : NaN));
  const [out, first = out] = registers;
  if (!isMnemonic(name) || !second || out === undefined || first === undefined || registers.includes(NaN))
    return undefined;
  if (registers.length > (isTest(name) || name === 'mov' || name === 'mvn' ? 1 : 2)) return undefined;
  const setsFlags = name !== mnemonic;
  // The short multiplication names its result last as well.
  if (name === 'mul' && 'register' in second && second.register === out && !second.shift)
    return encode({ name, out, first: out, second: { register: first }, setsFlags }, hasThumb2);
  return encode({ name, out, first, second, setsFlags }, hasThumb2);
}

/** The operands must have been filled in. */
export function assembleInline(writer: Writer, text: string): void {
  const statements = text
    .replace(/\/\*.*?\*\//gs, ' ')
    .replace(/(@|\/\/).*/g, '')
    .split(/[\n;]|(?<=:)/)
    .map((statement) => statement.trim())
    .filter((statement) => !/^(\.syntax unified|\.thumb|)$/.test(statement));
  const labels: Label[] = statements.map(() => ({}));

  for (const [index, statement] of statements.entries()) {
    const [, mnemonic = '', rest = ''] = /^(\w*)\s*(.*)$/s.exec(statement.toLowerCase()) ?? [];
    const hint = rest === '' ? HINTS.get(mnemonic) : undefined;
    const condition = CONDITIONS.find(
      (each) => each === (OTHER_NAMES[mnemonic.slice(1)] ?? mnemonic.slice(1)),
    );
    const isBranch = mnemonic === 'b' || (mnemonic.startsWith('b') && condition !== undefined);
    if (/^"\$t\..*":$/.test(statement)) writer.add({ kind: 'mark', name: statement.slice(1, -2) });
    else if (/^\d+:$/.test(statement)) writer.label(labels[index] ?? {});
    else if (hint) writer.code([hint]);
    else if (isBranch && /^\d+[bf]$/.test(rest)) {
      const name = `${rest.slice(0, -1)}:`;
      const label =
        labels[rest.endsWith('b') ? statements.lastIndexOf(name, index) : statements.indexOf(name, index)];
      if (!label) throw cannotAssemble(statement);
      writer.branch(label, condition);
    } else {
      const halfwords = arithmetic(mnemonic, rest.split(/\s*,\s*/), writer.hasThumb2);
      if (!halfwords) throw cannotAssemble(statement);
      writer.code(halfwords);
    }
  }
}
