#!/bin/bash
# bochs.sh PROGRAM: runs a program linked with boot.S and bare.c on an emulated Skylake-X.
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
objcopy -O binary --only-section=.boot "$1" "$folder/floppy"
objcopy -O binary --remove-section=.boot --remove-section=".note*" --set-section-flags .bss=alloc,load,contents "$1" "$folder/program"
cd "$folder"
truncate -s 1440K floppy
cat >bochsrc <<'END'
cpu: model=corei7_skylake_x, ips=100000000, reset_on_triple_fault=0
megs: 64
floppya: 1_44=floppy, status=inserted
boot: floppy
port_e9_hack: enabled=1
display_library: term
speaker: enabled=0
sound: driver=dummy
panic: action=fatal
log: log
END
# Bochs loads an image correctly only within one 128 KB block of memory, and takes four.
split -b 128K --numeric-suffixes=1 -a 1 program part
for part in part?; do
    echo "optramimage${part#part}: file=$part, address=$((0x200000 + (${part#part} - 1) * 0x20000))"
done >>bochsrc
echo continue >commands

# Bochs wants a terminal for the screen, and ends with status 1 when the machine shuts down.
TERM=vt100 timeout 900 script -qc 'bochs -q -f bochsrc -rc commands' screen >/dev/null </dev/null || true
tr -d '\r' <screen | grep -aE '^(ok |not ok |1\.\.|# passed)' || true
grep -aq '# passed with AVX-512' screen || { tail -n 30 log; exit 1; }
