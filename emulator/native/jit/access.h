/* Emits the guest's loads and stores. */
#pragma once

#include "machine/cache.h"

/* Emits code that leaves the instruction to the careful path, if the stack's top is not zero. */
typedef void (*GiveUpIf)(void);

void emit_guest_access(const TCGOp *op, const Instruction *instruction, bool is_first, Mode mode,
                       GiveUpIf give_up_if);
