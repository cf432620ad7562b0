/* The receiver's device. It runs any garbled program, and has no secret: a probe may
 * see every label that it handles. */
#include "firmware.h"
#include "instruction.h"
#include "port.h"

/* wasm/crypto/otp/otp.ts names these in the same order. */
typedef enum { EVALUATED, MEMORY_REFUSED, UNKNOWN_LABEL, BAD_PROGRAM } status;

#ifndef __arm__
port host_port;
#endif

uint32_t alarm_raised;

static const header *const HEADER = &PORT->header;
static registers r;
static label *memory;
static uint32_t tables_used, outputs_done, memory_latency;

/* The XOR of the shares of all memories. While one is missing, it is random. */
static union {
    label key;
    uint8_t bytes[MOST_SHARE_BYTES];
} release;

/* A value is a big-endian number, and its first wire is its lowest bit. */
static uint32_t byte_of(uint32_t bit, uint32_t width) {
    return (width - 1) / 8 - bit / 8;
}

STAGE static status query_memories(const uint8_t *input) {
    label *next = memory;
    for (uint32_t i = 0; i < HEADER->sender_bits; i++) {
        request(READ_SENDER_LABEL, i);
        label_copy(next++, &PORT->labels[0]);
    }
    for (uint32_t at = 0; at < MOST_SHARE_BYTES; at++)
        release.bytes[at] = 0;
    for (uint32_t i = 0; i < HEADER->receiver_bits; i++) {
        PORT->bit = input[byte_of(i, HEADER->receiver_bits)] >> i % 8 & 1;
        if (!request(QUERY_MEMORY, i)) return MEMORY_REFUSED;
        label_copy(next++, &PORT->labels[0]);
        for (uint32_t at = 0; at < HEADER->share_bytes; at++)
            release.bytes[at] ^= PORT->share[at];
    }
    return EVALUATED;
}

/* A label that is neither of the wire's two has neither of the published hashes. */
STAGE static status decode_output(uint8_t *output, const label *held) {
    static const label no_key;
    uint32_t number = outputs_done++;
    if (!request(READ_HASHES, number)) return BAD_PROGRAM;
    label digest;
    hash_labels(&digest, FOR_OUTPUT, held,
                HEADER->masks_outputs ? &no_key : &release.key, number);
    uint32_t value = label_equals(&digest, &PORT->labels[1]);
    if (!(value | label_equals(&digest, &PORT->labels[0]))) return UNKNOWN_LABEL;
    if (HEADER->masks_outputs) value ^= release.bytes[number / 8] >> number % 8 & 1;
    output[byte_of(number, HEADER->output_bits)] |= value << number % 8;

    label_copy(&PORT->labels[0], held);
    request(RETURN_LABEL, number);
    return EVALUATED;
}

static status next_table(opcode code) {
    uint32_t number = tables_used++, place = number % TABLES_PER_BLOCK;
    if (code > EVAL_BC || (place == 0 && !request(READ_TABLES, number)))
        return BAD_PROGRAM;
    evaluate_table(&r.c, &PORT->tables[place], first_operand(code, &r),
                   second_operand(code, &r), number);
    return EVALUATED;
}

/* The emulated RAM answers at once. A slower memory is played by a loop that spends its
 * latency. One turn of that loop takes four cycles on the M0, and three on the others.
 */
STAGE static void wait_for_memory(void) {
#ifdef __arm__
    enum { TURN = __ARM_ARCH < 7 ? 4 : 3 };
    uint32_t left = memory_latency;
    __asm__ volatile(".syntax unified\n1: subs %0, %1\n bhi 1b"
                     : "+l"(left)
                     : "i"(TURN)
                     : "cc");
#endif
}

STAGE static status run_gates(uint8_t *output, uint32_t from, uint32_t to) {
    label *const cells = memory;
    const uint32_t slot_count = HEADER->slot_count;
    const bool is_slow = memory_latency > 0;
    for (uint32_t at = from; at < to; at++) {
        if (at % INSTRUCTIONS_PER_BLOCK == 0) request(READ_INSTRUCTIONS, at);
        uint32_t instruction = PORT->instructions[at % INSTRUCTIONS_PER_BLOCK];
        if (address_of(instruction) >= slot_count) return BAD_PROGRAM;
        opcode code = opcode_of(instruction);
        label *cell = &cells[address_of(instruction)];
        if (is_slow && needs_memory(code)) wait_for_memory();
        if (run_if_free(code, &r, cell)) continue;
        status result = code == OUT ? decode_output(output, cell) : next_table(code);
        if (result) return result;
    }
    return EVALUATED;
}

/* Only so that a window can name them, as a trigger pin would on a board. */
STAGE static status marked_gates(uint8_t *output) {
    return run_gates(output, HEADER->marked_from, HEADER->marked_to);
}

static void clear(uint8_t *output) {
    for (uint32_t bit = 0; bit < HEADER->output_bits; bit += 8)
        output[bit / 8] = 0;
}

/* The cycles that each access to a label in memory, or to a table, takes from now on.
 */
ENTRY void otp_set_latency(uint32_t cycles) {
    memory_latency = cycles;
}

/* `labels` has room for `room` of them. After a failure, the output is zeros. */
ENTRY status otp_evaluate(const uint8_t *input, uint8_t *output, label *labels,
                          uint32_t room) {
    request(READ_HEADER, 0);
    memory = labels;
    tables_used = outputs_done = 0;
    clear(output);
    status result = HEADER->slot_count > room ? BAD_PROGRAM : query_memories(input);
    if (!result) result = run_gates(output, 0, HEADER->marked_from);
    if (!result) result = marked_gates(output);
    if (!result)
        result = run_gates(output, HEADER->marked_to, HEADER->instruction_count);
    if (result) clear(output);
    alarm_raised = result;
    return result;
}
