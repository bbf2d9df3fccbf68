// What the fuzz targets share. An input may be refused through `fail`, and may do nothing worse.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Each target defines this. `path` is a file that holds the bytes after the first, `choice`.
void try_input(uint8_t choice, const uint8_t *bytes, size_t size, const char *path);
