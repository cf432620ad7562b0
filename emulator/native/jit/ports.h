/* The pass that marks up a block's operations for the probe. */
#pragma once

#include "probe/probe.h"

/* The probe marks up Unicorn's operations with stores to these ports, far past the end of the
 * processor's state. They are inserted before the optimiser can drop or merge a register write,
 * it must keep them, and they need no temporaries. */
enum { PORT_BASE = 1 << 24, SLOTS_PER_PORT = 64 };

typedef enum {
    PORT_BEGIN,      /* the instruction's condition has passed */
    PORT_FIRST_WORK, /* the two operands on which its time depends */
    PORT_SECOND_WORK,
    PORT_OPERAND, /* a register is read; the slot is the bus */
    PORT_OLD,     /* a register is about to be written */
    PORT_NEW,     /* it has been; the slot is the instruction's cycle */
} Port;

/* Inserts the ports into the block being translated, and completes its instructions. */
void insert_ports(Instruction *instructions, const Probe *probe);
