#!/usr/bin/env bats
# A few of generate.py's designs; `make test-designs` runs 500.
load ../common

@test "generated designs get the verdicts that were planted in them" {
    run -0 "$BATS_TEST_DIRNAME/generate.py" 0 16 .
    says "16 passed, 0 failed"
}

@test "the generator's judge notices a cvtsim that passes everything" {
    mkdir bin
    ln -s /bin/true bin/cvtsim
    PATH=$PWD/bin:$PATH run -1 "$BATS_TEST_DIRNAME/generate.py" 0 4 .
    says "2 passed, 2 failed"
}
