// Reads types, operands and instructions from one line of IR.
import { itemAt } from '../../common/arrays.ts';
import type { Attributes, InlineAssembly, Instruction, Operand, Term } from './syntax.ts';
import { bytesOfLiteral, nameOf, textOfLiteral, Tokens } from './tokens.ts';
import { partOf, TRUTH, type Type, VOID, WORD } from './types.ts';
import { unsupported, type Unsupported } from './unsupported.ts';

const BINARY = 'add sub mul udiv sdiv urem srem shl lshr ashr and or xor'.split(' ');
const CASTS = 'trunc zext sext ptrtoint ptrtoaddr inttoptr bitcast'.split(' ');
const EXPRESSIONS = new Set([...BINARY, ...CASTS, 'getelementptr']);
const ZEROS = new Set(['zeroinitializer', 'null', 'undef', 'poison', 'false']);
const OTHER_TERMS = new Set(['true', 'blockaddress', 'splat']);
const FLOAT_BITS = new Map(Object.entries({ half: 16, bfloat: 16, float: 32, double: 64 }));

const startsType = (token: string): boolean =>
  /^(i\d+$|ptr$|void$|[[{<%])/.test(token) || FLOAT_BITS.has(token);

const startsTerm = (token: string): boolean =>
  /^([-\d%@[{<,)]|c")/.test(token) || ZEROS.has(token) || EXPRESSIONS.has(token) || OTHER_TERMS.has(token);

export const noFloats = (): Unsupported => unsupported('floating point', 'use integers');

function refusalOf(opcode: string): Unsupported {
  if (/^(fence|cmpxchg|atomic)/.test(opcode)) return unsupported('atomic operations');
  if (/^f|tofp$/.test(opcode)) return noFloats();
  if (/element$|vector$|^splat$/.test(opcode)) return unsupported('vector types');
  if (/^(blockaddress|indirectbr|callbr)$/.test(opcode)) return unsupported('labels as values, or asm goto');
  return unsupported(opcode === 'va_arg' ? 'variable arguments' : `the operation "${opcode}"`);
}

export class Line extends Tokens {
  constructor(
    text: string,
    private readonly namedType: (name: string) => Type,
  ) {
    super(text);
  }

  type(): Type {
    const token = this.next();
    const floatBits = FLOAT_BITS.get(token);
    if (floatBits) return { kind: 'float', bits: floatBits };
    if (/^i\d+$/.test(token)) return { kind: 'integer', bits: Number(token.slice(1)) };
    if (token.startsWith('%')) return this.namedType(token);
    switch (token) {
      case 'ptr':
        return WORD;
      case 'void':
      case 'opaque':
        return VOID;
      case '[': {
        const count = Number(this.next());
        this.expect('x');
        const element = this.type();
        this.expect(']');
        return { kind: 'array', count, element };
      }
      case '{':
        return { kind: 'structure', members: this.list('}', () => this.type()), isPacked: false };
      case '<': {
        if (!this.accept('{')) throw unsupported('vector types');
        const members = this.list('}', () => this.type());
        this.expect('>');
        return { kind: 'structure', members, isPacked: true };
      }
    }
    throw this.surprise('a type');
  }

  /** The words before a type, or between a type and its value. */
  attributes(endsThem: (token: string) => boolean = startsType): Attributes {
    const attributes: Attributes = { words: [] };
    while (this.peek() !== '' && this.peek() !== '(' && !endsThem(this.peek())) {
      const word = this.next();
      if (word === 'atomic') throw refusalOf(word);
      if (word === 'align') attributes.alignment = Number(this.next());
      else attributes.words.push(word);
      // The bracket after a constant expression's flags is that of its operands.
      if (/^(inbounds|nusw|nuw|nsw)$/.test(word) || !this.accept('(')) continue;
      if (word === 'byval') attributes.byValue = this.type();
      this.skipBrackets();
    }
    return attributes;
  }

  term(type: Type): Term {
    const token = this.next();
    if (token.startsWith('%')) return { kind: 'local', name: nameOf(token) };
    if (token.startsWith('@')) return { kind: 'global', name: nameOf(token) };
    if (ZEROS.has(token)) return { kind: 'zeros' };
    if (type.kind === 'float') throw noFloats();
    if (token === 'true') return { kind: 'integer', value: 1n };
    if (/^-?\d+$/.test(token)) return { kind: 'integer', value: BigInt(token) };
    if (token.startsWith('c"')) return { kind: 'bytes', bytes: bytesOfLiteral(token) };
    if (EXPRESSIONS.has(token)) return { kind: 'expression', instruction: this.expression(token, type) };
    if (!['[', '{', '<'].includes(token)) throw refusalOf(token);
    if (token === '<') this.expect('{');
    const items = this.list(token === '[' ? ']' : '}', () => this.operand());
    if (token === '<') this.expect('>');
    return { kind: 'aggregate', items };
  }

  operand(): Operand {
    const type = this.type();
    const attributes = this.attributes(startsTerm);
    return { type, attributes, term: this.term(type) };
  }

  /** A constant that the linker completes, such as an address within an array. */
  private expression(opcode: string, type: Type): Instruction {
    const attributes = this.attributes();
    this.expect('(');
    const element = opcode === 'getelementptr' ? this.type() : undefined;
    if (element) this.expect(',');
    const operands = this.operands();
    this.skipBrackets();
    return { opcode, type, operands, attributes, element };
  }

  /** One or more, with commas between them. */
  private operands(): Operand[] {
    const first = this.operand();
    return [first, ...this.furtherOperands()];
  }

  private furtherOperands(): Operand[] {
    const operands = [];
    while (this.peek() === ',' && startsType(this.peek(1))) {
      this.next();
      operands.push(this.operand());
    }
    return operands;
  }

  private label(): string {
    this.accept(',');
    this.expect('label');
    return nameOf(this.next());
  }

  private callee(): Term | InlineAssembly {
    if (!this.accept('asm')) return this.term(WORD);
    this.attributes((token) => token.startsWith('"'));
    const text = textOfLiteral(this.next());
    this.expect(',');
    return { kind: 'assembly', text, constraints: textOfLiteral(this.next()).match(/[^,]+/g) ?? [] };
  }

  private call(): Partial<Instruction> {
    const type = this.type();
    // The types of a variadic function's parameters.
    if (this.accept('(')) this.skipBrackets();
    const callee = this.callee();
    this.expect('(');
    return { type, callee, operands: this.list(')', () => this.operand()) };
  }

  private phi(): Partial<Instruction> {
    const type = this.type();
    const operands = [];
    const labels = [];
    while (this.accept('[')) {
      operands.push({ type, term: this.term(type) });
      this.expect(',');
      labels.push(nameOf(this.next()));
      this.expect(']');
      this.accept(',');
    }
    return { type, operands, labels };
  }

  /** The first operand is the value, and the first label the default. The rest are the cases. */
  private cases(): Partial<Instruction> {
    const operands = [this.operand()];
    const labels = [this.label()];
    this.expect('[');
    while (!this.accept(']')) {
      operands.push(this.operand());
      labels.push(this.label());
    }
    return { operands, labels };
  }

  private memberAccess(opcode: string): Partial<Instruction> {
    const operands = this.operands();
    const indices = [];
    while (this.accept(',') && /^\d/.test(this.peek())) indices.push(Number(this.next()));
    const whole = itemAt(operands, 0).type;
    const member = indices.reduce((type, index) => partOf(type, index).type, whole);
    return { operands, indices, type: opcode === 'extractvalue' ? member : whole };
  }

  private body(opcode: string): Partial<Instruction> {
    if (BINARY.includes(opcode) || opcode === 'icmp') {
      const left = this.operand();
      this.expect(',');
      const right = { type: left.type, term: this.term(left.type) };
      return { type: opcode === 'icmp' ? TRUTH : left.type, operands: [left, right] };
    }
    if (CASTS.includes(opcode)) {
      const operands = this.operands();
      this.expect('to');
      return { operands, type: this.type() };
    }
    switch (opcode) {
      case 'select':
      case 'freeze': {
        const operands = this.operands();
        return { operands, type: itemAt(operands, operands.length - 1).type };
      }
      case 'alloca':
      case 'getelementptr':
        return { type: WORD, element: this.type(), operands: this.furtherOperands() };
      case 'load':
        return { type: this.type(), operands: this.furtherOperands() };
      case 'store':
        return { operands: this.operands() };
      case 'extractvalue':
      case 'insertvalue':
        return this.memberAccess(opcode);
      case 'call':
        return this.call();
      case 'phi':
        return this.phi();
      case 'ret':
        return { operands: this.accept('void') ? [] : this.operands() };
      case 'br':
        if (this.peek() === 'label') return { labels: [this.label()] };
        return { operands: this.operands(), labels: [this.label(), this.label()] };
      case 'switch':
        return this.cases();
      case 'unreachable':
        return {};
    }
    throw refusalOf(opcode);
  }

  instruction(): Instruction {
    const name = this.peek(1) === '=' ? nameOf(this.next()) : undefined;
    this.accept('=');
    if (this.peek().endsWith('tail')) this.next();
    const opcode = this.next();
    const attributes = this.attributes((token) => startsType(token) || token === 'label' || token === ',');
    const body = this.body(opcode);
    attributes.alignment = Number(this.valueAfter('align') ?? 1);
    return { opcode, name, attributes, type: VOID, operands: [], ...body };
  }
}
