// Builds, stored under the hash of everything that went into them.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A build runs in a private folder, which one rename then publishes. So parallel runs can share
// the cache, and an interrupted build leaves nothing behind.
typedef struct {
    char *folder; // where to build if `missing`, else where the build is
    bool missing;
    char *published;
} cache_entry;

// `inputs` ends with NULL. An entry whose files have changed since it was built is missing.
cache_entry cache_find(const char *kind, const char *const *inputs);
// Keeps the files that `products` names and drops the others.
void cache_publish(cache_entry *entry, const char *const *products);
void cache_abandon(cache_entry *entry);

// An empty folder that goes when the run ends.
char *scratch_folder(void);
// Later ones lie in this one, and so go with it even if this process and its supervisor are killed.
void keep_scratch_in(const char *folder);

void write_in(const char *folder, const char *name, const char *text);
char *read_in(const char *folder, const char *name);
char *hash_of(const char *const *texts);
char *hash_of_file(const char *path);
