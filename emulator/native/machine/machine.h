/* The one machine of this WebAssembly instance. */
#pragma once

/* clang-format off: Unicorn's headers depend on this order */
#include "cpu.h"
#include "exec/exec-all.h"
#include "qemu/osdep.h"

#include "internals.h"
#include "tcg/tcg.h"
#include "uc_priv.h"
/* clang-format on */

#include "probe/probe.h"

/* Why a run ended. emulator/machine.ts names them in the same order. */
typedef enum {
    STOP_NONE,
    STOP_PAUSED,
    STOP_LIMIT,
    STOP_WATCHED,
    STOP_RETURNED,
    STOP_READ_UNMAPPED,
    STOP_WRITE_UNMAPPED,
    STOP_WRITE_PROTECTED,
    STOP_FETCH_UNMAPPED,
    STOP_UNALIGNED,
    STOP_ARM_STATE,
    STOP_UNDEFINED,
    STOP_NEEDS_M3,
    STOP_NEEDS_M4,
    STOP_BREAKPOINT,
    STOP_SUPERVISOR_CALL,
    STOP_SLEEP,
} Stop;

/* A call returns here. It is the link register's value at reset, less the Thumb bit. */
#define RETURN_ADDRESS 0xfffffffeU

/* What a snapshot holds besides Unicorn's state and the memory. */
typedef struct {
    uint64_t instructions;
    uint64_t cycles;
    uint32_t pipeline; /* see pipeline_after */
    uint32_t buses[BUS_COUNT];
} Progress;

/* What translated code and the dispatcher hand to each other. */
typedef struct {
    int32_t *cursor; /* the next sample; it moves on even when nothing is recorded */
    int32_t *limit;  /* no block starts that could pass this */
    uint32_t retired;
    Stop fault;
    uint32_t fault_address;
    uint32_t delay; /* cycles that a misaligned access has added */
} Exchange;

typedef struct {
    uc_engine *unicorn;
    TCGContext *tcg;
    CPUARMState *cpu;
    Core core;
    Probe probe;
    Progress progress;
    Exchange exchange;
    uint64_t generator; /* of the random numbers that stubs give */
} Machine;

extern Machine machine;

/* A floating-point register pair, which the bus moves as two words. */
static inline bool is_double_access(const TCGOp *op) {
    return op->opc == INDEX_op_qemu_ld_i64 || op->opc == INDEX_op_qemu_st_i64;
}

/* The function that a call operation calls. */
static inline uintptr_t helper_of(const TCGOp *call) {
    return call->args[TCGOP_CALLO(call) + TCGOP_CALLI(call)];
}
