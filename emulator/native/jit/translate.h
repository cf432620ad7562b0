/* Has Unicorn decode one block into TCG operations, and prepares those for the back end. */
#pragma once

#include "machine/cache.h"

/* Bounds the cycles of a block, and so how far short of a limit single steps must take over. */
enum { MOST_INSTRUCTIONS_PER_BLOCK = 64 };

typedef struct {
    Key key;
    unsigned length;
    Instruction instructions[MOST_INSTRUCTIONS_PER_BLOCK];
} Translation;

/* Leaves the operations in machine.tcg, or returns why the block's first instruction cannot run. */
Stop translate(Key key, Translation *translation);
