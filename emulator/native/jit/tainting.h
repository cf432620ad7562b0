/* Emits the calls that keep the shadows of taint/ up to date. Nothing is emitted unless they are
 * on. */
#pragma once

#include "machine/cache.h"
#include "ports.h"

/* Before an instruction's first operation. */
void tainting_arrive(const Instruction *instruction);

/* Before the branch that would skip it. */
void tainting_decide(const TCGOp *op);

/* Before a port of the probe. */
void tainting_port(Port port, TCGArg value);

/* Before an operation that only computes or touches the processor's state, or a helper's call. */
void tainting_compute(const TCGOp *op);
void tainting_call(const TCGOp *op, const char *name);

/* Before a load or a store, whose result may overwrite its address; and after each of its words. */
void tainting_note_address(TCGArg address);
void tainting_transfer(TCGArg value, bool is_store, unsigned offset, unsigned size, bool is_signed);

/* Where an instruction that has a condition ends, whether or not it ran. */
void tainting_rejoin(void);
