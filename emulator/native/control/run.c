/* The dispatcher: it finds the block for the program counter and calls it, until told to stop. */
#include "export.h"
#include "fetch.h"
#include "jit/unit.h"
#include "machine/cache.h"
#include "machine/machine.h"
#include "probe/timing.h"

/* Before a run, takes away what the last one left in the planes beyond the samples. */
static void clear_planes(bool recording) {
    static unsigned last_written;
    if (last_written) {
        size_t cycles = machine.exchange.cursor - samples + MOST_CYCLES_PER_INSTRUCTION;
        probe_clear_planes(last_written, MIN(cycles, SAMPLE_CAPACITY));
    }
    unsigned planes = machine.probe.names_words ? PLANE_COUNT : machine.probe.channel_count;
    last_written = recording ? planes - 1 : 0;
}

enum { MOST_CYCLES_PER_BLOCK = MOST_INSTRUCTIONS_PER_BLOCK * MOST_CYCLES_PER_INSTRUCTION };
_Static_assert(SLICE_CYCLES + MOST_CYCLES_PER_BLOCK <= SAMPLE_CAPACITY, "a slice must fit");

/* Without recording, a slice is bounded only to keep the host responsive: about 10 ms. */
enum { UNRECORDED_SLICE_CYCLES = 1 << 22 };

static uint32_t watched = RETURN_ADDRESS;

/* The next runs stop on reaching this address. RETURN_ADDRESS watches nothing. */
EXPORT void machine_watch(uint32_t address) {
    watched = address;
    if (address != RETURN_ADDRESS) cache_add_boundary(address);
}

static Key current_key(Mode mode, bool recording) {
    return key_of(machine.cpu->regs[15], machine.cpu->condexec_bits, mode, recording);
}

static uint32_t stop_with(Stop fault) {
    machine.exchange.fault = fault;
    machine.exchange.fault_address = machine.cpu->regs[15];
    return EXIT_STOPPED;
}

/* Runs blocks until one asks for attention. Any mode but MODE_WHOLE runs one instruction. */
static inline uint32_t dispatch(Mode mode, bool recording) {
    for (;;) {
        if (!machine.cpu->thumb) return stop_with(STOP_ARM_STATE);
        Key key = current_key(mode, recording);
        const Entry *entry = cache_find(key);
        if (!entry) {
            Stop refusal = unit_compile(key);
            if (refusal) return stop_with(refusal);
            entry = cache_find(key);
        }
        uint32_t exit = entry->unit(entry->block);
        uint32_t next = machine.cpu->regs[15];
        if (exit != EXIT_NEXT || mode != MODE_WHOLE || next == watched || next == RETURN_ADDRESS) {
            return exit;
        }
    }
}

/* Puts the machine at the start of the instruction that left its block by this site. */
static void rewind_to(const Site *site) {
    machine.cpu->regs[15] = site->address;
    machine.cpu->condexec_bits = site->it_state;
    machine.exchange.retired += site->retired;
    machine.exchange.cursor += site->cycles;
    if (site->pipeline_known) machine.progress.pipeline = site->pipeline;
    if (site->raises) stop_with(site->raises);
}

/* Runs one instruction, with every access checked by memory.c. */
static void run_carefully(Mode mode, bool recording) {
    Exchange *exchange = &machine.exchange;
    exchange->delay = 0;
    uint32_t exit = dispatch(mode, recording);
    if (exit >= EXIT_FIRST_SITE) rewind_to(cache_site(exit));
    int32_t idle = machine.probe.names_instructions ? NAME_WAITING : machine.probe.bases[UNIT_IDLE];
    for (; exchange->delay && !exchange->fault; exchange->delay--, exchange->cursor++) {
        if (recording) *exchange->cursor = idle;
    }
}

static void run_faulted_fetch(bool recording) {
    if (fetch_skip(recording)) return;
    Stop refusal = fetch_translate(current_key(MODE_ALTERED, recording));
    if (refusal) stop_with(refusal);
    else run_carefully(MODE_ALTERED, recording);
}

/* Runs for at most `room` cycles, or one instruction. False if not even one block would fit. */
static bool advance(Mode mode, bool recording, uint32_t room) {
    Exchange *exchange = &machine.exchange;
    int32_t *start = exchange->cursor;
    exchange->limit = start + room;
    exchange->retired = 0;

    if (fetch_is_faulted()) {
        run_faulted_fetch(recording);
    } else {
        uint32_t exit = dispatch(mode, recording);
        if (exit >= EXIT_FIRST_SITE) {
            rewind_to(cache_site(exit));
            if (!exchange->fault) run_carefully(MODE_CAREFUL, recording);
        }
    }
    machine.progress.instructions += exchange->retired;
    machine.progress.cycles += exchange->cursor - start;
    return exchange->retired > 0;
}

/* A run that stopped in mid-block got there by single steps. Going on by them to the next block is
 * far cheaper than a new module for each such place, which a sweep would need for every fault. */
static bool is_within_block(bool recording) {
    return !cache_find(current_key(MODE_WHOLE, recording)) &&
           cache_find(current_key(MODE_SINGLE, recording));
}

/* Runs until a counter reaches its limit, which is exact to the instruction, or until about `slice`
 * cycles have passed. If recording, their samples are then at the start of `samples`. */
EXPORT Stop machine_run(double instruction_limit, double cycle_limit, double slice,
                        bool recording) {
    const Progress *progress = &machine.progress;
    double pause_at =
        (double)progress->cycles + MIN(slice, recording ? SLICE_CYCLES : UNRECORDED_SLICE_CYCLES);
    uint64_t first_instruction = progress->instructions;
    clear_planes(recording);
    machine.exchange = (Exchange){.cursor = samples};

    for (Mode mode = MODE_WHOLE;;) {
        uint32_t address = machine.cpu->regs[15];
        if (address == RETURN_ADDRESS) return STOP_RETURNED;
        if (address == watched && progress->instructions != first_instruction) return STOP_WATCHED;

        /* An instruction takes a cycle or more, so a budget of cycles serves for both limits. */
        double to_limit = MIN(instruction_limit - (double)progress->instructions,
                              cycle_limit - (double)progress->cycles);
        double to_pause = pause_at - (double)progress->cycles;
        if (to_limit <= 0) return STOP_LIMIT;
        if (to_pause <= 0) return STOP_PAUSED;

        bool resuming = progress->instructions - first_instruction < MOST_INSTRUCTIONS_PER_BLOCK &&
                        is_within_block(recording);
        bool moved = advance(resuming ? MODE_SINGLE : mode, recording,
                             (uint32_t)MIN(to_limit, to_pause + MOST_CYCLES_PER_BLOCK));
        if (machine.exchange.fault) return machine.exchange.fault;
        if (!moved) mode = MODE_SINGLE;
    }
}
