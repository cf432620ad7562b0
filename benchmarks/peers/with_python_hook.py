"""Native Unicorn with a hook in Python, which does for each instruction what the hook in C does.

Reads regions and registers as JSON, and prints r0, the instructions and the seconds that they took.
"""

import json
import sys
import time

from unicorn import UC_ARCH_ARM, UC_HOOK_CODE, UC_MODE_THUMB, Uc, arm_const

GENERAL = [arm_const.UC_ARM_REG_R0 + number for number in range(13)]

job = json.load(sys.stdin)
*registers, entry, _flags = job["registers"]
unicorn = Uc(UC_ARCH_ARM, UC_MODE_THUMB)
unicorn.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M4)
for region in job["regions"]:
    contents = bytes.fromhex(region["bytes"])
    unicorn.mem_map(region["address"], len(contents))
    unicorn.mem_write(region["address"], contents)
for name, value in zip([*GENERAL, arm_const.UC_ARM_REG_SP, arm_const.UC_ARM_REG_LR], registers, strict=True):
    unicorn.reg_write(name, value)

before = registers[:13]
trace: list[int] = []


def on_instruction(machine: Uc, _address: int, _size: int, _data: object) -> None:
    now = machine.reg_read_batch(GENERAL)
    trace.append(sum((old ^ new).bit_count() for old, new in zip(before, now, strict=True)))
    before[:] = now


unicorn.hook_add(UC_HOOK_CODE, on_instruction)
start = time.perf_counter()
unicorn.emu_start(entry | 1, registers[-1] & ~1)
seconds = time.perf_counter() - start
print(json.dumps({"return": unicorn.reg_read(GENERAL[0]), "instructions": len(trace), "seconds": seconds}))
