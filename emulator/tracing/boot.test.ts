import { describe, expect, it } from 'vitest';
import { asArmlink, build, callIn, COMPILERS } from '../firmware/testing/build.ts';

const scriptOf = (sections) => `
  MEMORY { FLASH : ORIGIN = 0x08000000, LENGTH = 64K  RAM : ORIGIN = 0x20000000, LENGTH = 4K
           CCM : ORIGIN = 0x10000000, LENGTH = 4K  FAR : ORIGIN = 0x68000000, LENGTH = 4K }
  SECTIONS { ${sections} /DISCARD/ : { *(.ARM.exidx*) } }`;

const IN_ORDER = `
  volatile unsigned order = 9;
  static void note(unsigned digit) { order = 10 * order + digit; }
  __attribute__((constructor)) static void last(void) { note(4); }
  __attribute__((constructor(300))) static void third(void) { note(3); }
  __attribute__((constructor(200))) static void second(void) { note(2); }
  static void first(void) { note(1); }
  __attribute__((section(".preinit_array"), used)) static void (*early)(void) = first;
  unsigned get(void) { return order; }`;

const VARIABLES = '.data : { *(.data*) } > RAM AT > FLASH  .bss : { *(.bss*) } > RAM';
const WITHIN_TEXT = scriptOf(`
  .text : { KEEP(*(.vectors)) *(.text*) . = ALIGN(4);
    __preinit_array_start = .; KEEP(*(.preinit_array)) __preinit_array_end = .;
    __init_array_start = .; KEEP(*(SORT(.init_array.*))) KEEP(*(.init_array)) __init_array_end = .; } > FLASH
  ${VARIABLES}`);

describe.each(COMPILERS)('the constructors of %s', (compiler) => {
  it.each([
    ['the linker’s own script', {}],
    ['a script that puts them within .text', { 'board.ld': WITHIN_TEXT }],
    [
      'a script that does not name them',
      { 'board.ld': scriptOf(`.text : { *(.text*) } > FLASH ${VARIABLES}`) },
    ],
  ])('run once and in order, under %s', async (_, script) => {
    const file = build({ 'main.c': IN_ORDER, ...script }, '', { compiler });
    expect((await callIn(file, ['get()', 'get()'])).returned).toBe(91234);
  });
});

describe('a constructor', () => {
  const file = build(`
    int clock;
    __attribute__((noipa)) int read_clock(void) { return *(volatile int *)0x40021000; }
    __attribute__((constructor)) static void start_clock(void) { while (!(clock = read_clock())) continue; }
    int get(void) { return clock; }`);

  it.each([
    ['crashes', [], /^crashed at .*read_clock.*Stub it.*in the constructor start_clock/],
    ['hangs', ['read_clock'], /^hung at .*in the constructor start_clock/],
  ])('that %s is named', async (_, stubs, message) => {
    expect((await callIn(file, 'get()', { stubs, limit: 1000 })).crash).toMatch(message);
  });

  it('meets the stubs, and can be stubbed itself', async () => {
    expect((await callIn(file, 'get()', { stubs: ['read_clock=48'] })).returned).toBe(48);
    expect((await callIn(file, 'get()', { stubs: ['start_clock'] })).returned).toBe(0);
  });
});

describe('the firmware’s own start-up code', () => {
  const source = `${IN_ORDER}
    extern void (*__init_array_start[])(void), (*__init_array_end[])(void);
    __attribute__((noipa)) int main(void) { for (;;) order = 0; }
    void power_on(void) {
      for (void (**each)(void) = __init_array_start; each < __init_array_end; each++) (*each)();
      main();
    }
    void reset(void) {}
    __attribute__((section(".vectors"), used)) static void *const vectors[] = {(void *)0x20001000, power_on};`;
  const file = build({ 'main.c': source, 'board.ld': WITHIN_TEXT });

  it('is left to run the constructors, when it is called', async () => {
    expect((await callIn(file, ['power_on()', 'get()'], { stubs: ['main=end'] })).returned).toBe(9234);
  });

  it('is not any function that is called reset', async () => {
    expect((await callIn(file, ['reset()', 'get()'])).returned).toBe(91234);
  });
});

describe('armlink’s layout', () => {
  it('has each execution region where it runs, and flash that cannot be written', async () => {
    const source = `
      int near = 1000, *volatile pointer = &near;
      __attribute__((section(".fast"))) int fast = 200;
      __attribute__((section(".bss.far"))) volatile int far[64];
      __attribute__((section(".ramcode"), noipa)) int in_ram(void) { return 4; }
      int (*volatile call)(void) = in_ram;
      int sum(void) { far[63] += 30; return *pointer + fast + far[63] + call(); }
      void spoil(void) { *(volatile int *)0x08000000 = 0; }`;
    const script = scriptOf(`
      ER_IROM1 : { *(.text*) } > FLASH
      RW_IRAM1 : { *(.data*) } > RAM AT > FLASH
      ER_IRAM1 : { *(.ramcode) } > RAM AT > FLASH
      RW_IRAM2 : { *(.fast) } > CCM AT > FLASH
      ZI_FAR (NOLOAD) : { *(.bss*) } > FAR`);
    const file = asArmlink(build({ 'main.c': source, 'board.ld': script }));
    expect((await callIn(file, 'sum()')).returned).toBe(1234);
    expect((await callIn(file, 'sum()', { stubs: ['in_ram=5'] })).returned).toBe(1235);
    expect((await callIn(file, 'spoil()')).crash).toMatch(/read-only flash/);
  });

  /** The variables are packed as pairs of a count and a byte, and the constructor's entry is a distance. */
  const packed = (table) => {
    const source = `
      void __decompress1(const unsigned char *from, volatile unsigned char *to, unsigned size) {
        for (unsigned at = 0; at < size; from += 2)
          for (unsigned left = from[0]; left > 0; left--) to[at++] = from[1];
      }
      void __scatterload_zeroinit(void) { __builtin_trap(); }
      unsigned char packed[] = {200, 1, 56, 7};
      volatile unsigned char *const variables = (void *)0x10000000;
      void construct(void) { variables[255] *= 6; }
      int get(void) { return 100 * variables[0] + variables[255]; }`;
    const tables = `
      .section .rodata
      ${table}Base: .word packed_in_flash, 0x10000000, 256, __decompress1, 0, 0x10000100, 16, __scatterload_zeroinit
      ${table}Limit:
      SHT$$INIT_ARRAY$$Base: .word construct - .
      SHT$$INIT_ARRAY$$Limit:\n`;
    const script = scriptOf(`
      ER_IROM1 : { *(.text*) *(.rodata*) } > FLASH
      RW_IRAM1 : { *(.data*) } > CCM AT > FLASH  packed_in_flash = LOADADDR(RW_IRAM1);`);
    return asArmlink(build({ 'main.c': source, 'tables.s': tables, 'board.ld': script }));
  };

  it('has its variables unpacked by its own routine, and then its constructors run', async () => {
    expect((await callIn(packed('Region$$Table$$'), 'get()')).returned).toBe(142);
  });

  it('is refused if its variables are packed and there is no table of them', async () => {
    await expect(callIn(packed('Unnamed'), 'get()')).rejects.toThrow(/--datacompressor=off/);
  });
});
