#include "links.h"

#include "locals.h"
#include "machine/memory.h"
#include "translate.h"
#include "wasm.h"

/* Single steps seldom go further than a block. */
enum { MOST_SINGLE_BLOCKS = MOST_INSTRUCTIONS_PER_BLOCK };

Links links;

void links_begin(Key first) {
    links.wanted[0] = first;
    links.wanted_count = 1;
    links.branch_count = 0;
}

/* What looks like code may be data. In flash that is harmless, as it never runs. In RAM every
 * write to it would flush the cache. */
void links_want(Key key) {
    unsigned most = key.mode == MODE_WHOLE ? MOST_BLOCKS : MOST_SINGLE_BLOCKS;
    if (is_careful(key.mode) || links.wanted_count == most) return;
    if (memory_is_writable(key.address) || cache_find(key)) return;
    for (unsigned i = 0; i < links.wanted_count; i++) {
        if (links.wanted[i].bits == key.bits) return;
    }
    links.wanted[links.wanted_count++] = key;
}

static void emit_branch(Branch branch) {
    set(LOCAL_NEXT);
    emit(BR);
    branch.depth_position = emit_blank();
    if (links.branch_count == links.branch_capacity) {
        links.branch_capacity = 2 * links.branch_capacity + 256;
        links.branches = g_renew(Branch, links.branches, links.branch_capacity);
    }
    links.branches[links.branch_count++] = branch;
}

void links_exit(uint32_t exit, unsigned scopes) {
    emit_const((int32_t)exit);
    emit_branch((Branch){.scopes = scopes});
}

void links_jump(Key key, unsigned scopes) {
    links_want(key);
    if (key.mode != MODE_WHOLE || cache_is_boundary(key.address)) {
        links_exit(EXIT_NEXT, scopes);
        return;
    }
    emit(I32_CONST);
    emit_branch((Branch){.next_position = emit_blank(), .scopes = scopes, .target = key});
}
