"""libcvt from Python: four floats to an MXFP4 block under two scale rules, and back."""
import ctypes
from ctypes import POINTER, byref, c_bool, c_int, c_size_t, c_uint, c_uint32, c_uint64


# The structs of cvt.h, member for member. An enum is a c_int, and a cvt_format a c_uint32.
class Policy(ctypes.Structure):
    _fields_ = [("round", c_int), ("nan", c_int), ("flush", c_int), ("scale", c_int),
                ("nan_code", c_uint64), ("sr_width", c_uint), ("sr_low", c_bool),
                ("saturate_overflow", c_bool), ("saturate_inf", c_bool), ("daz", c_bool),
                ("positive_zero", c_bool), ("tininess_before", c_bool), ("flag_rules", c_uint),
                ("int_invalid", c_int), ("sr_variant", c_int), ("negative", c_int)]


class Block(ctypes.Structure):
    _fields_ = [("scaling", c_int), ("element", c_uint32), ("size", c_uint), ("arithmetic", c_int),
                ("policy", Policy), ("nan", c_int), ("fill", c_int), ("scale_rule", c_int),
                ("inf", c_int), ("zero_if_tiny", c_bool), ("int_min", c_int), ("scale_min", c_uint)]


class Tensor(ctypes.Structure):
    _fields_ = [("block", POINTER(Block)), ("format", c_uint32), ("count", c_size_t),
                ("scale", c_uint32), ("packed", c_bool), ("seeds", POINTER(c_uint32)),
                ("isa", c_int)]


SCALE_RULES = {"floor": 0, "ceil": 1, "even": 2, "rceil": 3}  # cvt_scale_rule

cvt = ctypes.CDLL("libcvt.so.1")
cvt.cvt_status_text.restype = ctypes.c_char_p


def check(status):
    if status:
        raise ValueError(cvt.cvt_status_text(status).decode())


f32 = c_uint32()
check(cvt.cvt_format_named(b"f32", byref(f32)))
block = Block()
check(cvt.cvt_block_named(b"mxe2m1", byref(block)))  # the defaults
block.size = 4

values = (ctypes.c_float * 4)(7, -0.75, 3, 1)
back = (ctypes.c_float * len(values))()
scales = (ctypes.c_uint8 * 1)()  # one for each block
elements = (ctypes.c_uint8 * len(values))()  # one to a byte, since `packed` is false
tensor = Tensor(block=ctypes.pointer(block), format=f32, count=len(values))

for rule in "floor", "rceil":
    block.scale_rule = SCALE_RULES[rule]
    check(cvt.cvt_quantize(byref(tensor), values, scales, elements))
    check(cvt.cvt_dequantize(byref(tensor), scales, elements, back))
    print(f"{rule}: scale {bytes(scales).hex()}, elements {bytes(elements).hex(' ')},",
          f"back {list(back)}")
