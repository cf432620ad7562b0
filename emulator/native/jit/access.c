#include "access.h"

#include "locals.h"
#include "machine/memory.h"
#include "module.h"
#include "operations.h"
#include "sampling.h"
#include "tainting.h"

typedef struct {
    bool is_store;
    TCGArg address;
    unsigned offset;
    unsigned size;
    bool is_signed;
    bool must_align;
    GiveUpIf give_up_if;
} Access;

static void push_entry(Access access, unsigned offset) {
    push(access.address);
    if (offset) emit_with_const(I32_ADD, (int32_t)offset);
    emit_with_const(I32_SHR_U, GUEST_PAGE_BITS);
    emit_with_const(I32_SHL, 2);
    emit_access(I32_LOAD, (uint32_t)(access.is_store ? write_entries : read_entries));
}

/* Gives up unless `words` accesses from this one upwards are aligned and lie in one region. */
static void emit_check(Access access, unsigned words) {
    push_entry(access, 0);
    keep(LOCAL_ENTRY);
    if (access.size == 1) {
        emit(I32_EQZ);
    } else {
        emit_with_const(I32_XOR, -1);
        push(access.address);
        emit(I32_OR);
        emit_with_const(I32_AND, (int32_t)access.size - 1);
    }
    if (words > 1) {
        push_entry(access, 4 * (words - 1));
        get(LOCAL_ENTRY);
        emit(I32_XOR);
        emit(I32_OR);
    }
    access.give_up_if();
}

static void emit_direct(Access access) {
    static const uint8_t stores[] = {[1] = I32_STORE8, [2] = I32_STORE16, [4] = I32_STORE};
    static const uint8_t loads[] = {[1] = I32_LOAD8_U, [2] = I32_LOAD16_U, [4] = I32_LOAD};
    push(access.address);
    get(LOCAL_ENTRY);
    emit(I32_ADD);
    if (access.is_store) get(LOCAL_VALUE);
    emit_access((access.is_store ? stores : loads)[access.size], 1 + access.offset);
    if (!access.is_store) set(LOCAL_VALUE);
}

static void emit_careful(Access access) {
    push(access.address);
    emit_with_const(I32_ADD, (int32_t)access.offset);
    emit_const((int32_t)access.size);
    emit_const(access.must_align);
    if (access.is_store) {
        get(LOCAL_VALUE);
        emit_call((uintptr_t)memory_store, (Signature){.parameters = 4});
    } else {
        emit_call((uintptr_t)memory_load, (Signature){.parameters = 3, .result_words = 1});
        set(LOCAL_VALUE);
    }
    emit_read(&machine.exchange.fault);
    access.give_up_if();
}

static void emit_transfer(const TCGOp *op, unsigned word, Access access, Mode mode) {
    access.offset = 4 * word;
    if (word == 0) {
        sampling_address(access.address);
        tainting_note_address(access.address);
    }
    if (access.is_store) {
        push(op->args[word]);
        set(LOCAL_VALUE);
    }
    if (is_careful(mode)) emit_careful(access);
    else emit_direct(access);
    tainting_transfer(op->args[word], access.is_store, access.offset, access.size,
                      access.is_signed);

    if (!access.is_store) {
        get(LOCAL_VALUE);
        if (access.is_signed) emit(access.size == 1 ? I32_EXTEND8_S : I32_EXTEND16_S);
        pop_output(op, word);
    }
    sampling_transfer(access.size, access.is_store);
}

void emit_guest_access(const TCGOp *op, const Instruction *instruction, bool is_first, Mode mode,
                       GiveUpIf give_up_if) {
    unsigned words = is_double_access(op) ? 2 : 1;
    MemOp kind = get_memop(op->args[words + 1]);
    Access access = {
        .is_store = op->opc == INDEX_op_qemu_st_i32 || op->opc == INDEX_op_qemu_st_i64,
        .address = op->args[words],
        .size = memop_size(kind) / words,
        .is_signed = kind & MO_SIGN,
        /* Unicorn lets an unaligned LDM, STM, LDRD or STRD pass. A real core faults. */
        .must_align = kind & MO_AMASK || is_multiple(instruction),
        .give_up_if = give_up_if,
    };
    if (!is_careful(mode)) {
        /* A multiple transfer is checked whole, so that it never gives up half done. */
        if (!is_multiple(instruction)) emit_check(access, 1);
        else if (is_first) emit_check(access, instruction->transfers);
    }
    for (unsigned word = 0; word < words; word++) emit_transfer(op, word, access, mode);
}
