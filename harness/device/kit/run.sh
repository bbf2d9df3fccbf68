#!/bin/sh
# Builds the kit and runs it. Status: 0 all agree, 1 some results differ, 2 anything else.
cd "$(dirname "$0")" || exit 2
rm -f results.txt host ./*.o
target=$(cat target) || exit 2
case $target in
sm_*) compiler=${NVCC:-nvcc} architecture=-arch=$target language=cu ;;
*) compiler=${HIPCC:-hipcc} architecture=--offload-arch=$target language=hip ;;
esac

echo "Compiling for $target..."
if ! { ${CC:-cc} -std=c11 -O2 -fPIC -c host.c outcomes.c &&
    $compiler -O2 "$architecture" -x "$language" -c launch.cu -o launch.o &&
    $compiler "$architecture" host.o outcomes.o launch.o -o host; }; then
    echo "error: the kit did not compile, and nothing was run" >&2
    exit 2
fi

./host
status=$?
# A runtime that gives up may exit with any status, so only a finished file makes it a verdict.
[ -f results.txt ] && [ $status -le 1 ] && exit $status
echo "error: the run did not finish, and there is no verdict" >&2
exit 2
