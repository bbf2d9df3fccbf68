// Every option, once: parsing, option files and help all read this table.
#include "base/options.h"

#include "../../cmodel/block/options.h"

// Words too many for the argument's column go into the help.
#define ELEMENT_CHOICE(name, words, help) {name, 0, words, FOR_ELEMENT, help},
#define ELEMENT_SWITCH ELEMENT_CHOICE
#define ELEMENT_NUMBER ELEMENT_CHOICE
#define ELEMENT_NAN(name, words, help) ELEMENT_CHOICE(name, "RULE", help ": " words)
#define ELEMENT_SET(name, words, help) ELEMENT_CHOICE(name, "RULE,...", help ": " words)
#define ELEMENT_ROW(member, variable, bits, least, first, most, kind, ...)                         \
    ELEMENT_##kind(__VA_ARGS__)
#define BLOCK_ROW(member, variable, least, most, ...) ELEMENT_CHOICE(__VA_ARGS__)

// clang-format off
const option_row option_rows[] = {
    {"profile", 0, "NAME", FOR_ELEMENT, "a vendor's set of the options below; see `cvtsim list`"},
    CVT_OPTIONS(ELEMENT_ROW)
    CVT_BLOCK_OPTIONS(BLOCK_ROW)

    {"ops", 0, "LIST", FOR_CASES | FOR_KIT, "the ops to check, with spaces between and a shell's braces"},
    {"set", 0, "FIELD=VALUE", FOR_OPERANDS, "pin an operand"},
    {"range", 0, "FIELD=LO:HI", FOR_OPERANDS, "restrict an operand; repeat to allow more"},
    {"seed", 0, "N", FOR_OPERANDS, "the seed of all random choices (1)"},

    {"suite", 0, "corner|random|exhaustive|uniform", FOR_SUITE, "which vectors (corner; random with --count)"},
    {"count", 0, "N", FOR_SUITE, "how many"},
    {"assumes", 0, "LIST", FOR_SUITE, "only the corners that rest on just these assumptions: none, A1, A1,A3..."},
    {"over", 0, "FIELD", FOR_SUITE | FOR_SWEEP, "the operand that takes every value (the first)"},
    {"vectors", 0, "FILE", FOR_FILES, "a vector file or a folder of them; for ver, the stimulus that FILE answers"},
    {"format", 0, "text|memh|csv|bin", FOR_FILES | FOR_GEN, "the vector format"},
    {"fields", 0, "LIST", FOR_FILES, "what a lone binary file holds, such as x,y or x,y,flags"},
    {"operands-only", 0, NULL, FOR_FILES | FOR_GEN, "vectors without their results"},
    {"bare", 0, NULL, FOR_GEN, "leave out the header"},
    {"output", 'o', "FILE", FOR_GEN | FOR_TABLE | FOR_TESTBENCH | FOR_KIT, "write here, whole or not at all"},
    {"publish", 0, "DIR", FOR_GEN, "write the conformance suite and its manifest; takes no op"},
    {"prefix", 0, "TEXT", FOR_VER, "read only what follows TEXT on the lines that hold it"},
    {"every-input", 0, NULL, FOR_KIT, "add the model's digests of every input, for the device to sweep; takes minutes"},
    {"runs", 0, NULL, FOR_TABLE, "an op's truth table as `first last result` lines"},

    {"rtl", 0, "FILE", FOR_DESIGN, "a Verilog or SystemVerilog source; repeat for more"},
    {"file-list", 'f', "FILE", FOR_DESIGN, "a list of sources, +incdir+ and +define+"},
    {"include", 'I', "DIR", FOR_DESIGN, "a folder of included files and modules"},
    {"define", 'D', "NAME[=VALUE]", FOR_DESIGN, "a macro"},
    {"top", 0, "MODULE", FOR_DESIGN, "the top module"},
    {"param", 0, "NAME=EXPRESSION", FOR_DESIGN, "a parameter of the top module"},
    {"port", 0, "FIELD=PORT", FOR_DESIGN, "connect a field or handshake signal; both sides take part-selects"},
    {"tie", 0, "PORT=VALUE", FOR_DESIGN, "hold an input at a value, or drive it with `random`"},
    {"tie-values", 0, "PORT=VALUE,...", FOR_DESIGN, "what a random tie holds with the first vectors, as a replay command gives it"},
    {"expect", 0, "PORT=VALUE|INPUT", FOR_DESIGN, "with each result an output holds a value, or what an input held with the operands"},
    {"ignore", 0, "PORT", FOR_DESIGN, "do not check this output, or this part of one"},
    {"clock", 0, "PORT", FOR_DESIGN, "the clock"},
    {"reset", 0, "PORT", FOR_DESIGN, "an active-high reset"},
    {"reset-n", 0, "PORT", FOR_DESIGN, "an active-low reset"},
    {"latency", 0, "N", FOR_DESIGN, "cycles from operands to result; the depth of a built-in design"},
    {"handshake", 0, "in-order|loose|elastic", FOR_DESIGN, "loose: a stalled result may change or be withdrawn; elastic: hold ready and valid to the cycle model"},
    {"reset-cycles", 0, "N", FOR_DESIGN, "how long a reset must last (1)"},
    {"sr-source", 0, "seed|internal", FOR_DESIGN, "internal: the design makes its own random bits, and may show them on the output that --port seed= names"},
    {"beats", 0, "N|IN:OUT", FOR_DESIGN, "a block arrives and leaves over this many beats, lowest elements first"},
    {"scale-beat", 0, "every|first|last", FOR_DESIGN, "the beats that carry its scale"},
    {"scale-code", 0, "e8m0|signed", FOR_DESIGN, "signed: the design's MX scale is k in two's complement, and not k + 127"},
    {"scale-nan", 0, "K", FOR_DESIGN, "the signed scale that stands for NaN (-128 in 8 bits, else 128)"},
    {"lib", 0, "FILE", FOR_SIM | FOR_SWEEP, "check a C function in this shared library"},
    {"symbol", 0, "NAME", FOR_SIM | FOR_SWEEP, "that function"},
    {"cache", 0, "DIR", FOR_ALL, "where builds are kept (~/.cache/cvtsim)"},

    {"wave", 0, "FILE", FOR_SIM | FOR_CHECK, "write a VCD waveform around the first mismatch; in check, around a mixed-modes fault"},
    {"timing", 0, "PATTERN", FOR_SIM, "random (the default), steady, or a letter a cycle: see the manual"},
    {"block", 0, "N", FOR_SIM, "run only this segment of the stream, as a replay command does"},
    {"engine", 0, "netlist|verilator", FOR_SIM | FOR_SWEEP, "what runs the design (verilator in sim, netlist in sweep)"},
    {"mutants", 0, "N", FOR_MUTATE, "how many faults to inject (1000)"},
    {"signals", 0, NULL, FOR_EXPLAIN, "also show the RTL's signals, cycle by cycle"},

    {"waive", 0, "CAUSE|HAZARD", FOR_VERDICT | FOR_DESIGN, "accept the mismatches of one cause, which are still counted, or a hazard such as latch:cvt.sv:12"},
    {"require", 0, "proof", FOR_CHECK, "a case that is not proved gets no verdict, so the status is 2"},
    {"shard", 0, "I/N", FOR_VERDICT | FOR_GEN, "do part I of N, counting from 0"},
    {"json", 0, "FILE", FOR_REPORT, "write a JSON report, whatever happens"},
    {"junit", 0, "FILE", FOR_REPORT, "write a JUnit report, whatever happens"},
    {"html", 0, "FILE", FOR_PAGE, "write the report as one page that needs no network, whatever happens"},
    {"config", 0, "FILE", FOR_ALL, "read options from an INI file"},
    {"jobs", 0, "N", FOR_ALL, "threads (all cores)"},
    {"timeout", 0, "SECONDS", FOR_ALL, "give up after this long, with status 2"},
    {"help", 'h', NULL, FOR_ALL, "this text"},
    {0},
};
// clang-format on
