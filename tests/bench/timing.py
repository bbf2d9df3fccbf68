"""What the benches of arrays and of blocks share: the library, one thread, and a table's rows."""

import ctypes
import sys
import time
from collections.abc import Callable

import torch

LARGE = 10**8
ISAS = {2: "AVX2", 3: "AVX-512"}
Call = Callable[[], object]

lib = ctypes.CDLL(sys.argv[1])
torch.set_num_threads(1)
torch.manual_seed(1)
# ATEN_CPU_CAPABILITY holds PyTorch to one instruction set, and libcvt is held to the same.
same_isa = {"AVX2": 2, "AVX512": 3}.get(torch.backends.cpu.get_cpu_capability(), 1)


def format_id(name: str) -> int:
    found = ctypes.c_int()
    assert lib.cvt_format_named(name.encode(), ctypes.byref(found)) == 0
    return found.value


def print_heading(isa: int) -> None:
    print(f"\n| {ISAS.get(isa, 'portable')} | libcvt, M/s | peer | peer, M/s | ratio |\n|---|--:|---|--:|--:|")


def compare(case: str, count: int, call: Call, peer_name: str, peer: Call) -> None:
    """The best of many turns each, taken alternately."""
    best = [float("inf")] * 2
    for _ in range(max(5, min(200, (1 << 25) // count))):
        for i, timed in enumerate((call, peer)):
            start = time.perf_counter()
            timed()
            best[i] = min(best[i], time.perf_counter() - start)
    rates = [f"{count / seconds / 1e6:,.0f}" for seconds in best]
    print(f"| {case} | {rates[0]} | {peer_name} | {rates[1]} | {best[1] / best[0]:.2f} |", flush=True)
