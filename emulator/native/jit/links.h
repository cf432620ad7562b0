/* The ways out of a unit's blocks, gathered as those are emitted, and the blocks that they lead to.
 */
#pragma once

#include "machine/cache.h"

enum { MOST_BLOCKS = 512 };

/* A branch whose depth is not known until the unit's blocks are in order. */
typedef struct {
    uint32_t depth_position;
    uint32_t next_position; /* of the value for LOCAL_NEXT, or 0 if it is an exit */
    unsigned scopes;
    Key target;
} Branch;

typedef struct {
    Key wanted[MOST_BLOCKS];
    unsigned wanted_count;
    Branch *branches;
    unsigned branch_count, branch_capacity;
} Links;

extern Links links;

/* Starts a unit that wants this block. */
void links_begin(Key first);

/* Asks for a further block, if it is worth translating before it is needed. */
void links_want(Key key);

/* For the block being emitted, from within `scopes` scopes of its own: */

/* Goes on at this block, directly if it turns out to be in the unit. */
void links_jump(Key key, unsigned scopes);

/* Returns to the dispatcher. */
void links_exit(uint32_t exit, unsigned scopes);
