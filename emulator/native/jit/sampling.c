#include "sampling.h"

#include "locals.h"
#include "module.h"
#include "operations.h"
#include "probe/timing.h"
#include "wasm.h"

enum { SAMPLE = sizeof(int32_t) };

typedef struct {
    bool recording;
    unsigned most_cycles;
    unsigned pending;    /* cycles that the cursor lags behind */
    bool pipeline_known; /* if not, it is in machine.progress */
    uint32_t pipeline;
} Path;

typedef struct {
    const Instruction *instruction;
    Timing timing;
    int32_t base;
    unsigned origin; /* the local from which its samples are reckoned */
    unsigned work;   /* the offset of slot 0 from there */
    unsigned slot;   /* the one in LOCAL_SAMPLE */
    uint64_t stored_slots;
    unsigned transfers;
    unsigned driven_buses;
    uint8_t words[SLOTS_PER_PORT][TERM_COUNT]; /* how many each term has counted in each slot */
} Current;

static Path path;
static Current current;

void sampling_begin_block(bool recording) { path = (Path){.recording = recording}; }

unsigned sampling_most_cycles(void) { return path.most_cycles; }

static Unit unit_of(const Instruction *instruction) {
    Class class = instruction->class;
    if (class == CLASS_LOAD || class == CLASS_LOAD_MULTIPLE) return UNIT_LOAD;
    if (class >= CLASS_STORE && class <= CLASS_STORE_MULTIPLE) return UNIT_STORE;
    if (class >= CLASS_MULTIPLY && class <= CLASS_DIVIDE) return UNIT_MULTIPLIER;
    if (class == CLASS_FLOAT_MULTIPLY_ADD || class == CLASS_FLOAT_DIVIDE) return UNIT_MULTIPLIER;
    return instruction->target == TARGET_NONE ? UNIT_ALU : UNIT_BRANCH;
}

static int32_t base_of(const Instruction *instruction, Unit unit) {
    if (machine.probe.names_instructions) return (int32_t)instruction->address;
    return machine.probe.bases[unit];
}

static int32_t refill_base_of(const Instruction *instruction) {
    if (!machine.probe.names_instructions) return machine.probe.bases[UNIT_IDLE];
    if (instruction->is_call) return (int32_t)(instruction->address + instruction->size + 1);
    return instruction->target == TARGET_IMMEDIATE ? NAME_WAITING : NAME_JUMPING_INDIRECTLY;
}

/* Cycles in which no data moves. */
static void fill(unsigned origin, unsigned offset, unsigned count, int32_t base) {
    for (unsigned i = 0; path.recording && i < count; i++) {
        get(origin);
        emit_const(base);
        emit_access(I32_STORE, (offset + i) * SAMPLE);
    }
}

/* lead_after, for a pipeline whose state is known only at run time. */
static void push_lead_after_pipeline(void) {
    int32_t registers = (int32_t)address_registers(current.instruction);
    emit_const(current.timing.lead);

    emit_read(&machine.progress.pipeline);
    emit_with_const(I32_AND, AFTER_LOAD | registers);
    keep(LOCAL_VALUE);
    emit_with_const(I32_SUB, 1); /* a register, but no load */
    emit_with_const(I32_LT_U, AFTER_LOAD - 1);
    emit(I32_ADD);
    if (!current.timing.overlaps) return;
    get(LOCAL_VALUE); /* a load, but no register */
    emit_with_const(I32_EQ, AFTER_LOAD);
    emit(I32_SUB);
}

static void push_magnitude(unsigned local) {
    if (current.instruction->is_signed) {
        emit_const(0);
        get(local);
        emit(I32_SUB);
        get(local);
        get(local);
        emit_with_const(I32_LT_S, 0);
        emit(SELECT);
    } else {
        get(local);
    }
}

/* The M3 multiplies by halfwords, and saves a cycle for each operand that fits in one. */
static void push_multiplication_work(void) {
    for (unsigned local = LOCAL_FIRST_WORK; local <= LOCAL_SECOND_WORK; local++) {
        push_magnitude(local);
        emit_with_const(I32_GT_U, 0xffff);
        keep(local);
    }
    emit(I32_ADD);
    if (current.instruction->class != CLASS_LONG_MULTIPLY_ADD) return;
    get(LOCAL_FIRST_WORK);
    get(LOCAL_SECOND_WORK);
    emit(I32_AND);
    emit(I32_ADD);
}

static void push_lead_for_operands(void) {
    if (current.instruction->class == CLASS_DIVIDE) {
        push_magnitude(LOCAL_FIRST_WORK);
        push_magnitude(LOCAL_SECOND_WORK);
        emit_call((uintptr_t)division_work, (Signature){.parameters = 2, .result_words = 1});
    } else {
        push_multiplication_work();
    }
    emit_with_const(I32_ADD, current.timing.lead);
}

/* Returns the most cycles that it can take. Samples filled in beyond the real lead are overwritten.
 */
static unsigned emit_lead(void) {
    Timing timing = current.timing;
    if (!timing.most_work && (!timing.waits || path.pipeline_known)) {
        unsigned lead = lead_after(path.pipeline, current.instruction, timing);
        current.work += lead;
        return lead;
    }
    if (timing.most_work) push_lead_for_operands();
    else push_lead_after_pipeline();
    emit_with_const(I32_MUL, SAMPLE);
    get(LOCAL_CURSOR);
    emit(I32_ADD);
    set(LOCAL_SHIFTED_CURSOR);
    current.origin = LOCAL_SHIFTED_CURSOR;
    return timing.lead + timing.most_work + timing.waits;
}

/* Of the open slot's word in this plane, from the instruction's origin. */
static uint32_t offset_in(unsigned plane) {
    return (plane * PLANE_STRIDE + current.work + current.slot) * SAMPLE;
}

static void open_slot(unsigned slot) {
    current.slot = slot;
    for (unsigned channel = 0; channel < machine.probe.channel_count; channel++) {
        if (current.stored_slots >> slot & 1) {
            get(current.origin);
            emit_access(I32_LOAD, offset_in(channel));
        } else {
            emit_const(channel == 0 ? current.base : 0);
        }
        set(LOCAL_SAMPLE + channel);
    }
}

static void store_slot(void) {
    for (unsigned channel = 0; channel < machine.probe.channel_count; channel++) {
        get(current.origin);
        get(LOCAL_SAMPLE + channel);
        emit_access(I32_STORE, offset_in(channel));
    }
    current.stored_slots |= 1ULL << current.slot;
}

static void select_slot(unsigned slot) {
    if (slot == current.slot) return;
    store_slot();
    open_slot(slot);
}

void sampling_begin(const Instruction *instruction) {
    current = (Current){
        .instruction = instruction,
        .timing = timing_of(instruction, machine.core),
        .base = base_of(instruction, unit_of(instruction)),
        .origin = LOCAL_CURSOR,
        .work = path.pending,
    };
    unsigned most_lead = emit_lead();
    fill(LOCAL_CURSOR, path.pending, most_lead, current.base);
    path.most_cycles += most_lead;
    if (path.recording) open_slot(0);
}

static void store_word(Term term) {
    unsigned earlier = current.words[current.slot][term]++;
    unsigned plane = 1 + term * WORDS_PER_TERM + MIN(earlier, WORDS_PER_TERM - 1);
    set(LOCAL_WORD);
    get(current.origin);
    get(LOCAL_WORD);
    emit_access(I32_STORE, offset_in(plane));
}

/* Adds the number of ones in the stack's top to each channel, under the term's weight there. */
static void add_term(Term term) {
    if (machine.probe.names_words) {
        store_word(term);
        return;
    }
    emit(I32_POPCNT);
    bool is_shared = machine.probe.channel_count > 1;
    if (is_shared) set(LOCAL_WORD);
    for (unsigned channel = 0; channel < machine.probe.channel_count; channel++) {
        int32_t weight = machine.probe.weights[channel][term];
        if (weight == 0) continue;
        if (is_shared) get(LOCAL_WORD);
        if (weight != 1) emit_with_const(I32_MUL, weight);
        get(LOCAL_SAMPLE + channel);
        emit(I32_ADD);
        set(LOCAL_SAMPLE + channel);
    }
}

static void drive_bus(unsigned bus, Term term) {
    get(LOCAL_BUSES + bus);
    get(LOCAL_VALUE);
    keep(LOCAL_BUSES + bus);
    emit(I32_XOR);
    add_term(term);
    current.driven_buses |= 1U << bus;
}

static void add_result(TCGArg value) {
    if (probe_counts(&machine.probe, TERM_WEIGHT)) {
        push(value);
        add_term(TERM_WEIGHT);
    }
    if (probe_counts(&machine.probe, TERM_DISTANCE)) {
        push(value);
        get(LOCAL_OLD);
        emit(I32_XOR);
        add_term(TERM_DISTANCE);
    }
}

void sampling_port(Port port, unsigned slot, TCGArg value) {
    static const uint8_t holders[] = {
        [PORT_FIRST_WORK] = LOCAL_FIRST_WORK,
        [PORT_SECOND_WORK] = LOCAL_SECOND_WORK,
        [PORT_OPERAND] = LOCAL_VALUE,
        [PORT_OLD] = LOCAL_OLD,
    };
    if (port == PORT_NEW) {
        select_slot(slot);
        add_result(value);
        return;
    }
    push(value);
    set(holders[port]);
    if (port == PORT_OPERAND) drive_bus(slot, TERM_OPERAND_BUS);
}

void sampling_address(TCGArg address) {
    if (!path.recording || !machine.probe.names_accesses) return;
    push(address);
    set(LOCAL_OLD);
}

void sampling_transfer(unsigned size, bool is_store) {
    current.transfers++;
    if (!path.recording) return;
    if (is_multiple(current.instruction)) select_slot(current.transfers);
    if (machine.probe.names_accesses) {
        get(LOCAL_OLD);
        set(LOCAL_SAMPLE);
    }
    /* Unicorn's STREX reads the word before it writes it, which a real one does not. */
    if (current.instruction->class == CLASS_STORE_EXCLUSIVE && !is_store) return;

    bool weighs = is_store && probe_counts(&machine.probe, TERM_WEIGHT);
    bool drives = probe_counts(&machine.probe, TERM_MEMORY_BUS);
    if (size < 4 && (weighs || drives)) {
        get(LOCAL_VALUE);
        emit_with_const(I32_AND, (1 << 8 * size) - 1);
        set(LOCAL_VALUE);
    }
    if (weighs) {
        get(LOCAL_VALUE);
        add_term(TERM_WEIGHT);
    }
    if (drives) drive_bus(BUS_MEMORY, TERM_MEMORY_BUS);
}

static void leave_in_pipeline(uint32_t pipeline) {
    path.pipeline_known = true;
    path.pipeline = pipeline;
}

/* Only now does the instruction change anything that would matter if it had to start again. */
void sampling_finish(void) {
    unsigned slots = 1 + (is_multiple(current.instruction) ? current.transfers : 0);
    if (path.recording) store_slot();
    fill(current.origin, current.work + slots, current.timing.trail,
         refill_base_of(current.instruction));
    if (current.origin != LOCAL_CURSOR) {
        get(current.origin);
        set(LOCAL_CURSOR);
    }
    for (unsigned bus = 0; bus < BUS_COUNT; bus++) {
        if (current.driven_buses >> bus & 1)
            emit_write(&machine.progress.buses[bus], LOCAL_BUSES + bus);
    }
    path.pending = current.work + slots + current.timing.trail;
    path.most_cycles += slots + current.timing.trail;
    leave_in_pipeline(pipeline_after(current.instruction, machine.core));
}

void sampling_skip(const Instruction *instruction) {
    fill(LOCAL_CURSOR, path.pending++, 1, base_of(instruction, UNIT_IDLE));
    path.most_cycles++;
    leave_in_pipeline(0);
}

void sampling_skip_aside(const Instruction *instruction) {
    Path main = path;
    sampling_skip(instruction);
    sampling_settle();
    main.most_cycles = path.most_cycles;
    path = main;
}

void sampling_settle(void) {
    if (path.pending) {
        get(LOCAL_CURSOR);
        emit_with_const(I32_ADD, (int32_t)(path.pending * SAMPLE));
        set(LOCAL_CURSOR);
    }
    if (path.pipeline_known && machine.core != CORE_M0) {
        emit_write_const(&machine.progress.pipeline, (int32_t)path.pipeline);
    }
    path.pending = 0;
    path.pipeline_known = false;
}

void sampling_describe(Site *site) {
    site->cycles = path.pending;
    site->pipeline_known = path.pipeline_known;
    site->pipeline = path.pipeline;
}
