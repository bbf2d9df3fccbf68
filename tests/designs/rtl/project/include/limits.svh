`ifndef LARGEST_CODE
`define LARGEST_CODE 7'h7E
`endif
