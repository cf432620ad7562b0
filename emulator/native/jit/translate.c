#include "translate.h"

#include "machine/memory.h"
#include "ports.h"
#include "taint/marks.h"

/* Unicorn's models accept some instructions that the real cores lack, such as IT on the M0. */
static Stop read_instruction(uint32_t address, Instruction *instruction) {
    uint16_t first, second = 0;
    if (!memory_fetch(address, &first)) return STOP_FETCH_UNMAPPED;
    if (is_wide(first) && !memory_fetch(address + 2, &second)) return STOP_FETCH_UNMAPPED;
    *instruction = classify(address, first, second);
    if (instruction->since <= machine.core) return STOP_NONE;
    if (instruction->since == CORE_NONE) return STOP_UNDEFINED;
    return instruction->since == CORE_M3 ? STOP_NEEDS_M3 : STOP_NEEDS_M4;
}

/* Reads on from the first instruction, and returns how many Unicorn may take. */
static unsigned read_ahead(Instruction *instructions, unsigned most) {
    unsigned count = 1;
    for (; count < most && instructions[count - 1].target == TARGET_NONE; count++) {
        uint32_t address = instructions[count - 1].address + instructions[count - 1].size;
        /* A mark reads the registers, which only at the start of a block are all in their place. */
        if (cache_is_boundary(address) || marks_lie_before(address)) break;
        if (read_instruction(address, &instructions[count])) break;
    }
    return count;
}

static unsigned decode(Key key, unsigned most) {
    TranslationBlock block = {0};
    cpu_get_tb_cpu_state(machine.cpu, &block.pc, &block.cs_base, &block.flags);
    block.pc = key.address;
    FIELD_DP32(block.flags, TBFLAG_AM32, CONDEXEC, key.it_state, block.flags);

    tcg_func_start(machine.tcg);
    machine.tcg->cpu = machine.unicorn->cpu;
    gen_intermediate_code(machine.unicorn->cpu, &block, (int)most);
    return block.icount;
}

Stop translate(Key key, Translation *translation) {
    static const Probe silent;
    Instruction *instructions = translation->instructions;
    Stop refusal = read_instruction(key.address, instructions);
    if (refusal) return refusal;

    unsigned most = key.mode == MODE_WHOLE ? MOST_INSTRUCTIONS_PER_BLOCK : 1;
    translation->key = key;
    translation->length = decode(key, read_ahead(instructions, most));
    for (unsigned i = 0; i < translation->length; i++) {
        memory_hold_code(instructions[i].address, instructions[i].size);
    }
    insert_ports(instructions, key.recording ? &machine.probe : &silent);
    tcg_run_passes(machine.tcg);
    return STOP_NONE;
}
