/* Opens Unicorn as a Cortex-M. */
#include "machine.h"

#include "export.h"

Machine machine;

/* Unicorn's buffer for native code is never written, so it gets about the least that it takes. */
enum { NATIVE_BUFFER_SIZE = 1 << 20 };

/* Returns Unicorn's error code. */
EXPORT uc_err machine_open(Core core) {
    static const int models[] = {UC_CPU_ARM_CORTEX_M0, UC_CPU_ARM_CORTEX_M3, UC_CPU_ARM_CORTEX_M4};

    /* UC_MODE_MCLASS would force a Cortex-M33, whatever the model. */
    uc_err error = uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &machine.unicorn);
    if (!error) error = uc_ctl_set_cpu_model(machine.unicorn, models[core]);
    if (!error) error = uc_ctl_set_tcg_buffer_size(machine.unicorn, NATIVE_BUFFER_SIZE);
    /* With a list of end addresses that stays empty, no translation is cut short for one. */
    if (!error) error = uc_ctl_exits_enable(machine.unicorn);
    /* Unicorn builds its processor only when it is first used. */
    uint32_t unused;
    if (!error) error = uc_reg_read(machine.unicorn, UC_ARM_REG_R0, &unused);
    if (error) return error;

    machine.core = core;
    machine.probe.channel_count = 1;
    machine.tcg = machine.unicorn->tcg_ctx;
    machine.cpu = machine.unicorn->cpu->env_ptr;
    /* There are no exceptions to save a floating-point context for, so none is tracked. */
    machine.cpu->v7m.fpccr[M_REG_NS] &= ~R_V7M_FPCCR_ASPEN_MASK;
    return UC_ERR_OK;
}
