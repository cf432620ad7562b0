/* Emits one translated block: its labels, its instructions' bounds, and its ways out. */
#pragma once

#include "translate.h"

void emit_block(const Translation *translation);
