/* The cycle model, as docs/reference/models.md describes it. */
#pragma once

#include "instruction.h"

/* An instruction spends `lead` cycles getting ready, one cycle on its work, one more on each word
 * if it moves several, and `trail` cycles refilling the pipeline. */
typedef struct {
    uint8_t lead;
    uint8_t trail;
    bool overlaps;     /* after a load, it saves its lead cycle */
    bool waits;        /* for an address that the instruction before it computed */
    uint8_t most_work; /* if its lead grows with its operands: by this much at most */
} Timing;

/* VLDM of 32 words that waits for its address. */
enum { MOST_CYCLES_PER_INSTRUCTION = 34 };

Timing timing_of(const Instruction *instruction, Core core);

/* What an instruction leaves in the pipeline for the next: the registers that it wrote, and
 * whether it was a single load. 0 is an empty pipeline. */
enum { AFTER_LOAD = 1 << 16 };
uint32_t pipeline_after(const Instruction *instruction, Core core);

/* A bit for each register that goes into the instruction's address. */
uint32_t address_registers(const Instruction *instruction);

/* The lead of an instruction that follows this state of the pipeline. */
unsigned lead_after(uint32_t pipeline, const Instruction *instruction, Timing timing);

/* The cycles that a division adds to its lead. */
uint32_t division_work(uint32_t dividend, uint32_t divisor);

/* The cycles that an access adds when it is not aligned to its size. */
unsigned misalignment_cycles(uint32_t address, unsigned size);
