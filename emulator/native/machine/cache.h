/* What has been translated so far. */
#pragma once

#include "machine.h"

typedef enum {
    MODE_WHOLE,   /* as many instructions as run in a row, linked to the blocks that follow */
    MODE_SINGLE,  /* one instruction, for stopping exactly */
    MODE_CAREFUL, /* one instruction, whose accesses go through memory.c */
    MODE_ALTERED, /* the same for a faulted fetch, which is translated anew each time */
} Mode;

static inline bool is_careful(Mode mode) { return mode == MODE_CAREFUL || mode == MODE_ALTERED; }

/* All that the translation of a block depends on. */
typedef union {
    struct {
        uint32_t address;
        uint8_t it_state;
        uint8_t mode;
        bool recording;
        bool unprivileged;
    };
    uint64_t bits;
} Key;

static inline Key key_of(uint32_t address, uint32_t it_state, Mode mode, bool recording) {
    uint32_t unprivileged = machine.cpu->v7m.control[M_REG_NS] & R_V7M_CONTROL_NPRIV_MASK;
    uint32_t state = it_state | mode << 8 | recording << 16 | unprivileged << 24;
    return (Key){.bits = (uint64_t)state << 32 | address};
}

/* A unit is a WebAssembly function that holds many blocks. It returns one of these. */
enum {
    EXIT_NEXT,      /* the next block is not in this unit */
    EXIT_STOPPED,   /* the next block might overrun the budget, or cannot run at all */
    EXIT_FIRST_SITE /* and up: an instruction gave up, at that site */
};
typedef uint32_t (*UnitFunction)(uint32_t block);

typedef struct {
    Key key;
    UnitFunction unit;
    uint32_t block;
} Entry;

/* A place where an instruction can leave its block unfinished, with what the block had not yet
 * written back at that instruction's start. */
typedef struct {
    uint32_t address;
    uint32_t pipeline;
    uint16_t cycles;
    uint8_t retired;
    uint8_t it_state;
    bool pipeline_known;
    Stop raises; /* or STOP_NONE, to try again carefully */
} Site;

enum { CACHE_BITS = 16 };
extern Entry cache_entries[1 << CACHE_BITS];

/* The entry that holds this key, or the free one where it belongs. */
static inline Entry *cache_slot(Key key) {
    uint32_t index =
        (key.address ^ (uint32_t)(key.bits >> 32) << 7) * 0x9e3779b1U >> (32 - CACHE_BITS);
    while (cache_entries[index].key.bits != key.bits && cache_entries[index].unit) {
        index = (index + 1) % (1 << CACHE_BITS);
    }
    return &cache_entries[index];
}

static inline const Entry *cache_find(Key key) {
    const Entry *entry = cache_slot(key);
    return entry->unit ? entry : NULL;
}

void cache_add(Entry entry);

/* Returns the exit code that names the site. */
uint32_t cache_add_site(Site site);
const Site *cache_site(uint32_t exit);

/* Numbers a new unit, after a flush if the cache is full. A number's last holder is dead. */
unsigned cache_reserve_unit(void);

/* Forgets every block. The one that is running, and its sites, last until the next translation. */
void cache_flush(void);

/* No block runs into a boundary or is linked to one, so the dispatcher sees each arrival there. */
void cache_add_boundary(uint32_t address);
bool cache_is_boundary(uint32_t address);
