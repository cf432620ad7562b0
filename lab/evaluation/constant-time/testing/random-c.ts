// Random C that mixes secrets with public data, and has one place where a leak can be planted.
import { pick } from '../../../../emulator/testing/random-code.ts';

export const PLANTS = ['branch', 'look-up', 'division'];

/** `leaky` has the plant. `twin` does the same to a public word. `hidden` has it behind a public condition that never holds. */
export const FORMS = ['leaky', 'twin', 'hidden'];

export const callOf = (name) => `${name}(key:16, public:8, out:16, 7)`;

const PRELUDE = `
typedef unsigned int word;
typedef unsigned char byte;
#define APART __attribute__((noinline))
static const volatile byte table[256] = {1, 2, 3};
static volatile word sink, slot;
static volatile byte bytes[4];
APART static void note(void) { sink++; }
APART static word mix(word a, word b) { return a + (b << 3 ^ b >> 7); }
APART static void reverse(word *w) { word t = w[0]; w[0] = w[3]; w[3] = t; }
static inline word hidden(word w) { __asm__("" : "+r"(w)); return w; }`;

/** Each is a bijection of the secret words, so that all their bits stay secret. */
function secretStatement(random) {
  const first = random() % 4;
  const a = `s[${first}]`;
  const b = `s[${(first + 1 + (random() % 3)) % 4}]`;
  const p = `p${random() % 2}`;
  const turn = 1 + (random() % 31);
  return pick(random, [
    `${a} += ${b};`,
    `${a} -= ${b} & ${p};`,
    `${a} ^= ${b} >> ${turn};`,
    `${a} = ${a} << ${turn} | ${a} >> ${32 - turn};`,
    `${a} *= ${(random() | 1) >>> 0}u;`,
    `${a} ^= ${b} << (${p} & 31);`,
    `${a} += (signed char)${b};`,
    `${a} = mix(${a}, ${b});`,
    `${a} ^= table[${p} & 255];`,
    `${a} += ${p} / (p0 % 9 + 1);`,
    `${a} ^= hidden(-(${b} >> 31)) & ${random() >>> 0}u;`,
    `slot = ${a}; ${a} = ~slot;`,
    `bytes[${p} & 3] = ${b}; ${a} += bytes[${p} & 3];`,
    `reverse(s);`,
    `if (${p} & ${1 << (turn % 8)}) ${a} ^= ${b}; else note();`,
    `for (word i = 0; i < (${p} & 3); i++) ${a} = mix(${a}, ${b} + i);`,
  ]);
}

/** Each leaves the public words public, though a secret has been in the same word or the same place. */
function publicStatement(random) {
  const secret = `s[${random() % 4}]`;
  const p = `p${random() % 2}`;
  return pick(random, [
    `${p} = mix(p0, p1);`,
    `slot = ${secret} << 8 | (${p} & 255); ${p} += table[slot & 255];`,
    `slot = ${secret}; slot = ${p}; ${p} ^= slot >> 9;`,
    `slot = (${secret} >> 16) + (${p} << 17); if (slot >> 17 > 99) note();`,
  ]);
}

/** A branch needs from 1 to 32 right bits. */
function plantOn(kind, random) {
  const mask = ~0 >>> pick(random, [0, 0, 8, 20, 31]);
  const wanted = (random() & mask) >>> 0;
  const shift = random() % 25;
  return (operand) =>
    ({
      branch: `if ((${operand} & ${mask}u) == ${wanted}u) note();`,
      'look-up': `sink = table[${operand} >> ${shift} & 255];`,
      division: shift % 2 ? `sink = ${operand} / (p0 | 1);` : `sink = p1 % (${operand} | 1);`,
    })[kind];
}

function bodiesFor(kind, random) {
  const statements = Array.from({ length: 4 + (random() % 12) }, () =>
    (random() % 4 ? secretStatement : publicStatement)(random),
  );
  const place = random() % (statements.length + 1);
  const plant = plantOn(kind, random);
  const secret = `s[${random() % 4}]`;
  const planted = {
    leaky: [`${plant(secret)} /* planted */`],
    twin: [plant('p0')],
    hidden: ['if (mode == 12345) {', `${plant(secret)} /* planted */`, '}'],
  };
  return FORMS.map((form) => ({ form, lines: statements.toSpliced(place, 0, ...planted[form]) }));
}

/** A file with a function in each form for each of these plants, and the line of each plant. */
export function randomSource(kinds, random) {
  const lines = PRELUDE.split('\n');
  const functions = [];
  for (const [index, kind] of kinds.entries()) {
    for (const { form, lines: body } of bodiesFor(kind, random)) {
      const name = `${form}_${index}`;
      lines.push(
        `void ${name}(const word *key, const word *given, word *out, word mode) {`,
        'word s[4] = {key[0], key[1], key[2], key[3]}, p0 = given[0], p1 = given[1];',
      );
      const line = lines.length + 1 + body.findIndex((each) => each.includes('planted'));
      lines.push(...body, 'out[0] = s[0]; out[1] = s[1]; out[2] = s[2]; out[3] = s[3];', '}');
      functions.push({ name, kind, form, line });
    }
  }
  return { source: lines.join('\n'), functions };
}
