#!/bin/bash
# aarch64.sh BUILD: builds for AArch64 in BUILD/aarch64, runs the model's tests in qemu-user, and
# compares the vectors that it writes with those of BUILD/bin/cvtsim.
set -euo pipefail
native=$1/bin/cvtsim
build=$1/aarch64
sysroot=$build/sysroot

# apt works on lists of its own, so the system's architectures and packages stay as they are.
fetch_libraries() (
    mkdir -p "$build/apt/lists/partial"
    cd "$build/apt"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State="$PWD"
        -o Dir::State::status=/dev/null -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" download libglib2.0-{0,dev} libpcre2-{8-0,dev} libjansson{4,-dev} \
        libmpfr{6,-dev} libgmp{10,-dev}
    for package in ./*.deb; do
        dpkg-deb --extract "$package" unpacked
    done
    mv unpacked "$sysroot"
)
[[ -d $sysroot ]] || fetch_libraries

libraries=$sysroot/usr/lib/aarch64-linux-gnu
export PKG_CONFIG_SYSROOT_DIR=$sysroot PKG_CONFIG_LIBDIR=$libraries/pkgconfig
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu QEMU_SET_ENV=LD_LIBRARY_PATH=$libraries
cross_make() {
    ${MAKE:-make} BUILD="$build" CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
        CFLAGS="-O2 -isystem $sysroot/usr/include/aarch64-linux-gnu" \
        LDFLAGS="-Wl,-rpath-link,$libraries" EMULATOR=qemu-aarch64 "$@"
}
cross_make "$build/bin/cvtsim" "$build/lib/libcvt.so"

# digests FOLDER COMMAND...
digests() (
    rm -rf "$1"
    "${@:2}" gen --publish "$1"
    cd "$1"
    for op in cdna3 ascend f32_to_e4m3 "f64_to_bf16 --round sr" "f16_to_e2m1 --round rto" e5m2_to_f32; do
        read -ra words <<<"$op"
        for suite in random uniform; do
            "${@:2}" gen "${words[@]}" --suite $suite --count 5000 --seed 7 -o "${words[0]}.$suite"
        done
    done
    find . -type f | sort | xargs sha256sum
)
digests "$build/native" "$native" >"$build/native.sums"
digests "$build/emulated" qemu-aarch64 "$build/bin/cvtsim" >"$build/emulated.sums"
diff "$build/native.sums" "$build/emulated.sums"
echo "$(wc -l <"$build/native.sums") files have the same digests on AArch64"

cross_make check ONLY='tests/model/%.c'
