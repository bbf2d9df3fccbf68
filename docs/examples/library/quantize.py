"""libcvt from Python: an array of floats to AMD's fp8."""
import ctypes

cvt = ctypes.CDLL("libcvt.so.1")
cvt.cvt_status_text.restype = ctypes.c_char_p


def check(status):
    if status:
        raise ValueError(cvt.cvt_status_text(status).decode())


def format_named(name):
    found = ctypes.c_int()
    check(cvt.cvt_format_named(name.encode(), ctypes.byref(found)))
    return found


values = (ctypes.c_float * 3)(1.0, -240.0, 248.0)
codes = (ctypes.c_uint8 * len(values))()
check(cvt.cvt_convert_array(format_named("f32"), values, format_named("float8_e4m3fnuz"), codes,
                            ctypes.c_size_t(len(values)), None))
print(bytes(codes).hex(" "))  # 40 ff 80
