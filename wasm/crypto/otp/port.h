/* The evaluator's one peripheral. Behind it lie the garbled program, too large for the
 * RAM, and the one-time memories, which no probe reaches. lab/systems/otp/port.ts is
 * its other side. */
#pragma once

#include "table.h"

enum { INSTRUCTIONS_PER_BLOCK = 256, TABLES_PER_BLOCK = 16, MOST_SHARE_BYTES = 512 };

typedef enum {
    READ_HEADER,
    READ_INSTRUCTIONS, /* a block, from number `index` */
    READ_TABLES,       /* likewise */
    READ_SENDER_LABEL, /* into labels[0] */
    QUERY_MEMORY,      /* for `bit`, into labels[0] and `share` */
    READ_HASHES,       /* of an output, into both labels */
    RETURN_LABEL,      /* an output's, from labels[0] to the sender */
} command;

typedef struct {
    uint32_t instruction_count, slot_count;
    uint32_t marked_from, marked_to;
    uint32_t sender_bits, receiver_bits, output_bits;
    /* The hold-off. The memories' shares add up to a key, or to a mask for each output.
     */
    uint32_t share_bytes, masks_outputs;
} header;

typedef struct {
    uint32_t command, index, bit, refused;
    label labels[2];
    uint8_t share[MOST_SHARE_BYTES];
    uint32_t instructions[INSTRUCTIONS_PER_BLOCK];
    table tables[TABLES_PER_BLOCK];
    header header;
} port;

#ifdef __arm__

#define PORT ((port *)0x40000000)

static inline void await_answer(void) {
    __asm__ volatile("wfi" ::: "memory");
}

#else

extern port host_port;
#define PORT (&host_port)

__attribute__((import_module("host"), import_name("serve"))) void serve(port *at);

static inline void await_answer(void) {
    serve(PORT);
}

#endif

/* False if it was refused. */
static inline bool request(command what, uint32_t index) {
    PORT->command = what;
    PORT->index = index;
    await_answer();
    return !PORT->refused;
}
