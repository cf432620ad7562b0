/* Opens Unicorn as a Cortex-M, and gives the host its registers, its probe and its snapshots. */
#include "machine.h"

#include "export.h"
#include "jit/cache.h"
#include "memory.h"
#include "taint/tracker.h"

Machine machine;

/* Unicorn's buffer for native code is never written, so it gets about the least that it takes. */
enum { NATIVE_BUFFER_SIZE = 1 << 20 };

/* Returns Unicorn's error code. */
EXPORT uc_err machine_open(Core core) {
    static const int models[] = {UC_CPU_ARM_CORTEX_M0, UC_CPU_ARM_CORTEX_M3, UC_CPU_ARM_CORTEX_M4};

    /* UC_MODE_MCLASS would force a Cortex-M33, whatever the model. */
    uc_err error = uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &machine.unicorn);
    if (!error) error = uc_ctl_set_cpu_model(machine.unicorn, models[core]);
    if (!error) error = uc_ctl_set_tcg_buffer_size(machine.unicorn, NATIVE_BUFFER_SIZE);
    /* With a list of end addresses that stays empty, no translation is cut short for one. */
    if (!error) error = uc_ctl_exits_enable(machine.unicorn);
    /* Unicorn builds its processor only when it is first used. */
    uint32_t unused;
    if (!error) error = uc_reg_read(machine.unicorn, UC_ARM_REG_R0, &unused);
    if (error) return error;

    machine.core = core;
    machine.probe.channel_count = 1;
    machine.tcg = machine.unicorn->tcg_ctx;
    machine.cpu = machine.unicorn->cpu->env_ptr;
    /* There are no exceptions to save a floating-point context for, so none is tracked. */
    machine.cpu->v7m.fpccr[M_REG_NS] &= ~R_V7M_FPCCR_ASPEN_MASK;
    return UC_ERR_OK;
}

/* 0 to 15 are the core registers, 16 is the program status register, and 17 and 18 are
 * s0 and s1. */
static int register_id(unsigned number) {
    static const int special[] = {UC_ARM_REG_SP,   UC_ARM_REG_LR, UC_ARM_REG_PC,
                                  UC_ARM_REG_XPSR, UC_ARM_REG_S0, UC_ARM_REG_S1};
    return number < 13 ? UC_ARM_REG_R0 + (int)number : special[number - 13];
}

EXPORT uint32_t machine_register(unsigned number) {
    uint32_t value = 0;
    uc_reg_read(machine.unicorn, register_id(number), &value);
    return value;
}

EXPORT void machine_set_register(unsigned number, uint32_t value) {
    int id = number == 16 ? UC_ARM_REG_APSR_NZCVQG : register_id(number);
    uc_reg_write(machine.unicorn, id, &value);
    tracker_forget_register(number);
}

/* Starts a call here, with an empty pipeline and the counters at zero. */
EXPORT void machine_start(uint32_t address) {
    machine.progress = (Progress){0};
    machine.cpu->condexec_bits = 0;
    machine_set_register(15, address | 1);
    tracker_start(address & ~1U);
}

EXPORT double machine_instructions(void) { return (double)machine.progress.instructions; }

EXPORT double machine_cycles(void) { return (double)machine.progress.cycles; }

EXPORT uint32_t machine_fault_address(void) { return machine.exchange.fault_address; }

EXPORT void machine_clear_buses(void) {
    memset(machine.progress.buses, 0, sizeof machine.progress.buses);
}

/* The weights are compiled into the blocks. */
EXPORT void machine_set_probe(const int32_t *words, size_t size) {
    Probe probe = {0};
    memcpy(&probe, words, MIN(size, sizeof probe));
    if (memcmp(&probe, &machine.probe, sizeof probe) != 0) cache_flush();
    machine.probe = probe;
}

/* The part of Unicorn's state that uc_context_save keeps. */
enum { CPU_STATE_SIZE = offsetof(CPUARMState, cpu_watchpoint) };

typedef struct {
    Progress progress;
    uint64_t generator;
    uint8_t cpu[CPU_STATE_SIZE];
    uint32_t page_count;
    uint8_t pages[];
} Snapshot;

EXPORT size_t snapshot_size(void) { return sizeof(Snapshot) + memory_touched_pages() * GUEST_PAGE; }

EXPORT void snapshot_save(Snapshot *snapshot) {
    snapshot->progress = machine.progress;
    snapshot->generator = machine.generator;
    memcpy(snapshot->cpu, machine.cpu, CPU_STATE_SIZE);
    snapshot->page_count = memory_touched_pages();
    memory_save(snapshot->pages);
}

EXPORT void snapshot_restore(const Snapshot *snapshot) {
    machine.progress = snapshot->progress;
    machine.generator = snapshot->generator;
    memcpy(machine.cpu, snapshot->cpu, CPU_STATE_SIZE);
    memory_restore(snapshot->pages, snapshot->page_count);
}
