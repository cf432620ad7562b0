/* Emits the code that counts an instruction's cycles and writes their samples.
 *
 * Within a block most cycle counts are constants, so samples go to fixed offsets from the cursor,
 * which is moved on only where paths part or meet. */
#pragma once

#include "machine/cache.h"
#include "ports.h"

void sampling_begin_block(bool recording);

/* The most cycles that the block can have taken so far. */
unsigned sampling_most_cycles(void);

/* Starts an instruction whose condition has passed. */
void sampling_begin(const Instruction *instruction);

/* Adds the terms for a value that the probe sent to this port. */
void sampling_port(Port port, unsigned slot, TCGArg value);

/* Notes the address of the next transfer, before a load can overwrite the register that has it. */
void sampling_address(TCGArg address);

/* Adds the terms for the next word on the memory bus, which is in LOCAL_VALUE. */
void sampling_transfer(unsigned size, bool is_store);

void sampling_finish(void);

/* Spends a cycle on an instruction whose condition fails. */
void sampling_skip(const Instruction *instruction);

/* The same on a side path, which then leaves for a label. The main path is not affected. */
void sampling_skip_aside(const Instruction *instruction);

/* Brings the cursor and the pipeline's state up to date, for a label or the block's end. */
void sampling_settle(void);

/* What the dispatcher must do to settle up, should the instruction under way give up. */
void sampling_describe(Site *site);
