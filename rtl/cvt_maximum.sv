// The largest of COUNT unsigned numbers, by a knockout tournament: each level halves the field.
module cvt_maximum #(
  parameter integer     COUNT     = 32,
  parameter integer     WIDTH     = 8,
  parameter logic [2:0] CUTS      = 3'b000,  // as cvt_delay takes them
  parameter integer     CUT_LEVEL = 1        // the level that those registers follow, from 1
) (
  input  logic                   clk_i,
  input  logic [2:0]             load_i,
  input  logic [COUNT*WIDTH-1:0] values_i,
  output logic [WIDTH-1:0]       maximum_o
);

  localparam integer LEVELS = $clog2(COUNT);

  for (genvar level = 0; level <= LEVELS; level++) begin : g_level
    // Each node holds the largest of 2^level values, or of those that are left.
    for (genvar i = 0; i << level < COUNT; i++) begin : g_node
      logic [WIDTH-1:0] winner, value;

      if (level == 0) begin : g_leaf
        assign winner = values_i[WIDTH*i+:WIDTH];
      end else if ((2 * i + 1) << (level - 1) >= COUNT) begin : g_bye
        assign winner = g_level[level-1].g_node[2*i].value;
      end else begin : g_match
        wire [WIDTH-1:0] left  = g_level[level-1].g_node[2*i].value;
        wire [WIDTH-1:0] right = g_level[level-1].g_node[2*i+1].value;

        assign winner = left > right ? left : right;
      end

      if (level == CUT_LEVEL) begin : g_cut
        cvt_delay #(.CUTS(CUTS), .WIDTH(WIDTH)) u_cut (.clk_i, .load_i, .d_i(winner), .q_o(value));
      end else begin : g_wire
        assign value = winner;
      end
    end
  end

  assign maximum_o = g_level[LEVELS].g_node[0].value;

`ifdef FORMAL
  if (CUTS == 3'b000) begin : g_formal
    logic [COUNT-1:0] above, equal;

    for (genvar i = 0; i < COUNT; i++) begin : g_value
      assign above[i] = values_i[WIDTH*i+:WIDTH] > maximum_o;
      assign equal[i] = values_i[WIDTH*i+:WIDTH] == maximum_o;
    end

    always @* begin
      none_is_larger: assert (above == '0);
      one_is_equal:   assert (equal != '0);
    end
  end
`endif

endmodule
