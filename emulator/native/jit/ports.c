#include "ports.h"

#include "machine/machine.h"
#include "probe/timing.h"

static void insert_port(TCGOp *port, Port kind, unsigned slot, TCGArg value) {
    port->args[0] = value;
    port->args[1] = tcgv_ptr_arg(machine.tcg, machine.tcg->cpu_env);
    port->args[2] = PORT_BASE + kind * SLOTS_PER_PORT + slot;
}

static TCGOp *port_after(TCGOp *op, Port kind, unsigned slot, TCGArg value) {
    TCGOp *port = tcg_op_insert_after(machine.tcg, op, INDEX_op_st_i32);
    insert_port(port, kind, slot, value);
    return port;
}

static void port_before(TCGOp *op, Port kind, unsigned slot, TCGArg value) {
    insert_port(tcg_op_insert_before(machine.tcg, op, INDEX_op_st_i32), kind, slot, value);
}

static TCGArg register_argument(unsigned number) {
    return tcgv_i32_arg(machine.tcg, machine.tcg->cpu_R[number]);
}

/* The program counter is no data register, and counts as none. */
static unsigned register_of(TCGArg argument) {
    ptrdiff_t number = arg_temp(argument) - arg_temp(register_argument(0));
    return number >= 0 && number < 15 ? number : NO_REGISTER;
}

static bool ends_instruction(const TCGOp *op) { return !op || op->opc == INDEX_op_insn_start; }

/* The operation after which the instruction is sure to run: the last branch that skips it. */
static TCGOp *end_of_condition(TCGOp *start, const Instruction *instruction) {
    bool in_it_block = instruction->it_state != 0 && instruction->it_state < 0xe0;
    if (!in_it_block && instruction->class != CLASS_BRANCH_IF) return start;

    TCGOp *last = start;
    for (TCGOp *op = QTAILQ_NEXT(start, link); !ends_instruction(op); op = QTAILQ_NEXT(op, link)) {
        if (op->opc != INDEX_op_brcond_i32) continue;
        if (last == start || op->args[3] == last->args[3]) last = op;
    }
    return last;
}

/* Each word that a multiple load brings has a cycle of its own, in which its register changes. */
typedef struct {
    TCGArg holders[SLOTS_PER_PORT];
} Words;

static unsigned slot_of(const Words *words, const Instruction *instruction, TCGArg value) {
    if (!is_multiple(instruction)) return 0;
    for (unsigned slot = instruction->transfers; slot > 0; slot--) {
        if (words->holders[slot] == value) return slot;
    }
    return 0;
}

static void probe_instruction(TCGOp *start, Instruction *instruction, const Probe *probe) {
    instruction->it_state = start->args[1];

    TCGOp *op = end_of_condition(start, instruction);
    if (timing_of(instruction, machine.core).most_work) {
        op = port_after(op, PORT_FIRST_WORK, 0, register_argument(instruction->n));
        op = port_after(op, PORT_SECOND_WORK, 0, register_argument(instruction->m));
    }
    op = port_after(op, PORT_BEGIN, 0, tcgv_ptr_arg(machine.tcg, machine.tcg->cpu_env));

    Words words = {0};
    unsigned operands = 0;
    while (op = QTAILQ_NEXT(op, link), !ends_instruction(op)) {
        if (op->opc == INDEX_op_qemu_ld_i32) words.holders[++instruction->transfers] = op->args[0];
        if (op->opc == INDEX_op_qemu_st_i32) instruction->transfers++;
        if (is_double_access(op)) instruction->transfers += 2;
        if (op->opc == INDEX_op_call || machine.tcg->tcg_op_defs[op->opc].nb_oargs != 1) continue;

        /* Unicorn reads a register by copying it, or by adding an offset to it. */
        bool reads = op->opc == INDEX_op_mov_i32 || op->opc == INDEX_op_add_i32;
        if (reads && register_of(op->args[1]) != NO_REGISTER && operands < BUS_MEMORY) {
            if (probe_counts(probe, TERM_OPERAND_BUS))
                port_before(op, PORT_OPERAND, operands, op->args[1]);
            operands++;
        }

        TCGArg output = op->args[0];
        if (register_of(output) == NO_REGISTER) continue;
        instruction->written |= 1 << register_of(output);
        if (probe_counts(probe, TERM_DISTANCE)) port_before(op, PORT_OLD, 0, output);
        if (probe_counts(probe, TERM_DISTANCE) || probe_counts(probe, TERM_WEIGHT)) {
            op = port_after(op, PORT_NEW, slot_of(&words, instruction, op->args[1]), output);
        }
    }
}

/* Unicorn polls for a stop request after every load and store. Our blocks stop by their budget. */
static bool is_poll(const TCGOp *op) {
    if (op->opc != INDEX_op_call) return false;
    unsigned sizes;
    return strstr(tcg_describe_helper(machine.tcg, helper_of(op), &sizes), "check_exit_request");
}

void insert_ports(Instruction *instructions, const Probe *probe) {
    TCGOp *op, *next;
    QTAILQ_FOREACH_SAFE(op, &machine.tcg->ops, link, next) {
        if (is_poll(op)) tcg_op_remove(machine.tcg, op);
    }
    QTAILQ_FOREACH(op, &machine.tcg->ops, link) {
        if (op->opc == INDEX_op_insn_start) probe_instruction(op, instructions++, probe);
    }
}
