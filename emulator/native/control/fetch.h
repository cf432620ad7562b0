/* A fault on the next instruction's fetch. It is used up by that one instruction. */
#pragma once

#include "machine/cache.h"

bool fetch_is_faulted(void);

/* Passes over the instruction and returns true, if the fault is a skip. */
bool fetch_skip(bool recording);

/* Translates the instruction as the fault has left it, or returns why that cannot run. */
Stop fetch_translate(Key key);
