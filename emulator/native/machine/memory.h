/* The guest's memory. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GUEST_PAGE_BITS = 12, GUEST_PAGE = 1 << GUEST_PAGE_BITS, GUEST_PAGES = 1 << 20 };

/* Translated code looks up each access here, by page. An entry is the host address less the
 * guest's, less one: so its two low bits are set, and one test covers both the entry and the
 * access's alignment. A zero sends the access down the careful path.
 *
 * A page gets its write entry only after its first write, so that snapshots can leave out the
 * rest, and never while it holds translated code. */
extern uint32_t read_entries[GUEST_PAGES];
extern uint32_t write_entries[GUEST_PAGES];

/* It may write to flash. False if any of the bytes is unmapped. */
bool memory_write(uint32_t address, const uint8_t *bytes, uint32_t size);

/* The careful path. A failed access sets machine.exchange.fault. */
uint32_t memory_load(uint32_t address, unsigned size, bool must_align);
void memory_store(uint32_t address, unsigned size, bool must_align, uint32_t value);

/* False if code cannot run from there. */
bool memory_fetch(uint32_t address, uint16_t *halfword);
bool memory_is_writable(uint32_t address);

/* Exchanges mapped bytes with the caller's, unseen by the cache and the snapshots. The caller must
 * exchange them back before anything runs. */
void memory_exchange(uint32_t address, uint8_t *bytes, unsigned size);

/* Says that these bytes were translated: a change to them must flush the cache. */
void memory_hold_code(uint32_t address, unsigned size);
void memory_release_code(void);

/* A snapshot holds the pages that have ever been written, in the order of their first write. */
unsigned memory_touched_pages(void);
void memory_save(uint8_t *saved);
void memory_restore(const uint8_t *saved, unsigned count);
