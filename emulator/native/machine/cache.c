#include "cache.h"

/* A module costs about 19 KB, and Firefox is reported to fail near 16,000 live ones. */
enum { MOST_UNITS = 2048 };

/* The table stays about half empty, so that searches are short. */
enum { MOST_ENTRIES = 1 << (CACHE_BITS - 1) };

enum { MOST_BOUNDARIES = 16 };

Entry cache_entries[1 << CACHE_BITS];
static unsigned entry_count, unit_count;

static Site *sites;
static unsigned site_count, site_capacity;

static uint32_t boundaries[MOST_BOUNDARIES];
static unsigned boundary_count;

void cache_add(Entry entry) {
    *cache_slot(entry.key) = entry;
    entry_count++;
}

uint32_t cache_add_site(Site site) {
    if (site_count == site_capacity) {
        site_capacity = 2 * site_capacity + 1024;
        sites = g_renew(Site, sites, site_capacity);
    }
    sites[site_count] = site;
    return EXIT_FIRST_SITE + site_count++;
}

const Site *cache_site(uint32_t exit) { return &sites[exit - EXIT_FIRST_SITE]; }

unsigned cache_reserve_unit(void) {
    if (unit_count == MOST_UNITS || entry_count >= MOST_ENTRIES) cache_flush();
    return unit_count++;
}

void cache_flush(void) {
    if (entry_count) memset(cache_entries, 0, sizeof cache_entries);
    entry_count = unit_count = site_count = 0;
}

void cache_add_boundary(uint32_t address) {
    if (cache_is_boundary(address)) return;
    if (boundary_count == MOST_BOUNDARIES) boundary_count = 0;
    boundaries[boundary_count++] = address;
    cache_flush();
}

bool cache_is_boundary(uint32_t address) {
    for (unsigned i = 0; i < boundary_count; i++) {
        if (boundaries[i] == address) return true;
    }
    return false;
}
