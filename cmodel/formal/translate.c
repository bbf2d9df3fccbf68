// Turns the cvt_model_* functions of an LLVM IR file into combinational Verilog, an instruction
// to a wire. A branch becomes a condition on its block, and a phi a multiplexer. A pointer
// argument becomes a port as wide as the bytes it reaches. Whatever else is refused.
#include <glib.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>
#include <llvm/Config/llvm-config.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define PREFIX "cvt_model_"

// The bytes behind a pointer argument.
typedef struct {
    unsigned read;      // how many are loaded
    GPtrArray *written; // the present value of each that is stored
} buffer;

typedef struct {
    LLVMValueRef base; // an argument or a constant table
    uint64_t offset;
    const char *index; // an expression to add to the offset, or NULL
} address;

typedef struct {
    LLVMTargetDataRef layout;
    GString *body;
    GHashTable *names, *buffers; // by LLVM value or block
    unsigned wires;
    const char *active; // whether the present block runs
    const char *returned;
} translation;

static const char *text(const char *format, ...) G_GNUC_PRINTF(1, 2);
static const char *text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *formatted = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_intern_string(formatted);
}

G_NORETURN static void refuse(LLVMValueRef value, const char *what)
{
    fprintf(stderr, "cannot translate %s:\n%s\n", what, LLVMPrintValueToString(value));
    exit(EXIT_FAILURE);
}

static const char *name_of(LLVMValueRef value)
{
    size_t length;
    return LLVMGetValueName2(value, &length);
}

static bool is_pointer(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

static unsigned width_of(LLVMValueRef value)
{
    if (LLVMGetTypeKind(LLVMTypeOf(value)) != LLVMIntegerTypeKind ||
        LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
        refuse(value, "a value that is no integer of up to 64 bits");
    return LLVMGetIntTypeWidth(LLVMTypeOf(value));
}

static const char *wire(translation *t, unsigned width, const char *expression)
{
    const char *name = text("v%u", t->wires++);
    g_string_append_printf(t->body, "  wire [%u:0] %s = %s;\n", width - 1, name, expression);
    return name;
}

static const char *value_of(const translation *t, LLVMValueRef value)
{
    if (LLVMIsAConstantInt(value) || LLVMIsUndef(value))
        return text("%u'h%llx", width_of(value),
                    LLVMIsUndef(value) ? 0 : LLVMConstIntGetZExtValue(value));
    const char *name = g_hash_table_lookup(t->names, value);
    if (!name)
        refuse(value, "this operand");
    return name;
}

static const char *operand(const translation *t, LLVMValueRef instruction, unsigned i)
{
    return value_of(t, LLVMGetOperand(instruction, i));
}

static LLVMValueRef element_of(LLVMValueRef constant, unsigned i)
{
#if LLVM_VERSION_MAJOR >= 15
    return LLVMGetAggregateElement(constant, i);
#else
    return LLVMIsAConstantDataSequential(constant) ? LLVMGetElementAsConstant(constant, i)
                                                   : LLVMGetOperand(constant, i);
#endif
}

// The value that leads a switch to its successor `i`.
static LLVMValueRef case_of(LLVMValueRef instruction, unsigned i)
{
#if LLVM_VERSION_MAJOR >= 22
    return LLVMGetSwitchCaseValue(instruction, i);
#else
    return LLVMGetOperand(instruction, 2 * i);
#endif
}

// ---- Memory ----

static address address_of(translation *t, LLVMValueRef pointer)
{
    if (LLVMIsAArgument(pointer) ||
        (LLVMIsAGlobalVariable(pointer) && LLVMIsGlobalConstant(pointer)))
        return (address){.base = pointer};
    LLVMOpcode opcode = LLVMIsAConstantExpr(pointer)  ? LLVMGetConstOpcode(pointer)
                        : LLVMIsAInstruction(pointer) ? LLVMGetInstructionOpcode(pointer)
                                                      : LLVMUnreachable;
    if (opcode != LLVMBitCast && opcode != LLVMGetElementPtr)
        refuse(pointer, "this pointer");
    address a = address_of(t, LLVMGetOperand(pointer, 0));
    LLVMTypeRef type = opcode == LLVMBitCast ? NULL : LLVMGetGEPSourceElementType(pointer);
    for (unsigned i = 1; type && i < (unsigned)LLVMGetNumOperands(pointer); i++) {
        LLVMValueRef index = LLVMGetOperand(pointer, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            unsigned member = (unsigned)LLVMConstIntGetZExtValue(index);
            a.offset += LLVMOffsetOfElement(t->layout, type, member);
            type = LLVMStructGetTypeAtIndex(type, member);
            continue;
        }
        type = i > 1 ? LLVMGetElementType(type) : type;
        unsigned long long stride = LLVMABISizeOfType(t->layout, type);
        if (LLVMIsAConstantInt(index))
            a.offset += (uint64_t)LLVMConstIntGetSExtValue(index) * stride;
        else if (width_of(index) == 64)
            a.index =
                text("%s + %s * 64'd%llu", a.index ? a.index : "64'd0", value_of(t, index), stride);
        else
            refuse(pointer, "an index of under 64 bits");
    }
    return a;
}

// Appends a choice for each integer of the wanted width in a constant table.
static void list_entries(translation *t, LLVMValueRef constant, uint64_t offset, LLVMValueRef load,
                         const char *at, GString *choices)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    if (type == LLVMTypeOf(load)) {
        g_string_append_printf(choices, "%s == %" G_GUINT64_FORMAT " ? %s :\n      ", at, offset,
                               value_of(t, constant));
    } else if (is_struct || LLVMGetTypeKind(type) == LLVMArrayTypeKind) {
        unsigned count = is_struct ? LLVMCountStructElementTypes(type) : LLVMGetArrayLength(type);
        for (unsigned i = 0; i < count && !LLVMIsAConstantAggregateZero(constant); i++) {
            uint64_t within = is_struct
                                  ? LLVMOffsetOfElement(t->layout, type, i)
                                  : i * LLVMABISizeOfType(t->layout, LLVMGetElementType(type));
            list_entries(t, element_of(constant, i), offset + within, load, at, choices);
        }
    } else if (!is_pointer(constant)) {
        refuse(load, "a load from a table whose integers have other widths");
    }
}

static buffer *buffer_at(translation *t, LLVMValueRef access, address a, bool to_write)
{
    enum { MOST_BYTES = 1 << 12 };
    buffer *b = g_hash_table_lookup(t->buffers, a.base);
    if (!b || a.index || a.offset >= MOST_BYTES || (to_write ? b->read : b->written->len))
        refuse(access, "an access at a varying offset, or to memory that is both read and written");
    return b;
}

static const char *translate_load(translation *t, LLVMValueRef load)
{
    address a = address_of(t, LLVMGetOperand(load, 0));
    if (LLVMIsAArgument(a.base)) {
        buffer *b = buffer_at(t, load, a, false);
        b->read = MAX(b->read, (unsigned)a.offset + (width_of(load) + 7) / 8);
        return text("%s[%u+:%u]", name_of(a.base), 8 * (unsigned)a.offset, width_of(load));
    }
    const char *at =
        wire(t, 64, text("%s + 64'd%" G_GUINT64_FORMAT, a.index ? a.index : "64'd0", a.offset));
    g_autoptr(GString) choices = g_string_new(NULL);
    list_entries(t, LLVMGetInitializer(a.base), 0, load, at, choices);
    return text("%s%u'h0", choices->str, width_of(load));
}

static void translate_store(translation *t, LLVMValueRef store)
{
    address a = address_of(t, LLVMGetOperand(store, 1));
    GPtrArray *bytes = buffer_at(t, store, a, true)->written;
    unsigned size = (width_of(LLVMGetOperand(store, 0)) + 7) / 8;
    const char *value = wire(t, 8 * size, operand(t, store, 0));
    while (bytes->len < a.offset + size)
        g_ptr_array_add(bytes, "8'h0");
    for (unsigned i = 0; i < size; i++) {
        void **byte = &bytes->pdata[a.offset + i];
        *byte =
            (void *)wire(t, 8, text("%s ? %s[%u+:8] : %s", t->active, value, 8 * i, (char *)*byte));
    }
}

// ---- Control flow ----

// Whether control passes from one block straight to another.
static const char *edge(const translation *t, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    LLVMValueRef end = LLVMGetBasicBlockTerminator(from);
    const char *active = g_hash_table_lookup(t->names, from), *taken = "1'b0", *no_case = "1'b1";
    for (unsigned i = LLVMGetNumSuccessors(end); i-- > 0;) {
        const char *condition = no_case;
        if (LLVMIsASwitchInst(end) && i > 0) {
            condition = text("%s == %s", operand(t, end, 0), value_of(t, case_of(end, i)));
            no_case = text("%s && !(%s)", no_case, condition);
        } else if (!LLVMIsASwitchInst(end) && LLVMIsConditional(end)) {
            condition = text("%s%s", i ? "!" : "", value_of(t, LLVMGetCondition(end)));
        }
        if (LLVMGetSuccessor(end, i) == to)
            taken = text("%s || %s", taken, condition);
    }
    return text("(%s && (%s))", active ? active : "1'b0", taken);
}

static const char *translate_phi(const translation *t, LLVMValueRef phi)
{
    const char *value = value_of(t, LLVMGetIncomingValue(phi, 0));
    for (unsigned i = 1; i < LLVMCountIncoming(phi); i++)
        value = text("%s ? %s : %s",
                     edge(t, LLVMGetIncomingBlock(phi, i), LLVMGetInstructionParent(phi)),
                     value_of(t, LLVMGetIncomingValue(phi, i)), value);
    return value;
}

// Puts each block before all that it leads to.
static void order_blocks(LLVMBasicBlockRef block, GList **order, GList *path)
{
    LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
    if (g_list_find(path, block))
        refuse(end, "a loop");
    if (g_list_find(*order, block))
        return;
    GList here = {block, path, NULL};
    for (unsigned i = 0; i < LLVMGetNumSuccessors(end); i++)
        order_blocks(LLVMGetSuccessor(end, i), order, &here);
    *order = g_list_prepend(*order, block);
}

// ---- Instructions ----

// A, B and C in `form` stand for the operands, and W for the result's width.
static const char *filled(const translation *t, LLVMValueRef instruction, const char *form)
{
    g_autoptr(GString) result = g_string_new(NULL);
    for (; *form; form++) {
        if (*form >= 'A' && *form <= 'C')
            g_string_append(result, operand(t, instruction, (unsigned)(*form - 'A')));
        else if (*form == 'W')
            g_string_append_printf(result, "%u", width_of(instruction));
        else
            g_string_append_c(result, *form);
    }
    return g_intern_string(result->str);
}

static const char *translate_call(translation *t, LLVMValueRef call)
{
    static const char *const intrinsics[][2] = {
        {"llvm.usub.sat.", "A > B ? A - B : 1'b0"},
        {"llvm.abs.", "$signed(A) < 0 ? -A : A"},
        {"llvm.fshl.", "A << (C % W) | B >> (W - C % W)"},
        {"llvm.fshr.", "A << (W - C % W) | B >> (C % W)"},
        {"llvm.umin.", "A < B ? A : B"},
        {"llvm.umax.", "A > B ? A : B"},
        {"llvm.smin.", "$signed(A) < $signed(B) ? A : B"},
        {"llvm.smax.", "$signed(A) > $signed(B) ? A : B"},
    };
    const char *callee = name_of(LLVMGetCalledValue(call));
    for (size_t i = 0; i < G_N_ELEMENTS(intrinsics); i++) {
        if (g_str_has_prefix(callee, intrinsics[i][0]))
            return filled(t, call, intrinsics[i][1]);
    }
    if (!g_str_has_prefix(callee, PREFIX))
        refuse(call, "this call");
    const char *result = text("v%u", t->wires++), *arguments = "";
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        arguments = text("%s%s, ", arguments, operand(t, call, i));
    g_string_append_printf(t->body, "  wire [%u:0] %s;\n  %s call_%s (%s%s);\n", width_of(call) - 1,
                           result, callee, result, arguments, result);
    return result;
}

static const char *expression_of(translation *t, LLVMValueRef instruction)
{
    static const char *const forms[] = {
        [LLVMAdd] = "A + B",  [LLVMSub] = "A - B",   [LLVMMul] = "A * B",
        [LLVMAnd] = "A & B",  [LLVMOr] = "A | B",    [LLVMXor] = "A ^ B",
        [LLVMShl] = "A << B", [LLVMLShr] = "A >> B", [LLVMAShr] = "$signed(A) >>> B",
        [LLVMTrunc] = "A",    [LLVMZExt] = "A",      [LLVMSExt] = "$signed(A)",
        [LLVMFreeze] = "A"};
    static const char *const comparisons[] = {[LLVMIntEQ] = "A == B",
                                              [LLVMIntNE] = "A != B",
                                              [LLVMIntUGT] = "A > B",
                                              [LLVMIntUGE] = "A >= B",
                                              [LLVMIntULT] = "A < B",
                                              [LLVMIntULE] = "A <= B",
                                              [LLVMIntSGT] = "$signed(A) > $signed(B)",
                                              [LLVMIntSGE] = "$signed(A) >= $signed(B)",
                                              [LLVMIntSLT] = "$signed(A) < $signed(B)",
                                              [LLVMIntSLE] = "$signed(A) <= $signed(B)"};
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    switch (opcode) {
    case LLVMICmp:
        return filled(t, instruction, comparisons[LLVMGetICmpPredicate(instruction)]);
    case LLVMSelect:
        return text("%s : %s", filled(t, instruction, "A ? B"), operand(t, instruction, 2));
    case LLVMPHI:
        return translate_phi(t, instruction);
    case LLVMLoad:
        return translate_load(t, instruction);
    case LLVMCall:
        return translate_call(t, instruction);
    default:
        if ((size_t)opcode >= G_N_ELEMENTS(forms) || !forms[opcode])
            refuse(instruction, "this instruction");
        return filled(t, instruction, forms[opcode]);
    }
}

static void translate_instruction(translation *t, LLVMValueRef instruction)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    bool is_address =
        is_pointer(instruction) && (opcode == LLVMGetElementPtr || opcode == LLVMBitCast);
    bool is_hint = opcode == LLVMCall && g_str_equal(name_of(LLVMGetCalledValue(instruction)),
                                                     "llvm.experimental.noalias.scope.decl");
    if (is_address || is_hint || opcode == LLVMBr || opcode == LLVMSwitch ||
        opcode == LLVMUnreachable)
        return;
    if (opcode == LLVMStore) {
        translate_store(t, instruction);
    } else if (opcode == LLVMRet) {
        if (LLVMGetNumOperands(instruction))
            t->returned = text("%s ? %s : %s", t->active, operand(t, instruction, 0), t->returned);
    } else {
        const char *expression = expression_of(t, instruction);
        g_hash_table_insert(t->names, instruction,
                            (void *)wire(t, width_of(instruction), expression));
    }
}

static void print_module(const translation *t, LLVMValueRef function)
{
    printf("\nmodule %s (", name_of(function));
    const char *separator = "";
    for (LLVMValueRef a = LLVMGetFirstParam(function); a;
         a = LLVMGetNextParam(a), separator = ",") {
        const buffer *b = g_hash_table_lookup(t->buffers, a);
        unsigned stored = b ? b->written->len : 0;
        printf("%s\n  %s wire [%u:0] %s", separator, stored ? "output" : "input",
               (b ? 8 * MAX(1, b->read + stored) : width_of(a)) - 1, name_of(a));
        for (unsigned i = 0; i < stored; i++)
            g_string_append_printf(t->body, "  assign %s[%u+:8] = %s;\n", name_of(a), 8 * i,
                                   (const char *)b->written->pdata[i]);
    }
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    if (LLVMGetTypeKind(result) != LLVMVoidTypeKind) {
        printf(",\n  output wire [%u:0] result", LLVMGetIntTypeWidth(result) - 1);
        g_string_append_printf(t->body, "  assign result = %s;\n", t->returned);
    }
    printf("\n);\n%sendmodule\n", t->body->str);
}

static void translate_function(LLVMTargetDataRef layout, LLVMValueRef function)
{
    translation t = {layout, g_string_new(NULL), g_hash_table_new(NULL, NULL),
                     g_hash_table_new(NULL, NULL), .returned = "1'b0"};
    for (LLVMValueRef a = LLVMGetFirstParam(function); a; a = LLVMGetNextParam(a)) {
        if (is_pointer(a))
            g_hash_table_insert(t.buffers, a,
                                g_memdup2(&(buffer){0, g_ptr_array_new()}, sizeof(buffer)));
        else
            g_hash_table_insert(t.names, a, (void *)name_of(a));
    }
    GList *order = NULL;
    order_blocks(LLVMGetEntryBasicBlock(function), &order, NULL);
    for (const GList *block = order; block; block = block->next) {
        const char *reached = block == order ? "1'b1" : "1'b0";
        for (const GList *earlier = order; earlier != block; earlier = earlier->next) {
            const char *way = edge(&t, earlier->data, block->data);
            if (!g_str_has_suffix(way, "(1'b0))"))
                reached = text("%s || %s", reached, way);
        }
        t.active = wire(&t, 1, reached);
        g_hash_table_insert(t.names, block->data, (void *)t.active);
        for (LLVMValueRef i = LLVMGetFirstInstruction(block->data); i;
             i = LLVMGetNextInstruction(i))
            translate_instruction(&t, i);
    }
    print_module(&t, function);
}

int main(int argc, char **argv)
{
    LLVMMemoryBufferRef file;
    LLVMModuleRef module;
    char *problem = "usage: translate FILE.ll";
    if (argc != 2 || LLVMCreateMemoryBufferWithContentsOfFile(argv[1], &file, &problem) ||
        LLVMParseIRInContext(LLVMContextCreate(), file, &module, &problem)) {
        fprintf(stderr, "%s\n", problem);
        return EXIT_FAILURE;
    }
    puts("// libcvt's C model, translated from its LLVM IR. cvt.h explains the arguments.");
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (g_str_has_prefix(name_of(f), PREFIX) && !LLVMIsDeclaration(f))
            translate_function(LLVMGetModuleDataLayout(module), f);
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
