`include "limits.svh"
package clamp_pkg;
  localparam logic [6:0] LARGEST = `LARGEST_CODE;
  localparam logic [14:0] INFINITY = 15'h7C00;
endpackage
