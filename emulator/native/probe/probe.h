/* The probe turns each cycle into one whole number: the base of the unit at work, plus weighted
 * counts of the bits that are set or that flip. That is its channel 0. Further channels count the
 * same bits under weights of their own, and have no bases. */
#pragma once

#include "instruction.h"

typedef enum { TERM_WEIGHT, TERM_DISTANCE, TERM_OPERAND_BUS, TERM_MEMORY_BUS, TERM_COUNT } Term;

typedef enum {
    UNIT_IDLE,
    UNIT_ALU,
    UNIT_MULTIPLIER,
    UNIT_LOAD,
    UNIT_STORE,
    UNIT_BRANCH,
    UNIT_COUNT
} Unit;

/* A leakage model has a channel for each lag, from 0. To take a sample apart, each term has one. */
enum { MOST_LAG = 4, MOST_CHANNELS = 1 + TERM_COUNT };
_Static_assert(MOST_LAG < MOST_CHANNELS, "each lag needs a channel");

/* emulator/machine.ts writes this as an array of words, and leaves out zeros at its end. */
typedef struct {
    int32_t names_instructions;
    int32_t names_accesses; /* a cycle's number is the address that it reads or writes */
    int32_t names_words;    /* the words whose bits the terms count go to the planes, uncounted */
    uint32_t channel_count;
    int32_t bases[UNIT_COUNT];
    int32_t weights[MOST_CHANNELS][TERM_COUNT];
} Probe;

/* Whether the term has a weight in any channel. */
bool probe_counts(const Probe *probe, Term term);

/* Under a probe that names instructions, a cycle's number is its instruction's address. An odd one
 * is a further cycle of the instruction before: after a call it is the link register's new value,
 * and otherwise one of these. emulator/debugging/flow.ts reads them. */
enum { NAME_WAITING = 1, NAME_JUMPING_INDIRECTLY = -1 };

enum { BUS_FIRST_OPERAND, BUS_SECOND_OPERAND, BUS_MEMORY, BUS_COUNT };

/* A run that records pauses after a slice of this many cycles, give or take a block. The samples
 * of one slice stay in the processor's cache until the instrument has read them. */
enum { SLICE_CYCLES = 1 << 14, SAMPLE_CAPACITY = SLICE_CYCLES + 4096 };

/* The longest pulse of the instrument, which keeps its history in the margin before the samples. */
enum { MOST_TAPS = 32, SAMPLE_MARGIN = MOST_TAPS };

/* A plane has a word for each cycle of the latest run, and a margin on either side. Each channel
 * has the plane of its number. Under a probe that names words, the planes from 1 hold those: a term
 * counts the bits of so many in a cycle, at most. emulator/tracing/words.ts reads them. */
enum { WORDS_PER_TERM = 3, PLANE_COUNT = 1 + TERM_COUNT * WORDS_PER_TERM };
enum { PLANE_STRIDE = SAMPLE_MARGIN + SAMPLE_CAPACITY + SAMPLE_MARGIN };

int32_t *probe_plane(unsigned number);

/* Plane 0. */
extern int32_t *const samples;

/* Zeroes the first cycles of planes 1 to `last`. A cycle in which no data moves leaves those alone.
 */
void probe_clear_planes(unsigned last, unsigned cycles);
