// Checks a unit's rows, and writes what `prove` needs of it: `describe c UNIT` gives the entry that
// translate.c turns into Verilog, and `describe ini UNIT` the option file of that module.
#include "../unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *name, const char *rule)
{
    if (!holds) {
        fprintf(stderr, "%s: %s\n", name, rule);
        exit(EXIT_FAILURE);
    }
}

static void check_fields(const cvt_unit *unit)
{
    require(!unit->fields[0].name, unit->name, "the fields start at FIRST_FIELD");
    for (unsigned f = FIRST_FIELD; f < unit->field_count; f++) {
        const field *each = &unit->fields[f];
        require(each->name && each->width && cell_bytes(each) <= MAX_FIELD_BYTES, unit->name,
                "a field needs a name, and 1 to MAX_FIELD_BYTES bytes");
        require(each->role != ROLE_OP && each->role != ROLE_FLAGS, each->name,
                "a unit's field cannot have this role; flags are a side result");
        require(f == FIRST_FIELD ? !is_result(each) : is_result(each) >= is_result(each - 1),
                each->name, "the operands come before the results");
        require(!each->values || each->width <= 8, each->name,
                "only a field of one byte can limit its values");
    }
}

static bool lies_in(const cvt_op *op, unsigned f, field_role role, unsigned bit, cvt_format format)
{
    const cvt_format_row element = row_of(format);
    return f < op->unit->field_count && field_of(op, f).role == role &&
           bit + format_bits(&element) <= op->widths[f];
}

static void check_op(const cvt_unit *unit, const cvt_op *op)
{
    size_t length = strlen(unit->name);
    require(op->unit == unit && strncmp(op->name, unit->name, length) == 0 &&
                op->name[length] == '.' && cvt_op_named(op->name) == op,
            op->name, "an op points at its unit, and has a name of its own, UNIT.OP in lower case");
    require(op->model && op->lanes >= 1 && op->lanes <= (op->lane ? CVT_MAX_LANES : 1), op->name,
            "an op needs a model, and 1 to CVT_MAX_LANES lanes; several need a lane function");
    static uint8_t zeros[MAX_FIELD_BYTES];
    uint8_t *cells[MAX_FIELDS];
    for (unsigned f = 0; f < MAX_FIELDS; f++) {
        const field lacking = {0}, *shared = f < unit->field_count ? &unit->fields[f] : &lacking;
        require(op->widths[f] <= shared->width, op->name, "a field is wider than the unit's");
        require(!op->roles[f] || (op->roles[f] < ROLE_RESULT && !is_result(shared)), op->name,
                "only an operand can take another role");
        field_role role = op->widths[f] ? field_of(op, f).role : ROLE_VALUE;
        require(op->widths[f] <= 8 ||
                    (role != ROLE_MODE && role != ROLE_SELECT && role != ROLE_MODIFIER),
                op->name, "the suites try each value of a control, so it has at most 8 bits");
        require(role != ROLE_SCALE || op->scale_bit + 8 <= op->widths[f], op->name,
                "a scale has eight bits, from scale_bit on");
        cells[f] = zeros;
    }
    for (unsigned k = 0; op->lane && k < op->lanes; k++) {
        lane l = op->lane(op, cells, k);
        require(lies_in(op, l.field, ROLE_VALUE, l.bit, op->src) &&
                    lies_in(op, l.result_field, ROLE_RESULT, l.result_bit, op->dst),
                op->name, "a lane must go from a value to a result, and fit both");
    }
}

static void check_unit(const cvt_unit *unit)
{
    require(unit->field_count <= MAX_FIELDS, unit->name, "too many fields for MAX_FIELDS");
    require(unit->op_count <= MAX_MEMBERS, unit->name, "too many ops for MAX_MEMBERS");
    require(unit->assumption_count <= MAX_ASSUMPTIONS, unit->name,
            "too many assumptions for MAX_ASSUMPTIONS");
    check_fields(unit);
    for (unsigned m = 0; m < unit->op_count; m++)
        check_op(unit, &unit->ops[m]);
}

static void write_entry(const cvt_unit *unit)
{
    const field *const first = unit->fields + FIRST_FIELD, *const end =
                                                               unit->fields + unit->field_count;
    printf("#define FORMAL_MODEL\n#include \"units/%s.c\"\n\nvoid cvt_model_%s(uint8_t op",
           unit->name, unit->name);
    for (const field *f = first; f < end; f++)
        printf(", uint8_t *restrict %s", f->name);
    printf(", uint8_t *restrict status)\n{\n    uint8_t *const cvt_cells[] = {NULL, ");
    for (const field *f = first; f < end; f++)
        printf("%s, ", f->name);
    printf("};\n");
    // A port is as wide as the bytes that are reached, so each cell's last byte is.
    for (const field *f = first; f < end; f++)
        printf("    ((volatile uint8_t *)%s)[%u]%s;\n", f->name, cell_bytes(f) - 1,
               is_result(f) ? " = 0" : "");
    printf("    *status = op >= %u", unit->op_count);
    for (const field *f = first; f < end; f++) {
        if (f->values)
            printf(" || *%s >= %u", f->name, f->values);
    }
    printf(" ? CVT_BAD_OPERAND : CVT_OK;\n    const cvt_op *const cvt_ops = cvt_%s_unit.ops;\n",
           unit->name);
    // With a constant row, the compiler inlines its model and folds its formats.
    for (unsigned m = 0; m < unit->op_count; m++)
        printf("    if (op == %u)\n        cvt_ops[%u].model(&cvt_ops[%u], cvt_cells);\n", m, m, m);
    printf("}\n");
}

static void write_options(const cvt_unit *unit)
{
    printf("# The translated model as a design. Its ports have the names of the fields.\n"
           "rtl = cvt_model_%s.v\ntop = cvt_model_%s\n\n"
           "port = op=op[0+:${OP_BITS}]\ntie = op=0\nignore = status\n",
           unit->name, unit->name);
    for (const field *f = unit->fields + FIRST_FIELD; f < unit->fields + unit->field_count; f++) {
        printf("port = %s=%s[%u:0]\n", f->name, f->name, f->width - 1);
        if (f->width < 8 * cell_bytes(f))
            printf(is_result(f) ? "ignore = %s[%u:%u]\n" : "tie = %s[%u:%u]=0\n", f->name,
                   8 * cell_bytes(f) - 1, f->width);
    }
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage", "describe c|ini UNIT");
    const cvt_unit *const *unit = cvt_units;
    while (*unit && strcmp((*unit)->name, argv[2]) != 0)
        unit++;
    require(*unit, argv[2], "no unit in units/list.h has this name");
    check_unit(*unit);
    if (strcmp(argv[1], "c") == 0)
        write_entry(*unit);
    else
        write_options(*unit);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
