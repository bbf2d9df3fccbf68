// The class of an f16, as classify_f16 numbers them.
module classes (
    input  [15:0] x,
    output [ 2:0] y
);
  wire unused = x[15];
  assign y = x[14:10] == 0 ? {2'd0, |x[9:0]} : x[14:10] != 31 ? 3'd2 : x[9:0] == 0 ? 3'd3 : {2'd2, !x[9]};
endmodule
