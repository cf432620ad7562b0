// Seeded random C with no undefined behaviour, and none that the order of evaluation could change.
// Every name ends in the seed, so that many programs can share a file.
import { itemAt } from '../../common/arrays.ts';
import { randomWords } from '../../emulator/testing/random-words.ts';

interface NumberType {
  name: string;
  bits: number;
  isSigned: boolean;
}

/** A structure's type, with the places within one that hold a number. */
interface Shape {
  name: string;
  text: string;
  places: string[];
}

type Text = () => string;

const TYPES = [8, 16, 32, 64].flatMap((bits) => [
  { name: `uint${bits}_t`, bits, isSigned: false },
  { name: `int${bits}_t`, bits, isSigned: true },
]);

const BYTE = itemAt(TYPES, 0);
const WORD = itemAt(TYPES, 4);

const NUMBERS = [
  0, 1, 2, 3, 5, 7, 8, 10, 15, 16, 31, 32, 63, 100, 127, 128, 255, 256, 1000, 3329, 4095, 4096, 0x7fff,
  0x8000, 0xffff, 0x10001, 0xff00, 0xff00ff, 0x7fffffff, 0x80000000, 0xffffffff, 0x100000000,
];

const PRELUDE = `#include <stdint.h>
static __attribute__((noinline)) uint64_t mix(uint64_t sum, uint64_t value) { return (sum << 7 | sum >> 57) + (value ^ 0x9e3779b9); }
static inline uint32_t hidden(uint32_t value) { __asm__ volatile("" : "+r"(value)); return value; }
`;

/** The most that a program has of each. Only a large one runs out of registers often, and it takes Clang five times as long. */
const SIZES = {
  small: {
    shapes: 1,
    members: 2,
    globals: 2,
    arrays: 1,
    functions: 1,
    parameters: 5,
    locals: 2,
    depth: 1,
    calls: 0,
  },
  large: {
    shapes: 2,
    members: 5,
    globals: 5,
    arrays: 2,
    functions: 2,
    parameters: 7,
    locals: 6,
    depth: 2,
    calls: 2,
  },
};

class Writer {
  /** What can be read and set where the next statement goes. */
  variables: string[] = [];
  arrays: { name: string; length: number; bytes: number }[] = [];
  structures: { name: string; shape: Shape }[] = [];
  functions: { name: string; result: NumberType | Shape; parameters: (NumberType | Shape)[] }[] = [];
  /** What can only be read. */
  counters: string[] = [];
  nameCount = 0;
  readonly word: () => number;
  readonly shapes: Shape[];
  readonly most: typeof SIZES.small;

  constructor(readonly seed: number) {
    this.word = randomWords(Math.imul(seed, 0x2545f491));
    this.most = seed % 10 === 0 ? SIZES.large : SIZES.small;
    this.shapes = this.some(1, this.most.shapes, () => this.shape());
  }

  below = (count: number) => this.word() % count;
  pick = <Item>(items: Item[]) => itemAt(items, this.below(items.length));
  some = <Item>(least: number, most: number, make: (index: number) => Item) =>
    Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  name = (prefix: string) => `${prefix}${this.nameCount++}_${this.seed}`;

  number() {
    const whole = this.pick([
      () => BigInt(this.pick(NUMBERS)),
      () => BigInt(this.pick(NUMBERS)),
      () => -BigInt(this.pick(NUMBERS)),
      () => BigInt(this.word() >>> this.below(32)),
      () => (BigInt(this.word()) << 32n) | BigInt(this.word()),
    ])();
    return `0x${BigInt.asUintN(64, whole).toString(16)}ull`;
  }

  shape(): Shape {
    const members = this.some(1, this.most.members, (index) => {
      const type = this.pick(TYPES);
      const length = this.pick([2, 3, 5, 19]);
      const kind = this.below(4);
      if (kind === 0)
        return { text: `${type.name} m${index} : ${1 + this.below(type.bits)};`, places: [`m${index}`] };
      if (kind === 1)
        return {
          text: `${type.name} m${index}[${length}];`,
          places: [`m${index}[0]`, `m${index}[${length - 1}]`],
        };
      return { text: `${type.name} m${index};`, places: [`m${index}`] };
    });
    const name = this.name('S');
    const packing = this.below(3) === 0 ? '__attribute__((packed))' : '';
    const text = `typedef struct ${packing} { ${members.map((each) => each.text).join(' ')} } ${name};`;
    return { name, text, places: members.flatMap(({ places }) => places) };
  }

  place(depth: number): string {
    const kind = this.below(5);
    if (kind === 0) {
      const { name, length } = this.pick(this.arrays);
      return `${name}[${this.below(2) ? this.below(length) : `${this.value(WORD, depth)} % ${length}`}]`;
    }
    if (kind > 1) return this.pick(this.variables.slice(-this.pick([3, 8, 40])));
    const { name, shape } = this.pick(this.structures);
    return `${name}.${this.pick(shape.places)}`;
  }

  condition(depth: number): string {
    const type = this.pick(TYPES);
    const side = () => this.value(type, depth - 1);
    return this.pick([
      () => `(${side()} ${this.pick(['<', '<=', '>', '>=', '==', '!='])} ${side()})`,
      () => `(${side()} ${this.pick(['<', '<=', '>', '>=', '==', '!='])} (${type.name})${this.number()})`,
      () => `((${side()} & ${this.number()}) ${this.pick(['==', '!='])} 0)`,
      () =>
        depth > 0
          ? `(${this.condition(depth - 1)} ${this.pick(['&&', '||', '&', '|', '^'])} !${this.condition(depth - 1)})`
          : `(${side()} & 1)`,
    ])();
  }

  builtIn({ name, bits }: NumberType, operand: Text) {
    const unsigned = `(uint${bits}_t)`;
    const long = bits === 64 ? 'll' : '';
    return this.pick([
      () => `__builtin_popcount${long}(${unsigned}${operand()})`,
      () =>
        `({ uint${bits}_t t = ${operand()}; t ? __builtin_${this.pick(['clz', 'ctz'])}${long}(t) : 99; })`,
      () => `__builtin_bswap${Math.max(bits, 16)}(${operand()})`,
      () => `__builtin_bitreverse${bits}(${operand()})`,
      () =>
        `__builtin_rotate${this.pick(['left', 'right'])}${bits}(${operand()}, ${this.below(2) ? operand() : this.below(bits)})`,
      () =>
        `({ ${name} t; __builtin_${this.pick(['add', 'sub', 'mul'])}_overflow(${operand()}, ${operand()}, &t) ? (${name})${this.pick(['-1', '0', '~t'])} : t; })`,
      () => `hidden(${operand()})`,
    ])();
  }

  /** Arithmetic is unsigned, where it could overflow. */
  value(type: NumberType, depth: number): string {
    const { name, bits, isSigned } = type;
    const operand = () => this.value(this.below(3) ? type : this.pick(TYPES), depth - 1);
    const same = () => this.value(type, depth - 1);
    const wide = bits === 64 ? '(uint64_t)' : '(uint32_t)';
    const amount = () =>
      this.below(2) ? this.below(Math.max(bits, 32)) : `(${operand()} & ${Math.max(bits, 32) - 1})`;
    const leaves = [
      () => this.place(depth - 1),
      () => this.place(depth - 1),
      () => this.pick([...this.counters, ...this.variables.slice(-4)]),
      () => this.number(),
    ];
    const branches = [
      () => `${wide}${operand()} ${this.pick(['+', '-', '*'])} ${wide}${operand()}`,
      () => `${wide}${operand()} ${this.pick(['+', '-'])} ${wide}${operand()}`,
      () => `${operand()} ${this.pick(['&', '|', '^', '& ~', '| ~'])} ${operand()}`,
      () => `${wide}${operand()} << ${amount()}`,
      () => `${same()} >> ${amount()}`,
      () =>
        `({ ${name} x = ${same()}, y = ${this.below(2) ? same() : this.number()}; y == 0 ${isSigned ? '|| y == -1' : ''} ? x : x ${this.pick(['/', '%'])} y; })`,
      () =>
        `({ ${name} x = ${same()}, y = ${same()}; ${this.pick(['x < y ? x : y', 'x > y ? x : y', 'x < 0 ? -(uint64_t)x : x', '(x > y) - (x < y)', 'x > y ? (uint64_t)x - y : 0'])}; })`,
      () =>
        `((uint64_t)(uint32_t)${operand()} * (uint32_t)${operand()} + (uint32_t)${operand()} + ${this.pick(['(uint32_t)', ''])}${operand()}) >> ${this.pick([0, 32, 7])}`,
      () =>
        `((uint64_t)((int64_t)(int32_t)${operand()} * (int32_t)${operand()}) + ${operand()}) >> ${this.pick([0, 32])}`,
      () => `${this.condition(depth - 1)} ? ${operand()} : ${operand()}`,
      () => this.condition(depth - 1),
      () => this.builtIn(type, operand),
    ];
    if (depth < -1) return `((${name})${this.pick(this.variables)})`;
    return `((${name})(${this.pick(depth <= 0 || this.below(6) === 0 ? leaves : branches)()}))`;
  }

  anyValue = (depth = 2) => this.value(this.pick(TYPES), depth);

  /** Its arguments are worked out first, since the call may change what they read. */
  call() {
    const { name, result, parameters } = this.pick(this.functions);
    const args = parameters.map((type) => ('places' in type ? this.structureOf(type) : this.value(type, 1)));
    const callee = this.below(4) ? name : `({ __typeof__(&${name}) volatile f = ${name}; f; })`;
    const target = 'places' in result ? this.structureOf(result) : this.place(0);
    return `{ ${result.name} r = ${callee}(${args.join(', ')}); ${target} = r; }`;
  }

  structureOf = (shape: Shape) => this.pick(this.structures.filter((each) => each.shape === shape)).name;

  copy() {
    const to = this.pick(this.arrays);
    const from = this.pick(this.arrays);
    const most = Math.min(to.bytes, from.bytes) - 1;
    const size = this.below(3) ? this.below(most + 1) : `${this.value(WORD, 0)} % ${most + 1}`;
    const target = `(char *)${to.name} + ${this.below(2)}`;
    const source = `(char *)${from.name} + ${this.below(2)}`;
    if (this.below(3) === 0) return `__builtin_memset(${target}, ${this.value(BYTE, 0)}, ${size});`;
    return `__builtin_${to === from ? 'memmove' : 'memcpy'}(${target}, ${source}, ${size});`;
  }

  loop(depth: number): string {
    const counter = this.name('i');
    const bound = this.below(2) ? 1 + this.below(6) : `${this.value(WORD, 0)} % 6`;
    this.counters.push(counter);
    const exit = this.below(3) ? '' : `if (${this.condition(1)}) ${this.pick(['break', 'continue'])};`;
    const body = `${this.block(depth - 1, 2)} ${exit} ${this.block(depth - 1, 1)}`;
    this.counters.pop();
    return `for (${this.pick(TYPES).name} ${counter} = 0, n = ${bound}; ${counter} < n; ${counter}++) { ${body} }`;
  }

  /** A goto enters it in the middle. */
  tangle() {
    const label = this.name('l');
    const body = `${this.assignment()} ${label}: ${this.assignment()}`;
    return `{ int turns = 3; if (${this.condition(1)}) goto ${label}; do { ${body} } while (--turns); }`;
  }

  cases(depth: number): string {
    const type = this.pick(TYPES);
    const labels = [...new Set(this.some(1, 7, () => this.below(12) - (type.isSigned ? 4 : 0)))];
    const bodies = labels.map(
      (label) => `case ${label}: ${this.block(depth - 1, 1)} ${this.below(4) ? 'break;' : ''}`,
    );
    return `switch (${this.value(type, 1)} % 9) { ${bodies.join('\n')} default: ${this.block(0, 1)} }`;
  }

  assignment = () =>
    `${this.place(1)} ${this.pick(['=', '^=', '^='])} ${this.anyValue(this.pick([1, 2, 2, 3]))};`;

  statement(depth: number): string {
    const shape = this.pick(this.shapes);
    const plain = [
      this.assignment,
      this.assignment,
      this.assignment,
      () => `sum_${this.seed} = mix(sum_${this.seed}, ${this.anyValue()});`,
      () => (this.functions.length > 0 ? this.call() : this.assignment()),
      () => (this.below(2) ? this.copy() : `${this.structureOf(shape)} = ${this.structureOf(shape)};`),
    ];
    const nested = [
      () => `if (${this.condition(2)}) ${this.block(depth - 1, 2)} else ${this.block(depth - 1, 1)}`,
      () => this.loop(depth),
      () => this.loop(depth),
      () => (this.below(3) ? this.cases(depth) : this.tangle()),
    ];
    return this.pick(depth > 0 && this.below(2) ? nested : plain)();
  }

  block = (depth: number, most: number): string =>
    `{\n${this.some(1, most, () => this.statement(depth)).join('\n')}\n}`;

  declareVariable(initial: Text) {
    const name = this.name('v');
    const text = `${this.below(8) ? '' : 'volatile '}${this.pick(TYPES).name} ${name} = ${initial()};`;
    this.variables.push(name);
    return text;
  }

  declareArray(initial: Text) {
    const type = this.pick(TYPES);
    const name = this.name('a');
    const length = this.pick([2, 4, 7, 16, 16, 40, 300, 700]);
    const text = `${type.name} ${name}[${length}] = { ${this.some(1, Math.min(length, 4), initial).join(', ')} };`;
    this.arrays.push({ name, length, bytes: (length * type.bits) / 8 });
    return text;
  }

  declareStructure(shape: Shape, initial: Text) {
    const name = this.name('s');
    const text = `${shape.name} ${name} = { ${shape.places.map((place) => `.${place} = ${initial()}`).join(', ')} };`;
    this.structures.push({ name, shape });
    return text;
  }

  /** Statements that mix in all that has been declared since the lists had these lengths. */
  checksum([variables, arrays, structures]: number[]) {
    const sum = `sum_${this.seed}`;
    const members = this.structures
      .slice(structures)
      .flatMap(({ name, shape }) => shape.places.map((place) => `${name}.${place}`));
    return [
      ...[...this.variables.slice(variables), ...members].map((place) => `${sum} = mix(${sum}, ${place});`),
      ...this.arrays
        .slice(arrays)
        .map(
          ({ name, length }) =>
            `for (int i = 0; i < ${length}; i += ${Math.ceil(length / 20)}) ${sum} = mix(${sum}, ${name}[i]);`,
        ),
    ].join('\n');
  }

  function() {
    const lists = [this.variables, this.arrays, this.structures];
    const lengths = lists.map(({ length }) => length);
    const anyType = () => (this.below(5) ? this.pick(TYPES) : this.pick(this.shapes));
    const name = this.name('f');
    const result = anyType();
    const parameters = this.some(1, this.most.parameters, anyType);
    const declared = parameters.map((type) => {
      const parameter = this.name('p');
      if ('places' in type) this.structures.push({ name: parameter, shape: type });
      else this.variables.push(parameter);
      return `${type.name} ${parameter}`;
    });
    const initial = () => this.anyValue(0);
    const locals = [
      ...this.some(0, this.most.locals, () => this.declareVariable(initial)),
      ...this.some(0, 1, () => this.declareArray(initial)),
      ...this.some(0, 1, () => this.declareStructure(this.pick(this.shapes), initial)),
    ];
    const body = [
      ...locals,
      this.block(this.most.depth, 3),
      this.checksum(lengths),
      `return ${'places' in result ? this.structureOf(result) : this.value(result, 2)};`,
    ];
    for (const [index, list] of lists.entries()) list.length = itemAt(lengths, index);
    this.functions.push({ name, result, parameters });
    const storage = this.pick([
      '',
      'static',
      'static __attribute__((noinline))',
      '__attribute__((noinline))',
    ]);
    return `${storage} ${result.name} ${name}(${declared.join(', ')}) {\n${body.join('\n')}\n}`;
  }

  program() {
    const initial = () => this.number();
    const globals = [
      ...this.some(2, this.most.globals, () => this.declareVariable(initial)),
      ...this.some(1, this.most.arrays, () => this.declareArray(initial)),
      ...this.shapes.map((shape) => this.declareStructure(shape, initial)),
    ];
    const functions = this.some(1, this.most.functions, () => this.function());
    const inputs = this.variables.map((name, index) => `${name} ^= input >> ${index * 5};`);
    const calls = this.some(this.most.calls, this.most.calls, () => this.call());
    this.functions = this.functions.slice(-1);
    const body = [...inputs, ...calls, this.call(), this.checksum([0, 0, 0]), `return sum_${this.seed};`];
    const types = this.shapes.map(({ text }) => text);
    return [
      ...types,
      `uint64_t sum_${this.seed};`,
      ...globals,
      ...functions,
      `uint64_t run_${this.seed}(uint64_t input) {`,
      ...body,
      '}',
      '',
    ].join('\n');
  }
}

const INPUTS = ['0x0123456789abcdef', '0xfedcba9876543210', '0x8000000000000001'];

/** Each program has `uint64_t run_SEED(uint64_t input)`, whose result depends on all that it did. */
export const sourceFor = (seeds: number[]): Record<string, string> => ({
  'random.c': PRELUDE + seeds.map((seed) => new Writer(seed).program()).join(''),
});
export const callsFor = (seeds: number[]): string[] =>
  seeds.flatMap((seed) => INPUTS.map((input) => `run_${seed}(${input})`));
