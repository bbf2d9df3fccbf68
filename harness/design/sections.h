// The sections of option files. [OP] is for one op or unit. [src FORMAT], [dst FORMAT] and
// [OPTION VALUE] are conditions on the run.
#pragma once

#include "base/options.h"
#include "ops/op.h"

// The usual spelling of each section that a title lists.
GStrv sections_titled(const char *title, const char *origin);
// From now on the sections that fit this op and its options count as given.
void select_sections(const char *op_name);

// The option that a condition is about, or NULL if it is about a format.
const option_row *option_of_section(const char *section);
const char *value_of_section(const char *section);
// The condition that this run meets, on the same subject as another. NULL if that is an option
// which is left at its default.
char *section_for_run(const op *o, const char *other);
// Whether an option file has a section with this condition.
bool has_section(const char *section);
// The op with one more element option, or NULL if it takes no such.
const op *op_with_option(const op *o, const option_row *row, const char *value);
