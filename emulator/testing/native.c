/* Drives native Unicorn, as the oracle of the differential tests and the peer of the benchmark.
 *
 * It reads and writes little-endian words, which native.ts packs and unpacks:
 *   in:  core, whether to trace, the number of regions;
 *        for each region its address, size and whether it is writable, then its bytes;
 *        then any number of cases, each r0 to r15 and the status register.
 *   out: for each case a Result.
 * Every case starts from the same memory, and runs until it raises an exception or an error. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unicorn/unicorn.h>
#include <unistd.h>

enum { REGISTERS = 17, TRACED_REGISTERS = 13, MOST_REGIONS = 8, MOST_SAMPLES = 1 << 28 };

/* Of an untraced case. One that ends only on a faulty emulator must fail, and not hang. */
enum { MOST_SECONDS = 20 };

typedef struct {
    uint32_t error, exception;
    uint32_t registers[REGISTERS];
    uint32_t memory_hash;
    uint32_t instructions, microseconds; /* when tracing */
} Result;

typedef struct {
    uint32_t address, size, writable;
    uint32_t *words, *original;
} Region;

static Region regions[MOST_REGIONS];
static uint32_t region_count;
static int register_ids[REGISTERS];
static Result result;

static uint32_t now[TRACED_REGISTERS], before[TRACED_REGISTERS];
static void *now_pointers[TRACED_REGISTERS];
static volatile uint16_t *trace; /* never read, and the compiler must not notice */

static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "%s failed\n", what);
    exit(1);
}

static uint32_t read_word(void) {
    uint32_t word;
    require(fread(&word, sizeof word, 1, stdin) == 1, "reading");
    return word;
}

static void on_exception(uc_engine *unicorn, uint32_t number, void *context) {
    (void)context;
    result.exception = number;
    uc_emu_stop(unicorn);
}

/* The usual way to get a trace out of Unicorn. */
static void on_instruction(uc_engine *unicorn, uint64_t address, uint32_t size, void *context) {
    (void)address, (void)size, (void)context;
    uc_reg_read_batch(unicorn, register_ids, now_pointers, TRACED_REGISTERS);
    unsigned distance = 0;
    for (int i = 0; i < TRACED_REGISTERS; i++) {
        distance += __builtin_popcount(now[i] ^ before[i]);
        before[i] = now[i];
    }
    trace[result.instructions++ % MOST_SAMPLES] = distance;
}

static void read_regions(uc_engine *unicorn) {
    region_count = read_word();
    require(region_count <= MOST_REGIONS, "counting regions");
    for (Region *region = regions; region < regions + region_count; region++) {
        region->address = read_word();
        region->size = read_word();
        region->writable = read_word();
        region->words = malloc(region->size);
        region->original = malloc(region->size);
        require(fread(region->original, region->size, 1, stdin) == 1, "reading");
        memcpy(region->words, region->original, region->size);
        uint32_t access = region->writable ? UC_PROT_ALL : UC_PROT_READ | UC_PROT_EXEC;
        require(!uc_mem_map_ptr(unicorn, region->address, region->size, access, region->words),
                "mapping");
    }
}

static void hash_and_restore_memory(void) {
    for (Region *region = regions; region < regions + region_count; region++) {
        if (!region->writable) continue;
        for (uint32_t i = 0; i < region->size / 4; i++) {
            uint32_t hash = result.memory_hash;
            result.memory_hash = ((hash << 5 | hash >> 27) ^ region->words[i]) * 0x01000193U;
        }
        memcpy(region->words, region->original, region->size);
    }
}

static uint32_t microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static void run_case(uc_engine *unicorn, const uint32_t *registers) {
    result = (Result){0};
    for (int i = 0; i < 15; i++) uc_reg_write(unicorn, register_ids[i], &registers[i]);
    uc_reg_write(unicorn, UC_ARM_REG_APSR_NZCVQG, &registers[16]);
    memcpy(before, registers, sizeof before);

    if (!trace) alarm(MOST_SECONDS);
    uint32_t start = microseconds();
    result.error = uc_emu_start(unicorn, registers[15] | 1, 0, 0, 0);
    result.microseconds = microseconds() - start;

    for (int i = 0; i < REGISTERS; i++) uc_reg_read(unicorn, register_ids[i], &result.registers[i]);
    hash_and_restore_memory();
}

int main(void) {
    static const int models[] = {UC_CPU_ARM_CORTEX_M0, UC_CPU_ARM_CORTEX_M3, UC_CPU_ARM_CORTEX_M4};
    static const int special[] = {UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_PC, UC_ARM_REG_XPSR};
    for (int i = 0; i < REGISTERS; i++)
        register_ids[i] = i < 13 ? UC_ARM_REG_R0 + i : special[i - 13];
    for (int i = 0; i < TRACED_REGISTERS; i++) now_pointers[i] = &now[i];

    uc_engine *unicorn;
    uc_hook hook;
    require(!uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &unicorn), "opening");
    require(!uc_ctl_set_cpu_model(unicorn, models[read_word() % 3]), "choosing the core");
    require(!uc_ctl_exits_enable(unicorn), "dropping the end address");
    require(!uc_hook_add(unicorn, &hook, UC_HOOK_INTR, on_exception, NULL, 1, 0), "hooking");
    if (read_word()) {
        trace = malloc(MOST_SAMPLES * sizeof *trace);
        require(!uc_hook_add(unicorn, &hook, UC_HOOK_CODE, on_instruction, NULL, 1, 0), "hooking");
    }
    read_regions(unicorn);

    uc_context *reset;
    require(!uc_context_alloc(unicorn, &reset) && !uc_context_save(unicorn, reset), "saving");
    for (uint32_t registers[REGISTERS]; fread(registers, sizeof registers, 1, stdin) == 1;) {
        uc_context_restore(unicorn, reset);
        run_case(unicorn, registers);
        require(fwrite(&result, sizeof result, 1, stdout) == 1, "writing");
    }
    return 0;
}
