#include "fetch.h"

#include "export.h"
#include "jit/unit.h"
#include "machine/memory.h"

static struct {
    bool skips;
    unsigned size; /* of the replacement, or 0 */
    uint8_t bytes[4];
} fault;

EXPORT void fetch_fault_skip(void) { fault.skips = true; }

/* The host has checked that `size` bytes are mapped at the program counter. */
EXPORT void fetch_fault_replace(uint32_t bytes, unsigned size) {
    memcpy(fault.bytes, &bytes, sizeof bytes);
    fault.size = size;
}

bool fetch_is_faulted(void) { return fault.skips || fault.size; }

/* ITAdvance() of the architecture manual. */
static uint32_t next_it_state(uint32_t state) {
    return state & 7 ? (state & 0xe0) | (state << 1 & 0x1f) : 0;
}

bool fetch_skip(bool recording) {
    CPUARMState *cpu = machine.cpu;
    uint16_t first;
    bool skips = fault.skips && cpu->thumb && memory_fetch(cpu->regs[15], &first);
    fault.skips = false;
    if (!skips) return false;

    const Probe *probe = &machine.probe;
    int32_t sample = probe->names_instructions ? (int32_t)cpu->regs[15] : probe->bases[UNIT_IDLE];
    if (recording) *machine.exchange.cursor = sample;
    machine.exchange.cursor++;
    machine.exchange.retired++;
    machine.progress.pipeline = 0;
    cpu->regs[15] += is_wide(first) ? 4 : 2;
    cpu->condexec_bits = next_it_state(cpu->condexec_bits);
    fault.size = 0;
    return true;
}

Stop fetch_translate(Key key) {
    unsigned size = fault.size;
    fault.size = 0;
    if (!machine.cpu->thumb) return STOP_ARM_STATE;

    /* Unicorn reads what it translates from the memory, so the bytes stand there for that long. */
    memory_exchange(key.address, fault.bytes, size);
    Stop refusal = unit_compile(key);
    memory_exchange(key.address, fault.bytes, size);
    return refusal;
}
