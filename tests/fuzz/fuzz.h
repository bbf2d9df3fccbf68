// What the fuzz targets share. An input may be refused through `fail`, and may do nothing worse.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Each target defines this. `path` is a file that holds the bytes after the first, `choice`.
void try_input(uint8_t choice, const uint8_t *bytes, size_t size, const char *path);

// For readers that choose their file's name. Until the input is done, the current folder is one
// that only this process uses, and there the input has this name.
void enter_folder_with(const char *path, const char *name);
