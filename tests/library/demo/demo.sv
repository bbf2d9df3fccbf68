// The RTL of demo.c. FAULTY spoils `top` where the second element is 1, and `y` where it is 2.
module demo #(
  parameter FAULTY = 0
) (
  input  logic        clk_i,
  input  logic        op_i,
  input  logic [15:0] src_i,
  output logic [4:0]  top_o,
  output logic [31:0] y_o
);
  function automatic logic [15:0] widened(input logic [7:0] x);
    widened = x[6:0] > 7'h7C ? {x[7], 15'h7E00} : {x, 8'h00};
  endfunction

  logic [4:0] top;
  logic       top_is_wrong, y_is_wrong;
  assign top          = src_i[14:10] > src_i[6:2] ? src_i[14:10] : src_i[6:2];
  assign top_is_wrong = FAULTY != 0 && op_i && src_i[15:8] == 8'h3C;
  assign y_is_wrong   = FAULTY != 0 && op_i && src_i[15:8] == 8'h40;

  always_ff @(posedge clk_i) begin
    top_o <= op_i ? top ^ {4'b0, top_is_wrong} : 5'b0;
    y_o   <= {op_i ? widened(src_i[15:8]) : 16'b0, widened(src_i[7:0])} ^ {y_is_wrong, 31'b0};
  end
endmodule
