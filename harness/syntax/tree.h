// The syntax tree that Verilator has elaborated: parameters are folded in, generate blocks are
// unrolled, and every expression has its width.
#pragma once

#include "base/each.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

// Children keep Verilator's order:
//
//     ASSIGN    value, target           SEL        from, lowest bit
//     IF        condition, then, else   ARRAYSEL   from, index
//     CASE      selector, CASEITEMs     CASEITEM   labels, statements
//     CELL      PINs                    PIN, ARG   the expression, if there is one
typedef struct node node;
struct node {
    const char *kind; // Verilator's name for it, such as "ASSIGN"
    const char *name;
    const char *file;
    unsigned line, length; // of its first token
    unsigned instances;    // of a module
    node *parent;
    GPtrArray *children;
    json_t *attributes;
    const node *type;
    const node *target; // what a reference, call, instance or pin names; NULL if it is not known
};

// The arguments that make this Verilator write `tree`, and perhaps `tree.meta`, in its folder.
const char *const *tree_arguments(void);
node *read_tree(const char *folder);
// The files that Verilator opened for the tree.
GPtrArray *files_of_tree(const node *root);

#define FOR_CHILDREN(item, parent) FOR_EACH(const node, item, (parent)->children)

// `kinds` have spaces between them.
bool is_listed_in(const char *kind, const char *kinds);
static inline bool is(const node *n, const char *kinds)
{
    return n && is_listed_in(n->kind, kinds);
}
// NULL past the last.
const node *child(const node *n, unsigned i);
// "" if it has none.
const char *attribute(const node *n, const char *key);
// The nearest node of these kinds that holds `n`, or NULL.
const node *enclosing(const node *n, const char *kinds);
// Appends every node of these kinds, from `n` down.
void collect(const node *n, const char *kinds, GPtrArray *found);

// The type behind any typedef, enum or type parameter.
const node *plain_type(const node *type);
// Of an expression, a variable or a type, with all its elements; 0 if it is not made of bits.
uint64_t width_of(const node *n);
// The bounds of a vector or array type.
bool bounds_of(const node *type, int *left, int *right);

bool is_input(const node *variable);
bool is_output(const node *variable);
bool is_parameter(const node *variable);
bool is_expression(const node *n);
// A $readmem counts: its file's name stands for the value.
bool is_assignment(const node *n);
// The condition on which a loop goes on, or NULL if this is no loop.
const node *loop_test(const node *n);

// A CONST as binary digits, the highest first, among which may be x and z.
char *digits_of(const node *constant);
// False unless it is a CONST of at most 64 bits, all 0 or 1.
bool number_of(const node *constant, uint64_t *value);
// A CONST as a string, or NULL.
char *string_of(const node *constant);
