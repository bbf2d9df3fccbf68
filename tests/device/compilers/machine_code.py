"""Checks the machine code of an AMD kit's kernels against opcodes.txt and the kernels' names.

Usage: machine_code.py VECTORS < DISASSEMBLY. The fields are cut from the instruction's bits, as
AMD's guide lays them out, so the assembler's reading of op_sel is checked too.
"""
import re
import sys
from pathlib import Path

SET_MODE = "s_setreg_imm32_b32"
HW_REG_MODE = 1


def bits(word, high, low):
    return word >> low & (1 << high - low + 1) - 1


def expect(what, seen, wanted):
    if seen != wanted:
        raise ValueError(f"{what} is {seen}, not {wanted}")


def read_kernels(disassembly):
    """By name, a list of (mnemonic, operands, machine code)."""
    kernels = {}
    for line in disassembly:
        if label := re.match(r"\w+ <(\w+)>:", line):
            code = kernels[label[1]] = []
        elif step := re.match(r"\s+(\w+)(.*)// \w+: (\w{8})(?: (\w{8}))?", line):
            code.append((step[1], step[2], int((step[4] or "") + step[3], 16)))
    return kernels


def read_layouts(vectors):
    """By kernel, the number of words in each field of its vectors."""
    found = re.findall(r"^#kernel (\w+)\n([0-9A-F ]+)", vectors, re.MULTILINE)
    return {name: [(len(field) + 7) // 8 for field in line.split()] for name, line in found}


def check_vop3(code, opcode, sel_bits, controls):
    sel = controls.get("sel", 0)
    places = [] if sel_bits == "-" else [int(bit) for bit in sel_bits.split(",")]
    expect("what OPSEL cannot hold of sel", sel >> len(places), 0)
    expect("the encoding", bits(code, 31, 26), 0b110100)
    expect("the opcode", bits(code, 25, 16), opcode)
    expect("OPSEL", bits(code, 14, 11), sum((sel >> i & 1) << at for i, at in enumerate(places)))
    expect("ABS", bits(code, 10, 8), controls.get("abs", 0))
    expect("NEG", bits(code, 63, 61), controls.get("neg", 0))
    expect("CLAMP and OMOD", (bits(code, 15, 15), bits(code, 60, 59)), (0, 0))


def check_vop1(code, opcode, part, controls):
    expect("the encoding", bits(code, 31, 25), 0b0111111)
    expect("the opcode", bits(code, 16, 9), opcode)
    expect("the use of SDWA", bits(code, 8, 0) == 0xF9, part != "-")
    if part != "-":
        expect("SRC0_SEL", bits(code, 50, 48), controls["sel"] + (4 if part == "word" else 0))
        expect("DST_SEL", bits(code, 42, 40), 6)
        expect("ABS", bits(code, 53, 53), controls.get("abs", 0))
        expect("NEG", bits(code, 52, 52), controls.get("neg", 0))
        expect("CLAMP, OMOD and SEXT", (bits(code, 47, 45), bits(code, 51, 51)), (0, 0))


def check_mode(steps_before, controls):
    writes = {}
    for mnemonic, _, code in steps_before:
        if mnemonic == SET_MODE and bits(code, 5, 0) == HW_REG_MODE:
            writes[bits(code, 10, 6), bits(code, 15, 11) + 1] = code >> 32
    expect("MODE, by offset and size,", writes, {(0, 8): 0xF0, (23, 1): controls.get("ovfl", 0)})


def registers_of(operand):
    found = re.search(r"\b([sv])(?:(\d+)\b|\[(\d+):(\d+)\])", operand)
    if not found:
        return []
    first, last = int(found[2] or found[3]), int(found[2] or found[4])
    return [f"{found[1]}{number}" for number in range(first, last + 1)]


def follow_words(steps, at):
    """What each operand of step `at` holds, and what is stored. A register holds a pointer, "in" or
    "out", or a word such as ("in", 3) or ("result", 0)."""
    held, stored = {}, {}
    for number, (mnemonic, text, _) in enumerate(steps):
        operands = [registers_of(operand) for operand in text.split(" op_sel")[0].split(",")]
        contents = [[held.get(register) for register in operand] for operand in operands]
        pointer = next((c for each in contents[1:] for c in each if c in ("in", "out")), None)
        offset = re.search(r"offset:(\d+)", text)
        word = int(offset[1]) // 4 if offset else 0
        if mnemonic.startswith("global_store"):
            stored.update({(contents[0][0], word + i): c for i, c in enumerate(contents[1])})
            continue
        if number == at:
            read, written = contents, [("result", i) for i in range(len(operands[0]))]
        elif mnemonic == "s_load_dwordx4":
            written = ["in", "in", "out", "out"]
        elif mnemonic.startswith("global_load"):
            written = [(pointer, word + i) for i in range(len(operands[0]))]
        elif mnemonic.startswith("v_mov") and contents[1]:
            written = contents[1]
        else:
            written = [pointer] * len(operands[0])
        held.update(zip(operands[0], written))
    return read, stored


def check_operands(steps, at, layout, controls):
    """The fields before the controls are the sources in order, and then `old` if there is one."""
    (before, *sources), stored = follow_words(steps, at)
    fields, word = [], 0
    for count in layout[:len(layout) - len(controls) - 1]:
        fields.append([("in", word + i) for i in range(count)])
        word += count
    result = range(layout[-1])
    fields = fields if len(fields) > len(sources) else fields + [[("out", i) for i in result]]
    expect("the list of the sources and the old result", sources + [before], fields)
    expect("what is stored", stored, {("out", i): ("result", i) for i in result})


def check_kernel(name, steps, layout, opcodes):
    mnemonic, *suffixes = name.split("__")
    controls = {suffix[:-1]: int(suffix[-1]) for suffix in suffixes}
    encoding, opcode, sel = opcodes[mnemonic]
    places = [i for i, step in enumerate(steps) if re.match("v_(cvt|prng)", step[0])]
    expect("the list of conversions", [re.sub("_(sdwa|e32)$", "", steps[i][0]) for i in places],
           [mnemonic])
    at = places[0]
    (check_vop3 if encoding == "VOP3" else check_vop1)(steps[at][2], int(opcode), sel, controls)
    check_mode(steps[:at], controls)
    check_operands(steps, at, layout, controls)


def main():
    rows = Path(__file__).with_name("opcodes.txt").read_text().splitlines()
    opcodes = {row.split()[0]: row.split()[1:] for row in rows if not row.startswith("#")}
    kernels, layouts = read_kernels(sys.stdin), read_layouts(Path(sys.argv[1]).read_text())
    if kernels.keys() != layouts.keys():
        sys.exit(f"without code or without vectors: {kernels.keys() ^ layouts.keys()}")
    for name, steps in kernels.items():
        try:
            check_kernel(name, steps, layouts[name], opcodes)
        except ValueError as fault:
            sys.exit(f"{name}: {fault}")
    print(len(kernels), "kernels of", len({name.split("__")[0] for name in kernels}), "ops")


main()
