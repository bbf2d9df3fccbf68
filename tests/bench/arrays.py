"""Times libcvt's array calls beside PyTorch, ml_dtypes and memcpy, in one process on one thread."""

import ctypes

import ml_dtypes
import numpy as np
import torch
from timing import LARGE, Call, compare, format_id, lib, print_heading, same_isa

IN_CACHE = 1 << 16
MODES = ["rne", "rna", "rtz", "rup", "rdn", "rto", "sr"]
TORCH = {
    "e4m3fnuz": torch.float8_e4m3fnuz,
    "e5m2fnuz": torch.float8_e5m2fnuz,
    "e4m3": torch.float8_e4m3fn,
    "e5m2": torch.float8_e5m2,
    "bf16": torch.bfloat16,
    "f16": torch.float16,
}
ML_DTYPES = {
    "e4m3ieee": ml_dtypes.float8_e4m3,
    "e2m3": ml_dtypes.float6_e2m3fn,
    "e3m2": ml_dtypes.float6_e3m2fn,
    "e2m1": ml_dtypes.float4_e2m1fn,
}


class Arrays(ctypes.Structure):
    _fields_ = [("src", ctypes.c_int), ("dst", ctypes.c_int)]
    _fields_ += [(name, ctypes.c_void_p) for name in ("in_", "out", "count", "policy", "seeds", "flags")]
    _fields_ += [("isa", ctypes.c_int)]


def ours(src: str, x: torch.Tensor, dst: str, y: torch.Tensor, isa: int, mode: str = "rne") -> Call:
    policy = (ctypes.c_int * 16)(MODES.index(mode))  # cvt_policy: its first member, then zeros
    seeds = torch.randint(1 << 31, x.shape, dtype=torch.int32)
    arrays = Arrays(format_id(src), format_id(dst), x.data_ptr(), y.data_ptr(), len(x),
                    ctypes.addressof(policy), seeds.data_ptr(), None, isa)
    assert lib.cvt_convert_arrays(ctypes.byref(arrays)) == 0
    return lambda keep=(policy, seeds): lib.cvt_convert_arrays(ctypes.byref(arrays))


def time_isa(isa: int, x: torch.Tensor) -> None:
    print_heading(isa)
    wide = torch.empty_like(x)
    for name, dtype in TORCH.items():
        y, theirs = torch.empty(len(x), dtype=dtype), x.to(dtype)
        compare(f"f32 to {name}", len(x), ours("f32", x, name, y, isa), "PyTorch", lambda: theirs.copy_(x))
        assert torch.equal(y.view(torch.uint8), theirs.view(torch.uint8))
        compare(f"{name} to f32", len(x), ours(name, y, "f32", wide, isa), "PyTorch", lambda: wide.copy_(y))
    y = torch.empty(len(x), dtype=torch.float8_e4m3fnuz)
    for mode in MODES[1:]:
        compare(f"f32 to e4m3fnuz, {mode}", len(x), ours("f32", x, "e4m3fnuz", y, isa, mode),
                "PyTorch, rne", lambda: y.copy_(x))
    for name, dtype in ML_DTYPES.items():
        source, theirs = x.numpy(), np.empty(len(x), dtype)
        compare(f"f32 to {name}", len(x), ours("f32", x, name, y, isa), "ml_dtypes",
                lambda: np.copyto(theirs, source, casting="unsafe"))
        assert np.array_equal(y.view(torch.uint8).numpy(), theirs.view(np.uint8))
        compare(f"{name} to f32", len(x), ours(name, y, "f32", wide, isa), "ml_dtypes",
                lambda: np.copyto(wide.numpy(), theirs, casting="unsafe"))
    for name, dtype in (("i8", torch.int8), ("i32", torch.int32)):
        whole, theirs, limits = torch.empty(len(x), dtype=dtype), torch.empty(len(x), dtype=dtype), torch.iinfo(dtype)
        compare(f"f32 to {name}", len(x), ours("f32", x, name, whole, isa), "PyTorch: round, clamp, cast",
                lambda: theirs.copy_(torch.round(x, out=wide).clamp_(limits.min, limits.max)))
        assert torch.equal(whole, theirs)
    # Inputs that the short cut for ordinary numbers cannot take.
    bits = torch.randint(1 << 32, x.shape).to(torch.int32).view(torch.float32)
    for label, hard in (("mostly subnormal results", x / 400), ("random bits", bits)):
        narrow = hard.to(torch.float8_e4m3fnuz)
        compare(f"f32 to e4m3fnuz, {label}", len(x), ours("f32", hard, "e4m3fnuz", y, isa), "PyTorch",
                lambda: narrow.copy_(hard))
        compare(f"e4m3fnuz to f32, {label.replace(' results', '')}", len(x),
                ours("e4m3fnuz", narrow, "f32", wide, isa), "PyTorch", lambda: wide.copy_(narrow))
    half = bits.to(torch.float16)
    compare("f32 to f16, random bits", len(x), ours("f32", bits, "f16", half, isa), "PyTorch", lambda: half.copy_(bits))
    large = torch.randn(LARGE)
    copy, y = torch.zeros_like(large), torch.zeros(LARGE, dtype=torch.uint8)
    compare("10^8 f32 to e4m3fnuz", LARGE, ours("f32", large, "e4m3fnuz", y, isa), "memcpy",
            lambda: ctypes.memmove(copy.data_ptr(), large.data_ptr(), 4 * LARGE))


print(f"PyTorch {torch.__version__}, ml_dtypes {ml_dtypes.__version__}")
time_isa(same_isa, torch.randn(IN_CACHE) * 4)
