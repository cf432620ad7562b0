#include "tracker.h"

#include "comparisons.h"
#include "export.h"
#include "families.h"
#include "flow.h"
#include "machine/cache.h"
#include "machine/registers.h"
#include "rules.h"
#include "shadow.h"
#include "ways.h"

/* A fused multiply-add of doubles has the most. */
enum { MOST_OPERANDS = 8 };

Tracker tracker;

static Operand operands[MOST_OPERANDS];
static unsigned operand_count;

/* Of the latest instruction's condition. */
static Taint guard;

static Taint taint_if_followed(Secret secret, uint32_t bits) {
    if (!(tracker.followed >> secret & 1)) return PUBLIC;
    return (Taint){.bits = bits, .secrets = 1 << secret, .source = secret};
}

static void note_read(Taint taint) {
    if (tracker.is_watching) tracker.secrets_read |= taint.secrets;
}

void tracker_operand(const Taint *shadow, uint32_t value) {
    Taint taint = shadow ? *shadow : PUBLIC;
    note_read(taint);
    operands[operand_count++] = (Operand){value, taint};
}

static void write_result(Taint *shadow, Taint taint) {
    if (shadow == SHADOW_OF(regs[15])) findings_add(SINK_BRANCH, taint);
    else if (shadow) *shadow = handed_on(with_family(taint));
}

void tracker_compute(TCGOpcode opcode, TCGCond condition, Taint *low, Taint *high) {
    comparisons_note(opcode, operands);
    Results results = rule_of(opcode, condition, operands);
    write_result(low, within_families(opcode, condition, operands, results.low));
    write_result(high, results.high);
    operand_count = 0;
}

void tracker_call(Taint (*rule)(HelperCall), uintptr_t function, Taint *low, Taint *high) {
    Taint result = rule((HelperCall){operands, operand_count, function});
    result.family = 0;
    write_result(low, result);
    write_result(high, result);
    operand_count = 0;
}

void tracker_blend(Taint *result, const Taint *one, const Taint *other) {
    write_result(result, with_bits(joined(one ? *one : PUBLIC, other ? *other : PUBLIC), ~0U));
}

static Operand take_address(uint32_t offset) {
    operand_count = 0;
    findings_add(SINK_ADDRESS, operands[0].taint);
    return (Operand){operands[0].value + offset, operands[0].taint};
}

/* What is read from a secret place is secret, whatever the place holds. */
void tracker_load(Taint *result, uint32_t offset, unsigned size, bool is_signed) {
    Operand address = take_address(offset);
    unsigned unused_bits = 32 - 8 * size;
    uint32_t all = ~0U >> unused_bits;
    Taint loaded = shadow_load(address.value, size);
    if (register_is_random(address.value)) loaded = taint_if_followed(SECRET_STUB, all);
    note_read(loaded);
    if (address.taint.bits) loaded = joined(loaded, with_bits(address.taint, all));
    if (is_signed) loaded.bits = (int32_t)(loaded.bits << unused_bits) >> unused_bits;
    write_result(result, loaded);
}

/* A stubbed register keeps nothing. */
void tracker_store(const Taint *stored, uint32_t offset, unsigned size) {
    Operand address = take_address(offset);
    Taint taint = stored ? *stored : PUBLIC;
    note_read(taint);
    if (register_is_stubbed(address.value)) return;
    if (address.taint.bits) taint = joined(taint, with_bits(address.taint, ~0U));
    shadow_store(address.value, size, handed_on(taint));
}

void tracker_time(void) {
    findings_add(SINK_TIME, mixed(operands, operand_count, 1));
    operand_count = 0;
}

void tracker_decide(TCGOpcode opcode, TCGCond condition, Sink sink) {
    guard = within_families(opcode, condition, operands, rule_of(opcode, condition, operands).low);
    operand_count = 0;
    findings_add(sink, guard);
    /* A branch that is not taken has run, and so has a move whose two outcomes are followed. */
    if (sink == SINK_BRANCH || guard.bits) flow_cover();
}

/* Unicorn's carry and saturation flags are 0 or 1. */
void tracker_guard(Taint *written) {
    if (!guard.bits) return;
    bool is_one_bit = written == SHADOW_OF(CF) || written == SHADOW_OF(QF);
    *written = joined(*written, handed_on(with_bits(guard, is_one_bit ? 1 : ~0U)));
}

void tracker_forget_register(unsigned number) {
    if (number < 16) SHADOW_OF(regs)[number] = PUBLIC;
}

void tracker_forget_memory(uint32_t address, uint32_t size) {
    if (tracker.is_on) shadow_fill(address, size, PUBLIC);
}

void tracker_start(uint32_t address) {
    if (!tracker.is_on) return;
    shadow_clear_registers();
    flow_start(address);
}

/* From now on, all code is compiled to follow secrets. */
EXPORT void tracker_open(uint32_t followed) {
    shadow_open();
    ways_open();
    findings_open();
    flow_open();
    cache_flush();
    tracker.is_on = true;
    tracker.followed = followed;
}

/* Makes all memory public, and forgets which secrets were read. Findings and coverage stay. */
EXPORT void tracker_reset(void) {
    shadow_clear_memory();
    tracker.is_watching = false;
    tracker.secrets_read = 0;
    tracker.earlier_branch = 0;
}

EXPORT void tracker_watch(bool is_watching) { tracker.is_watching = is_watching; }

EXPORT uint32_t tracker_secrets_read(void) { return tracker.secrets_read; }

EXPORT uint32_t tracker_earlier_branch(void) { return tracker.earlier_branch; }

EXPORT void tracker_mark_memory(uint32_t address, uint32_t size, Secret secret) {
    if (tracker.is_on) shadow_fill(address, size, taint_if_followed(secret, 0xff));
}

EXPORT void tracker_mark_register(unsigned number, uint32_t bits, Secret secret) {
    SHADOW_OF(regs)[number] = with_bits(taint_if_followed(secret, ~0U), bits);
}

/* The bits of a register, or of a byte of memory, that a secret can change. */
EXPORT uint32_t tracker_bits_in_register(unsigned number) { return SHADOW_OF(regs)[number].bits; }

EXPORT uint32_t tracker_bits_in_memory(uint32_t address) { return shadow_load(address, 1).bits; }
