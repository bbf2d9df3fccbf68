// A software converter: a C function from the operands' bits to the result's.
#include "base/fail.h"
#include "engines/engine.h"

// On the 64-bit ABIs each integer argument has a register or stack slot of its own, whatever its
// width, and a function ignores those that it does not declare. So one type fits them all.
typedef uint64_t converter(uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                           uint64_t);
enum { MOST_ARGUMENTS = 8 };

typedef struct {
    engine engine;
    const op *op;
    converter *convert;
} library;

static bool run(session *s, batch *b, bool starts_segment G_GNUC_UNUSED)
{
    const library *l = (const library *)s->engine;
    unsigned fields[MOST_ARGUMENTS], count = 0;
    for (unsigned f = 0; f < b->result; f++) {
        if (is_in_vector(l->op, f))
            fields[count++] = f;
    }
    // The function's return type may be as narrow as the result's bytes; above them is litter.
    unsigned width = l->op->fields[b->result].width;
    uint64_t returned = ones(width <= 8 ? 8 : 1U << g_bit_storage(width - 1));
    for (size_t row = 0; row < b->count; row++) {
        uint64_t a[MOST_ARGUMENTS] = {0};
        for (unsigned i = 0; i < count; i++)
            a[i] = get_field(b, fields[i], row);
        uint64_t result = l->convert(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]) & returned;
        copy_bytes(seen_cell(b, b->result, row), &result, b->bytes[b->result]);
    }
    return true;
}

engine *library_engine(const op *o, const char *path, const char *symbol)
{
    if (o->kind == OP_UNIT)
        fail("a C function is checked against one op at a time, such as %s", o->members[0]->name);
    for (unsigned f = 0; f <= o->result; f++) {
        if (o->fields[f].width > 64)
            fail("%s has %u bits, which do not fit an integer; have the function's results "
                 "written to a file and check them with ver",
                 o->fields[f].name, o->fields[f].width);
    }
    library *l = g_new0(library, 1);
    *l = (library){{.name = "library", .run = run, .may_hang = true},
                   o,
                   (converter *)load_symbol(path, symbol)};
    return &l->engine;
}
