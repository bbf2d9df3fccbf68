#!/usr/bin/env python3
"""Writes seeded converter designs, half of them right and half with one planted fault, and holds
the verdicts of the cvtsim on PATH to what was planted. Icarus must first agree on which is which.

    generate.py FIRST COUNT FOLDER
"""
import collections
import concurrent.futures
import os
import pathlib
import random
import re
import subprocess
import sys

from cores import CORES, FAULTY, HARMLESS, Part
from shells import NAMES, RESETS, SHELLS

HERE = pathlib.Path(__file__).resolve().parent
OUTPUTS = ("out_valid", "in_ready", "busy", "done")
PLACE = re.compile(r"\[\[(.*?)\]\](?!\])")
OUTSIDE = [Part("assign spare = rare;", "output", icarus_sees=False),
           Part("assign flags = {4'd0, rare};", "flags", icarus_sees=False)]


def clocked_text(shell, fault, rng):
    """The shell with one fault planted, or none, and that fault's kind."""
    places = [m[1].split("|") for m in PLACE.finditer(shell.text)]
    wrongs = [(i, choice) for i, choices in enumerate(places) for choice in choices[1:]]
    at, wrong = rng.choice(wrongs) if fault else (-1, ":")
    kind, planted = wrong.split(":", 1)
    chosen = iter(planted if i == at else choices[0] for i, choices in enumerate(places))
    return PLACE.sub(lambda _: next(chosen), shell.text).replace(" OR ", " || "), kind


class Design:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.seed, self.is_right = seed, seed % 2 == 0
        where = "" if self.is_right else rng.choices(["stage", "shell", "outside"], [70, 26, 4])[0]
        self.shell = rng.choice([s for s in SHELLS if where != "shell" or "[[" in s.text])
        clocked, self.kind = clocked_text(self.shell, where == "shell", rng)
        core, stages = rng.choice(CORES), rng.sample(HARMLESS, rng.randint(0, 2))
        fault = rng.choice(FAULTY if where == "stage" else OUTSIDE)
        if where == "stage":
            stages.append(fault)
        parts = [core] + stages + ([fault] if where == "outside" else [])
        self.kind = self.kind or (fault.kind if where else "")
        self.icarus_sees = self.kind != "race" and all(p.icarus_sees for p in parts)
        self.options = [word for p in parts for word in p.options]
        self.files = {name: text for p in parts for name, text in p.files.items()}
        # A result with bit 1 set and bit 0 clear, from a finite operand.
        self.rare = rng.getrandbits(1) << 15 | rng.randrange(31) << 10 | 0x200 | rng.getrandbits(7)

        reset, self.reset_level = rng.choice(RESETS)
        self.names = {**rng.choice(NAMES), "rst": reset, "y": rng.choice(["y", "q", "data_o"])}
        edge = f" or {'pos' if self.reset_level else 'neg'}edge rst"
        is_asynchronous = rng.random() < 0.5 and self.kind != "reset"
        clocked = clocked.replace("CLOCKED", f"always @(posedge clk{edge * is_asynchronous})")
        clocked = clocked.replace("RESET", "rst" if self.reset_level else "!rst")
        clocked = clocked.replace("DEPTH", str(rng.choice([2, 3, 5, 12, 70])))

        before, body, last = [core.before], [core.text], "good"
        for number, stage in enumerate(stages):
            def numbered(text):
                text = re.sub(r"_N\b", f"_{number}", text)
                return re.sub(r"\bOUT\b", f"stage{number}", re.sub(r"\bIN\b", last, text))
            before.append(numbered(stage.before))
            body += [f"wire [7:0] stage{number};", numbered(stage.text)]
            last = f"stage{number}"
        body += [f"wire [7:0] result = {last};", clocked, fault.text * (where == "outside")]
        ports = [f"{'output' if c in OUTPUTS else 'input'} {c}" for c in self.shell.controls]
        ports += ["input [15:0] x", "output [7:0] y"] + {
            "tie": ["input [1:0] mode"], "output": ["output spare"],
            "flags": ["output [4:0] flags"]}.get(self.kind, [])
        top = "\n".join([f"module converter ({', '.join(ports)});", "wire [7:0] good;",
                         f"wire rare = x == 16'h{self.rare:04X};"] + body + ["endmodule\n"])
        top = re.sub(r"\b\w+\b", lambda m: self.names.get(m[0], m[0]), top)
        self.source = "converter.sv" if any(p.is_sv for p in parts) else "converter.v"
        self.files[self.source] = "\n".join(before + [top]).lstrip()

    def subject(self):
        """A wrapper with the ports that witness.sv drives."""
        nets = {"rst": "rst" if self.reset_level else "!rst", "start": "in_valid",
                "done": "out_valid"}
        controls = self.shell.controls
        pins = [f".{self.names.get(c, c)}({nets.get(c, c)})" for c in controls + ("x", "y")]
        ready = "" if "in_ready" in controls else \
            f"assign in_ready = {'!busy' if 'busy' in controls else 1};"
        return f"""module subject (input clk, rst, in_valid, out_ready, input [15:0] x,
                output in_ready, out_valid, output [7:0] y);
  wire busy; {ready}
  converter inner ({', '.join(pins)});
endmodule
"""


def run(folder, *command):
    return subprocess.run(command, cwd=folder, text=True, stdin=subprocess.DEVNULL, check=False,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def icarus_finds_it_right(design, folder):
    """In both views, or None if Icarus cannot read the design."""
    (folder / "subject.sv").write_text(design.subject())
    verdicts = []
    for view in ([], ["-DSYNTHESIS"]):
        if run(folder, "iverilog", "-g2012", "-s", "witness", "-o", "witness.vvp", *view,
               f"-Pwitness.RARE={design.rare}", f"-Pwitness.LATENCY={design.shell.latency}",
               f"-Pwitness.CAN_STALL={int('out_ready' in design.shell.controls)}",
               design.source, "subject.sv", HERE / "witness.sv").returncode:
            return None
        said = run(folder, "vvp", "-n", "witness.vvp").stdout
        verdicts.append("RIGHT" in said and not re.search("^(ERROR|FATAL).*rare", said, re.M))
    return all(verdicts)


def judge(seed, root, reads_all):
    """The design's kind, whether Icarus was a witness, its statuses, and any complaints."""
    design, folder = Design(seed), root / str(seed)
    for name, text in design.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    seen_right = icarus_finds_it_right(design, folder) if design.icarus_sees else None
    complaints = [] if seen_right in (None, design.is_right) else ["Icarus disagrees"]
    statuses = []
    for command in ("prove", "sweep"):
        done = run(folder, "cvtsim", command, "f16_to_e5m2", "--rtl", design.source, "--jobs", "1",
                   *design.options)
        (folder / f"{command}.log").write_text(done.stdout)
        statuses.append(done.returncode)
        # A status of 2 is a verdict only if it names the planted kind, or what Yosys cannot read.
        cannot_read = not reads_all and "Yosys says" in done.stdout
        is_explained = cannot_read or (not design.is_right and re.search(
            {"output": "nothing checks", "tie": "no value of",
             "reset": "never answers|does not work with the ports",
             "sensitivity": "--waive|Yosys says",
             "assertion": "an assertion failed"}.get(design.kind, "--waive|an assertion failed"),
            done.stdout))
        if done.returncode != (0 if design.is_right else 1) and \
                not (done.returncode == 2 and is_explained):
            complaints.append(f"{command} ends with {done.returncode}")
    return design.kind or "right", seen_right is not None, tuple(statuses), complaints


def main():
    first, count, root = int(sys.argv[1]), int(sys.argv[2]), pathlib.Path(sys.argv[3])
    reads_all = "--top" in run(".", "yosys", "-h", "read_slang").stdout
    seeds, table, wrong = range(first, first + count), collections.defaultdict(list), 0
    with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for seed, found in zip(seeds, pool.map(lambda s: judge(s, root, reads_all), seeds)):
            table[found[0]].append(found)
            wrong += bool(found[3])
            if found[3]:
                print(f"{root}/{seed} ({found[0]}): {', '.join(found[3])}", flush=True)
    print(f"{'kind':12}{'designs':>8}{'Icarus':>8}{'prove 0/1/2':>16}{'sweep 0/1/2':>16}")
    for kind, rows in sorted(table.items()):
        tallies = ["/".join(str(sum(row[2][i] == s for row in rows)) for s in range(3))
                   for i in range(2)]
        print(f"{kind:12}{len(rows):8}{sum(row[1] for row in rows):8}"
              f"{tallies[0]:>16}{tallies[1]:>16}")
    print(f"{count - wrong} passed, {wrong} failed")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
