// Suites as files.
#pragma once

#include "stimulus/source.h"

void write_vectors(source *s, const char *path);
// The conformance suite and its manifest.
void publish_suite(const char *folder);
