#!/bin/sh
# In the place of nvcc and hipcc: "compiles" launch.cu to the model that stands in for a device.
case $* in
*launch.cu*) cp "$BUILD/obj/tests/device/stand_in.o" launch.o ;;
*)
    shift # the architecture
    # shellcheck disable=SC2046
    cc "$@" "$BUILD/lib/libcvt.a" $(pkg-config --libs glib-2.0)
    ;;
esac
