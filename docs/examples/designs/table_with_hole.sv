// e2m1 to f16 from a table. One entry is unfinished, and in two states it may well read as right.
module table_with_hole (
    input  logic [ 3:0] x,
    output logic [15:0] y
);
  always @*
    case (x[2:0])
      3'd0: y = {x[3], 15'h0000};
      3'd1: y = {x[3], 15'h3800};
      3'd2: y = {x[3], 15'h3C00};
      3'd3: y = {x[3], 15'h3E00};
      3'd4: y = {x[3], 15'h4000};
      3'd5: y = {x[3], 7'h42, 8'hxx};
      3'd6: y = {x[3], 15'h4400};
      3'd7: y = {x[3], 15'h4600};
    endcase
endmodule
