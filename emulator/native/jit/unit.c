#include "unit.h"

#include "block.h"
#include "links.h"
#include "locals.h"
#include "machine/memory.h"
#include "module.h"

/* An optimising compiler's time grows faster than the size of a function. */
enum { ENOUGH_BYTES = 24 * 1024 };

typedef struct {
    Key key;
    uint32_t start, end; /* in `code` */
    unsigned first_branch, branch_end;
    bool loops;
} Block;

static struct {
    Block blocks[MOST_BLOCKS];
    unsigned block_count;
    unsigned temp_count;
} unit;

static Stop add_block(Key key) {
    static Translation translation;
    Stop refusal = translate(key, &translation);
    if (refusal) return refusal;

    Block *block = &unit.blocks[unit.block_count++];
    *block = (Block){.key = key, .start = code.size, .first_branch = links.branch_count};
    emit_block(&translation);
    block->end = code.size;
    block->branch_end = links.branch_count;
    unit.temp_count = MAX(unit.temp_count, (unsigned)machine.tcg->nb_temps);

    const Instruction *last = &translation.instructions[translation.length - 1];
    if (last->is_call) links_want(key_of(last->address + last->size, 0, key.mode, key.recording));
    return STOP_NONE;
}

static int by_address(const void *left, const void *right) {
    Key a = ((const Block *)left)->key, b = ((const Block *)right)->key;
    if (a.address != b.address) return a.address < b.address ? -1 : 1;
    return a.it_state - b.it_state;
}

/* The function is laid out like this, so a jump forward is direct, and so is a loop of one block:
 *
 *   block loop  block block block  br_table  end (block 0)  end (block 1)  end (block 2)  end end
 *
 * Each block has a scope of its own around it, which is a loop if it jumps to its own start. */
static void link_branch(unsigned from, const Branch *branch) {
    Block wanted = {.key = branch->target};
    const Block *target = !branch->next_position ? NULL
                                                 : bsearch(&wanted, unit.blocks, unit.block_count,
                                                           sizeof(Block), by_address);
    unsigned own_scope = branch->scopes, table_scope = own_scope + unit.block_count - from;
    if (!target) {
        patch(branch->depth_position, table_scope + 1); /* a blank for LOCAL_NEXT is EXIT_NEXT */
        return;
    }
    unsigned to = target - unit.blocks;
    patch(branch->next_position, to);
    patch(branch->depth_position, to >= from ? own_scope + to - from : table_scope);
    unit.blocks[from].loops |= to == from;
}

static void link_blocks(void) {
    qsort(unit.blocks, unit.block_count, sizeof(Block), by_address);
    for (unsigned from = 0; from < unit.block_count; from++) {
        const Block *block = &unit.blocks[from];
        for (unsigned i = block->first_branch; i < block->branch_end; i++)
            link_branch(from, &links.branches[i]);
    }
}

static void load_local(unsigned local, const void *variable) {
    emit_read(variable);
    set(local);
}

static void emit_function(const uint8_t *blocks) {
    emit_bytes((const uint8_t[]){2, 1, TYPE_I64}, 3);
    emit_unsigned(LOCAL_TEMPS + unit.temp_count - LOCAL_CURSOR);
    emit(TYPE_I32);
    load_local(LOCAL_CURSOR, &machine.exchange.cursor);
    load_local(LOCAL_LIMIT, &machine.exchange.limit);
    load_local(LOCAL_RETIRED, &machine.exchange.retired);
    for (unsigned bus = 0; bus < BUS_COUNT; bus++)
        load_local(LOCAL_BUSES + bus, &machine.progress.buses[bus]);

    open_scope(BLOCK);
    open_scope(LOOP);
    for (unsigned i = 0; i < unit.block_count; i++) open_scope(BLOCK);
    get(LOCAL_NEXT);
    emit_indexed(BR_TABLE, unit.block_count - 1);
    for (unsigned i = 0; i < unit.block_count; i++) emit_unsigned(i);
    for (const Block *block = unit.blocks; block < unit.blocks + unit.block_count; block++) {
        emit(END);
        open_scope(block->loops ? LOOP : BLOCK);
        emit_bytes(blocks + block->start, block->end - block->start);
        emit(END);
    }
    emit(END);
    emit(END);

    emit_write(&machine.exchange.cursor, LOCAL_CURSOR);
    emit_write(&machine.exchange.retired, LOCAL_RETIRED);
    get(LOCAL_NEXT);
    emit(END);
}

static UnitFunction install(unsigned number) {
    Buffer blocks = code;
    code = (Buffer){0};
    module_open();
    emit_function(blocks.bytes);
    UnitFunction function = module_install(number);
    g_free(code.bytes);
    code = blocks;
    return function;
}

Stop unit_compile(Key key) {
    unsigned number = cache_reserve_unit();
    /* The first unit since a flush: no code that was translated before is in use. */
    if (number == 0) memory_release_code();
    module_begin();
    code.size = unit.block_count = unit.temp_count = 0;
    links_begin(key);

    Stop refusal = add_block(key);
    if (refusal) return refusal;
    for (unsigned i = 1; i < links.wanted_count && code.size < ENOUGH_BYTES; i++)
        add_block(links.wanted[i]);

    link_blocks();
    UnitFunction function = install(number);
    for (unsigned i = 0; i < unit.block_count; i++)
        cache_add((Entry){unit.blocks[i].key, function, i});
    return STOP_NONE;
}
