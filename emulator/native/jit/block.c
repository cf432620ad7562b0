#include "block.h"

#include "access.h"
#include "links.h"
#include "locals.h"
#include "operations.h"
#include "sampling.h"
#include "tainting.h"
#include "wasm.h"

/* A skip for each instruction, and two more within a STREX. */
enum { MOST_LABELS = 3 * MOST_INSTRUCTIONS_PER_BLOCK };

typedef struct {
    unsigned order; /* among the block's labels */
    bool is_skip;   /* an instruction whose condition fails goes here */
    uint32_t cached_globals;
} Label;

/* Where the program goes at the block's end, as far as this path has said. */
typedef struct {
    bool known;
    bool changes_mode;
    uint32_t address;
    uint32_t it_state;
} Successor;

static struct {
    const Translation *translation;
    const Instruction *instruction;
    enum { DECIDING, RUNNING, FINISHED } phase;
    unsigned accesses;
    bool reachable;
    Successor successor;
    unsigned label_count, labels_passed;
    Label labels[MOST_LABELS];
} block;

/* Branches within a block only go forward, so each label is the end of one nested scope. */
static unsigned open_scopes(void) { return block.label_count - block.labels_passed; }

static void open_labels(void) {
    const TCGOp *op;
    QTAILQ_FOREACH(op, &machine.tcg->ops, link) {
        if (op->opc != INDEX_op_set_label) continue;
        block.labels[arg_label(op->args[0])->id] =
            (Label){.order = block.label_count++, .cached_globals = ~0U};
        open_scope(BLOCK);
    }
}

static void finish_instruction(void) {
    if (block.phase == RUNNING) sampling_finish();
    /* If it is still deciding, the optimiser knew that its condition fails. */
    if (block.phase == DECIDING) sampling_skip(block.instruction);
    block.phase = FINISHED;
}

static void start_instruction(void) {
    finish_instruction();
    block.instruction = block.instruction ? block.instruction + 1 : block.translation->instructions;
    block.phase = DECIDING;
    block.accesses = 0;
    block.successor = (Successor){0};
    tainting_arrive(block.instruction);
}

static void emit_branch(const TCGOp *op) {
    const TCGOpDef *shape = &machine.tcg->tcg_op_defs[op->opc];
    Label *label = &block.labels[arg_label(op->args[shape->nb_args - 1])->id];
    if (block.phase == DECIDING) tainting_decide(op);
    if (op->opc == INDEX_op_br) emit_const(1);
    else push_condition(op);

    open_scope(IF);
    label->is_skip = block.phase == DECIDING;
    if (label->is_skip) sampling_skip_aside(block.instruction);
    emit_indexed(BR, 1 + label->order - block.labels_passed);
    emit(END);
    label->cached_globals &= cached_globals;
}

static void emit_label(const TCGOp *op) {
    const Label *label = &block.labels[arg_label(op->args[0])->id];
    if (label->is_skip) {
        finish_instruction();
        sampling_settle();
        block.successor = (Successor){0};
    }
    emit(END);
    block.labels_passed++;
    cached_globals = label->cached_globals & (block.reachable ? cached_globals : ~0U);
    block.reachable = true;
    if (label->is_skip) tainting_rejoin();
}

static void emit_exit(void) {
    if (block.phase == RUNNING) tainting_rejoin();
    finish_instruction();
    sampling_settle();
    get(LOCAL_RETIRED);
    emit_with_const(I32_ADD, (int32_t)block.translation->length);
    set(LOCAL_RETIRED);

    Key key = block.translation->key;
    if (block.successor.known && !block.successor.changes_mode) {
        key.address = block.successor.address;
        key.it_state = block.successor.it_state;
        links_jump(key, open_scopes());
    } else {
        links_exit(EXIT_NEXT, open_scopes());
    }
    block.reachable = false;
}

static void leave_by_site(Stop raises, unsigned inner_scopes) {
    Site site = {
        .address = block.instruction->address,
        .it_state = block.instruction->it_state,
        .retired = block.instruction - block.translation->instructions,
        .raises = raises,
    };
    sampling_describe(&site);
    links_exit(cache_add_site(site), open_scopes() + inner_scopes);
}

static void give_up_if(void) {
    open_scope(IF);
    leave_by_site(STOP_NONE, 1);
    emit(END);
}

static Stop exception_of(Class class) {
    if (class == CLASS_BREAKPOINT) return STOP_BREAKPOINT;
    if (class == CLASS_SUPERVISOR_CALL) return STOP_SUPERVISOR_CALL;
    return class == CLASS_SLEEP ? STOP_SLEEP : STOP_UNDEFINED;
}

/* The helpers that would leave by siglongjmp are never called. */
static void emit_call_or_exception(const TCGOp *op) {
    uintptr_t function = helper_of(op);
    unsigned sizes;
    const char *name = tcg_describe_helper(machine.tcg, function, &sizes);
    if (strcmp(name, "yield") == 0) return; /* there is no one to yield to */

    if (strstr(name, "exception") || strcmp(name, "wfi") == 0 || strcmp(name, "wfe") == 0) {
        leave_by_site(exception_of(block.instruction->class), 0);
        block.reachable = false;
    } else {
        tainting_call(op, name);
        emit_helper_call(op, function, sizes);
        block.successor.changes_mode |= block.instruction->class == CLASS_SYSTEM;
    }
}

static void follow_successor(const TCGOp *op) {
    Successor *successor = &block.successor;
    if (op->opc == INDEX_op_st_i32) {
        if (op->args[2] == offsetof(CPUARMState, thumb)) successor->changes_mode = true;
        if (op->args[2] == offsetof(CPUARMState, condexec_bits)) {
            successor->changes_mode |= !is_constant(op->args[0], &successor->it_state);
        }
    } else if (op->args[0] == tcgv_i32_arg(machine.tcg, machine.tcg->cpu_R[15])) {
        successor->known = op->opc == INDEX_op_movi_i32;
        successor->address = op->args[1];
    }
}

static void emit_port(const TCGOp *op) {
    Port port = (op->args[2] - PORT_BASE) / SLOTS_PER_PORT;
    tainting_port(port, op->args[0]);
    if (port == PORT_BEGIN) {
        sampling_begin(block.instruction);
        block.phase = RUNNING;
    } else {
        sampling_port(port, op->args[2] % SLOTS_PER_PORT, op->args[0]);
    }
}

static void emit_operation(const TCGOp *op) {
    switch (op->opc) {
    case INDEX_op_insn_start:
        start_instruction();
        break;
    case INDEX_op_br:
    case INDEX_op_brcond_i32:
    case INDEX_op_brcond2_i32:
        emit_branch(op);
        break;
    case INDEX_op_set_label:
        emit_label(op);
        break;
    case INDEX_op_exit_tb:
        emit_exit();
        break;
    case INDEX_op_call:
        emit_call_or_exception(op);
        break;
    case INDEX_op_qemu_ld_i32:
    case INDEX_op_qemu_st_i32:
    case INDEX_op_qemu_ld_i64:
    case INDEX_op_qemu_st_i64:
        emit_guest_access(op, block.instruction, block.accesses++ == 0, block.translation->key.mode,
                          give_up_if);
        break;
    case INDEX_op_goto_tb:
    case INDEX_op_discard:
    case INDEX_op_mb:
        break;
    default:
        if (op->opc == INDEX_op_st_i32 && (int32_t)op->args[2] >= PORT_BASE) {
            emit_port(op);
        } else {
            follow_successor(op);
            tainting_compute(op);
            emit_computation(op);
        }
    }
}

/* Returns where the block's most cycles belong, which are known only once it is emitted. */
static uint32_t emit_budget_check(void) {
    get(LOCAL_CURSOR);
    emit(I32_CONST);
    uint32_t cost = emit_blank();
    emit(I32_ADD);
    get(LOCAL_LIMIT);
    emit(I32_GT_U);
    open_scope(IF);
    links_exit(EXIT_STOPPED, 1);
    emit(END);
    return cost;
}

void emit_block(const Translation *translation) {
    block.translation = translation;
    block.instruction = NULL;
    block.phase = FINISHED;
    block.reachable = true;
    block.label_count = block.labels_passed = 0;
    operations_begin_block();
    sampling_begin_block(translation->key.recording);

    bool has_budget = translation->key.mode == MODE_WHOLE;
    uint32_t cost = has_budget ? emit_budget_check() : 0;
    open_labels();
    const TCGOp *op;
    QTAILQ_FOREACH(op, &machine.tcg->ops, link) {
        if (block.reachable || op->opc == INDEX_op_set_label) emit_operation(op);
    }
    /* One cycle more, so that the budget also covers an instruction that raises an exception. */
    if (has_budget) patch(cost, (sampling_most_cycles() + 1) * sizeof(int32_t));
}
