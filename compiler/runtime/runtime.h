#pragma once

#include <stdint.h>

/* A program may bring its own. */
#define REPLACEABLE __attribute__((weak))

/* The name that Arm's run-time ABI gives to a function. */
#define ABI_NAME(name) __asm__("__aeabi_" #name)
