#!/usr/bin/env bats
# `make install`, from the present build. With INSTALL_FROM=clone or =ARCHIVE it is from a fresh
# source tree, built without Verilator, Yosys or apt, and deleted before the tests run.
load ../common

PREFIX="$BATS_FILE_TMPDIR/my prefix"

build_afresh() {
    local tree=$BATS_FILE_TMPDIR/tree tools=$BATS_FILE_TMPDIR/tools
    mkdir "$tree" "$tools"
    if [[ $INSTALL_FROM == clone ]]; then
        git clone -q "$ROOT" "$tree"
    else
        tar -xf "$INSTALL_FROM" --strip-components=1 -C "$tree"
    fi
    ln -s /usr/bin/* "$tools"
    rm -f "$tools"/{verilator,yosys,iverilog,apt,dpkg,sudo}*
    env -u BUILD PATH="$tools" make -s -C "$tree" -j"$(nproc)"
    env -u BUILD PATH="$tools" make -s -C "$tree" "$@"
    rm -r "$tree" "$tools"
}

setup_file() {
    local arguments=(install PREFIX="$PREFIX" DESTDIR="$BATS_FILE_TMPDIR/stage")
    umask 077
    if [[ ${INSTALL_FROM-} ]]; then
        build_afresh "${arguments[@]}"
    else
        make -s -C "$ROOT" --old-file=all --old-file=explorer BUILD="$BUILD" "${arguments[@]}"
    fi
    [[ ! -e $PREFIX ]]
    mv "$BATS_FILE_TMPDIR/stage$PREFIX" "$PREFIX"
}

@test "everything is installed, for all to read, with no link out of the prefix" {
    cd "$PREFIX"
    ls bin/cvtsim include/cvt.h lib/libcvt.{a,so,so.1} lib/pkgconfig/cvt.pc share/man/man1/cvtsim.1 \
        share/cvtsim/{rtl/cvt.f,rtl/cvt.core,vectors/manifest.json,dpi/cvt_dpi_pkg.sv,explorer.html} \
        share/doc/cvtsim/{LICENSE,docs/install.md}
    [[ -x share/doc/cvtsim/docs/examples/slurm/submit.sh ]]
    [[ -z $(find . ! -perm -o=r) ]]
    [[ $(find . -type l -printf '%p %l') == "./lib/libcvt.so libcvt.so.1" ]]
}

@test "the installed command simulates and proves, from its own files" {
    ln -s "$PREFIX/bin/cvtsim" linked
    run -0 ./linked sim e4m3_to_bf16
    says PASS
    run -0 ./linked prove e4m3_to_bf16
    says PASS

    cp -R "$PREFIX" moved
    rm -r moved/share/cvtsim/rtl
    run -2 moved/bin/cvtsim sim e4m3_to_bf16
    says "not completely installed"
}

@test "pkg-config builds a program on the shared library and on the static one" {
    cat >program.c <<'END'
#include <cvt.h>
int main(void)
{
    float in = 1.0f;
    uint8_t out;
    return cvt_convert_array(CVT_F32, &in, CVT_E4M3FNUZ, &out, 1, 0) != CVT_OK || out != 0x40;
}
END
    export PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig
    [[ "cvtsim $(pkg-config --modversion cvt)" == "$("$PREFIX/bin/cvtsim" --version)" ]]
    pkg-config --cflags --libs cvt | xargs cc program.c -o shared
    readelf --dynamic shared | grep -F '[libcvt.so.1]'
    LD_LIBRARY_PATH=$PREFIX/lib ./shared
    pkg-config --static --cflags --libs cvt | xargs cc -static program.c -o static
    ./static
}

@test "the links of the installed manual resolve" {
    cd "$PREFIX/share/doc/cvtsim"
    shopt -s nullglob
    for page in ./*.md docs/*.md; do
        while read -r link; do
            [[ $link == *://* || -e ${page%/*}/$link ]] || { echo "$page: $link"; false; }
        done < <(grep -Po '\]\(\K[^#) ]+' "$page")
    done
}

@test "the man page names every command and option" {
    sed 's/\\-/-/g; s/\\f[BIR]//g' "$PREFIX/share/man/man1/cvtsim.1" >page
    mapfile -t commands < <(cvtsim --help | grep -Po '^  cvtsim \K\w+')
    ((${#commands[@]} > 10))
    for command in "${commands[@]}"; do
        grep -Eq "^$command( |$)" page || { echo "no command $command"; false; }
        cvtsim "$command" --help | grep -Po '^  (-., )?\K--[-a-z]+'
    done >options
    diff <(sort -u options) <(grep -Po '^(-., )?\K--[-a-z]+' page | grep -vx -- --version | sort -u)
}
