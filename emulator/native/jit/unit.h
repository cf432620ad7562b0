/* A unit is the blocks that can be reached from one address, linked into one function.
 *
 * A module costs some hundreds of microseconds however small it is, and a block a few tens to
 * translate. So blocks are translated before they are needed, and many share a module. */
#pragma once

#include "translate.h"

/* Puts this block into the cache, or returns why its first instruction cannot run. */
Stop unit_compile(Key key);
