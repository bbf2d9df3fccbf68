// The block options, between their text and a cvt_block.
#pragma once

#include "block/options.h"

#include <glib.h>

// False if the text is no value of the option.
bool set_block_option(cvt_block *block, block_option_id id, const char *text);
// What the option takes, for a message.
char *block_option_values(const cvt_block *block, block_option_id id);
// Appends " --NAME VALUE" for each option that is not the default, or that overrides `instead_of`.
void append_block_options(GString *text, const cvt_block *block, const cvt_block *instead_of);
