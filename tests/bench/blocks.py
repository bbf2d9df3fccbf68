"""Times libcvt's tensor calls beside the same steps in PyTorch, and beside memcpy.

conda-forge has no torchao, so the peers below take the steps of its to_mx and nvfp4_quantize in
eager PyTorch, in place wherever that is quicker. Each must give libcvt's bytes.
"""

import ctypes

import torch
from timing import LARGE, Call, compare, format_id, lib, print_heading, same_isa

SIZES = {"2^16": 1 << 16, "2^20": 1 << 20}
Quantized = tuple[torch.Tensor, torch.Tensor]  # scales, and packed elements


class Tensor(ctypes.Structure):
    _fields_ = [("block", ctypes.c_void_p), ("format", ctypes.c_int), ("count", ctypes.c_size_t),
                ("scale", ctypes.c_uint32), ("packed", ctypes.c_bool), ("seeds", ctypes.c_void_p),
                ("isa", ctypes.c_int)]


def address(tensor: torch.Tensor) -> ctypes.c_void_p:
    return ctypes.c_void_p(tensor.data_ptr())


def ours(name: str, profile: str, x: torch.Tensor, scale: torch.Tensor) -> tuple[Call, Call, Quantized]:
    """Calls that quantise x and dequantise it again, and where the first leaves its results."""
    block = (ctypes.c_uint64 * 32)()  # room for a cvt_block
    assert lib.cvt_block_named(name.encode(), block) == 0
    assert lib.cvt_block_profile(profile.encode(), block) == 0
    tensor = Tensor(ctypes.addressof(block), format_id("f32"), len(x), int(scale.view(torch.int32)), True, None, same_isa)
    scales = torch.zeros(len(x) // (16 if name == "nvfp4" else 32), dtype=torch.uint8)
    elements = torch.zeros(len(x) // (1 if name == "mxe4m3" else 2), dtype=torch.uint8)
    back = torch.empty_like(x)
    there = (ctypes.byref(tensor), address(x), address(scales), address(elements))
    again = (ctypes.byref(tensor), address(scales), address(elements), address(back))
    assert lib.cvt_quantize(*there) == 0
    keep = (block, tensor, back, scales, elements)
    return lambda _=keep: lib.cvt_quantize(*there), lambda _=keep: lib.cvt_dequantize(*again), (scales, elements)


def packed_e2m1(v: torch.Tensor) -> torch.Tensor:
    """PyTorch has no cast to fp4. A subnormal is rounded by adding 2^22, and a normal in its bits."""
    sign = (v.view(torch.int32) >> 28).to(torch.uint8) & 8
    magnitude = v.abs_().clamp_(max=6)
    bits = magnitude.view(torch.int32)
    subnormal = (magnitude + 2.0**22).view(torch.int32).to(torch.uint8)
    normal = (bits >> 22).bitwise_and_(1).add_(bits).add_((1 << 21) - 1 - (126 << 23)).bitwise_right_shift_(22)
    codes = torch.where(magnitude < 1, subnormal, normal.to(torch.uint8)).bitwise_or_(sign).view(-1)
    return codes[1::2] << 4 | codes[::2]


def to_mx(x: torch.Tensor, emax: int) -> tuple[torch.Tensor, torch.Tensor]:
    blocks = x.view(-1, 32)
    scales = (blocks.abs().amax(1).view(torch.int32) >> 23).sub_(emax).clamp_(min=0)
    return scales.to(torch.uint8), blocks * ((254 - scales) << 23).view(torch.float32).unsqueeze(1)


def to_mxfp8(x: torch.Tensor, _: torch.Tensor) -> Quantized:
    scales, v = to_mx(x, 8)
    return scales, v.clamp_(-448, 448).to(torch.float8_e4m3fn).view(torch.uint8).view(-1)


def to_mxfp4(x: torch.Tensor, _: torch.Tensor) -> Quantized:
    scales, v = to_mx(x, 2)
    return scales, packed_e2m1(v)


def to_nvfp4(x: torch.Tensor, scale: torch.Tensor) -> Quantized:
    blocks = x.view(-1, 16)
    scales = blocks.abs().amax(1).div_(6).div_(scale).clamp_(2**-6, 448).to(torch.float8_e4m3fn)
    return scales.view(torch.uint8), packed_e2m1(blocks * (1 / scale / scales.float()).unsqueeze(1))


def from_mxfp8(scales: torch.Tensor, elements: torch.Tensor) -> torch.Tensor:
    factors = (scales.to(torch.int32) << 23).view(torch.float32).unsqueeze(1)
    return elements.view(torch.float8_e4m3fn).view(-1, 32).float().mul_(factors)


CASES = (("mxe4m3", "torchao-floor", to_mxfp8), ("mxe2m1", "torchao-floor", to_mxfp4),
         ("nvfp4", "torchao-nvfp4", to_nvfp4))

print_heading(same_isa)
for label, count in SIZES.items():
    x = torch.randn(count)
    scale = x.abs().max() / 2688
    for name, profile, peer in CASES:
        quantize, dequantize, results = ours(name, profile, x, scale)
        assert all(torch.equal(a, b) for a, b in zip(results, peer(x, scale)))
        compare(f"{label} f32 to {name}", count, quantize, "PyTorch", lambda: peer(x, scale))
        if name == "mxe4m3":
            compare(f"{label} {name} to f32", count, dequantize, "PyTorch", lambda: from_mxfp8(*results))
x = torch.randn(LARGE)
copy = torch.zeros_like(x)
for name, profile, _ in CASES:
    compare(f"10^8 f32 to {name}", LARGE, ours(name, profile, x, x.abs().max() / 2688)[0], "memcpy",
            lambda: ctypes.memmove(copy.data_ptr(), x.data_ptr(), 4 * LARGE))
