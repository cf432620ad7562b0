/* Wraps a unit's function in a module, with the C functions that it calls, and has the host
 * compile it. */
#pragma once

#include "machine/cache.h"
#include "wasm.h"

/* WebAssembly checks these when it links. Parameters have 32 bits unless marked wide. */
typedef struct {
    uint8_t parameters;
    uint8_t wide_parameters; /* a bit for each */
    uint8_t result_words;
} Signature;

void module_begin(void);

void emit_call(uintptr_t function, Signature signature);

/* Starts the module in `code`, up to where its function's locals and body belong. */
void module_open(void);

UnitFunction module_install(unsigned unit_number);
