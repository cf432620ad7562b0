/* Gives the host the machine's registers, memory, probe and snapshots. */
#include "export.h"
#include "machine/cache.h"
#include "machine/machine.h"
#include "machine/memory.h"
#include "taint/tracker.h"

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

/* What the host writes is public. False if any of it is unmapped. */
EXPORT bool machine_write(uint32_t address, const uint8_t *bytes, uint32_t size) {
    if (!memory_write(address, bytes, size)) return false;
    tracker_forget_memory(address, size);
    return true;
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
