// The element options, between their text and a cvt_policy.
#pragma once

#include "base/options.h"
#include "ops/op.h"
#include "options.h"

bool takes_policy(const op *o);
// The op that a command names, with this run's profile and element options. Fails if none.
const op *op_from_options(const char *name);
// A policy as one string: its options that are not the defaults, or that override `instead_of`.
// A block op's own options come first.
char *policy_text(const op *o, const cvt_policy *policy, const cvt_policy *instead_of);
// The op's name and its options.
char *op_text(const op *o);
// What turns a run of one op into a run of the other: options, after its name if that differs.
char *change_text(const op *from, const op *to);
// The same policy with its defaults spelled out, and without the options that the op never reads.
cvt_policy effective_policy(const op *o, cvt_policy policy);
// Reads what op_text wrote. NULL if it names no op or has an option that does not fit.
const op *op_from_words(char **words);
// Fails if no op at all takes the setting's value.
void check_for_any_op(const setting *s);
// Fails with a guess at what was meant.
G_NORETURN void fail_unknown_op(const char *name);
