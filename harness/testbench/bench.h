// A bench that needs no cvtsim: tb.sv, and a file of vectors for each build of the design.
//
//     tb ─┬─ cvtsim_checker ── cvtsim_wrapper_0 ── the design             vectors.memh
//         └─ cvtsim_checker ── cvtsim_wrapper_1 ── with other parameters  vectors_1.memh
#pragma once

#include "checks/cases.h"

// The cases that share a bare design, and so one stream of vectors.
typedef struct {
    const design *bare;
    GPtrArray *cases;
    char *file;
    GPtrArray *texts; // the lines of each vector
    unsigned lines;
} stream;

// Takes the vectors of all its cases and shuffles them, so that ops and modes follow each other.
void draw_vectors(stream *s);
void write_stream(const stream *s, const char *folder);

// The text of tb.sv.
char *bench_source(const GPtrArray *streams);

// Icarus keeps a file's keywords for those that follow, so this one goes before Verilog-2005.
#define OLD_KEYWORDS_FILE "verilog_2005.v"
// The commands that build and run the bench from its folder, a line each.
char *simulator_commands(const GPtrArray *streams);
