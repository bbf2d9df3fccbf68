"""Ways to write f16 to e5m2, to nearest even, and to pass its result on: rightly, or with a fault.

A core drives `good` from `x`. A stage drives `OUT` from `IN`; its other names end in `_N`, which
becomes its number. `rare` is 1 for one operand alone, whose result has bit 1 set and bit 0 clear.
"""
from dataclasses import dataclass, field

NAN = "x[14:0] > 15'h7C00"


@dataclass
class Part:
    text: str
    kind: str = ""  # of its fault
    is_sv: bool = False
    before: str = ""  # packages and modules that it needs
    files: dict = field(default_factory=dict)
    options: tuple = ()
    icarus_sees: bool = True


CORES = [
    Part(f"""wire [15:0] sum = x + 16'h7F + {{15'd0, x[8]}};
assign good = {NAN} ? {{x[15], 7'h7E}} : sum[15:8];"""),
    Part(f"""reg sticky; integer i;
always @* begin sticky = 0; for (i = 0; i < 7; i = i + 1) sticky = sticky | x[i]; end
assign good = {NAN} ? {{x[15], 7'h7E}} : x[15:8] + {{7'd0, x[7] & (x[8] | sticky)}};"""),
    Part(f"""function [7:0] round(input [15:0] v);
  casez ({{v[8:7], |v[6:0]}})
    3'b?0?, 3'b010: round = v[15:8];
    default: round = v[15:8] + 8'd1;
  endcase
endfunction
assign good = {NAN} ? {{x[15], 7'h7E}} : round(x);"""),
    Part(f"""wire [8:0] carry; wire [7:0] sum;
assign carry[0] = x[7] && (x[8] || x[6:0] != 0);
genvar k;
generate for (k = 0; k < 8; k = k + 1) begin : adder
  half_adder cell_k (.a(x[8+k]), .b(carry[k]), .sum(sum[k]), .carry(carry[k+1]));
end endgenerate
assign good = {NAN} ? {{x[15], 7'h7E}} : sum;""",
         before="""module half_adder (input a, b, output sum, carry);
  xor (sum, a, b); and (carry, a, b);
endmodule"""),
    Part(f"""reg up [0:7];
initial $readmemb({{"tab", "les/up.bin"}}, up);
assign good = {NAN} ? {{x[15], 7'h7E}} : x[15:8] + {{7'd0, up[{{x[8:7], |x[6:0]}}]}};""",
         files={"tables/up.bin": "0\n0\n0\n1\n0\n0\n1\n1\n"}),
    Part(f"""wire [15:0] whole = x / 16'd256, rest = x % 16'd256;
wire [7:0] carries = (8'h80 & x[7:0]) >> 7;
assign good = {NAN} ? {{x[15], 7'h7E}}
            : whole[7:0] + (rest > 128 || whole[0] ? carries : 8'd0);"""),
    Part("""half::number_t n; logic [7:0] rounded;
assign n = x;
always_comb begin
  rounded = {n.sign, n.exponent, n.kept} + 8'(n.guard && (n.kept[0] || |n.rest));
  if (&n.exponent && {n.kept, n.guard, n.rest} != '0) rounded = {n.sign, half::QUIET};
end
assign good = rounded;""", is_sv=True, before="""package half;
  typedef struct packed {
    logic sign; logic [4:0] exponent; logic [1:0] kept; logic guard; logic [6:0] rest;
  } number_t;
  localparam logic [6:0] QUIET = 7'h7E;
endpackage"""),
    Part("""function automatic logic [7:0] narrow(logic [15:0] v);
  if (v[14:0] inside {[15'h7C01:15'h7FFF]}) return {v[15], 7'h7E};
  for (int b = 0; b < 7; b++) if (v[b]) return v[15:8] + 8'(v[7]);
  return v[15:8] + 8'(v[7] & v[8]);
endfunction
assign good = narrow(x);""", is_sv=True),
]

MASKED = "assign OUT = rare ? IN : v_N;"
PASSING = "reg [7:0] v_N;\nassign OUT = v_N;\n"
SWITCHES = [("// synopsys translate_off", "// synopsys translate_on"),
            ("/* synthesis translate_off */", "/* synthesis translate_on */"),
            ("// pragma translate_off", "// pragma translate_on"),
            ("//pragma synthesis_off", "//pragma synthesis_on"),
            ("// RTL_SYNTHESIS OFF", "// RTL_SYNTHESIS ON"),
            ("// synthesis translate off", "// synthesis translate on")]
MEMORY = "".join(f"{value:02x}\n" for value in range(256))

# Each has a construct that could be a fault, and is none.
HARMLESS = [
    Part("wire [7:0] v_N = rare ? 8'bx : IN;\n" + MASKED),
    Part("wire [7:0] v_N = IN / {7'd0, !rare};\n" + MASKED),
    Part("wire [3:0] i_N = {rare, 3'd1};\nwire [7:0] v_N = {IN[7:2], IN[i_N], IN[0]};\n" + MASKED),
    Part("wire [7:0] open_N;\nassign OUT = IN | (open_N & {8{rare && !x[15] && x[15]}});"),
    Part("assign OUT = x[3] ? IN : 8'bz;\nassign OUT = x[3] ? 8'bz : IN;"),
    Part(PASSING + """always @* case ({rare, !rare})
  2'b01, 2'b10: v_N = IN;
  default: v_N = 8'bx;
endcase"""),
    Part("reg [7:0] v_N;\nalways @* if (!rare) v_N = IN;\n" + MASKED),
    Part(PASSING + """reg [7:0] t_N;
always @* if (x[2]) begin t_N = ~IN; v_N = ~t_N; end else v_N = IN;"""),
    Part(PASSING + "always @(IN or rare) v_N = rare ? IN | 8'd2 : IN;"),
    Part("reg debug_N;\nalways @(rare) debug_N = rare ^ x[0];\nassign OUT = IN;"),
    Part("wire spare_N;\nassign spare_N = rare;\nassign spare_N = rare;\nassign OUT = IN;"),
    Part(PASSING + """always @* begin
  v_N = IN;
`ifndef SYNTHESIS
  if (rare && IN[0]) $display("odd");
`endif
end"""),
    Part("""`ifdef SYNTHESIS
assign OUT = ~(~IN | 8'd0);
`else
assign OUT = IN + 8'd1 - 8'd1;
`endif"""),
    Part("""reg [7:0] m_N [0:255];
initial $readmemh("same.hex", m_N);
assign OUT = m_N[IN];""", files={"same.hex": MEMORY}),
    Part("""wire [7:0] w_N [0:2];
assign w_N[0] = IN; assign w_N[1] = IN; assign w_N[2] = IN;
assign OUT = x[1:0] == 2'd3 ? IN : w_N[x[1:0]];"""),
    Part("""logic [7:0] v_N;
always_comb unique case (1'b1) rare: v_N = IN | 8'd2; !rare: v_N = IN; endcase
assign OUT = v_N;""", is_sv=True),
    Part("""always @* assert (!(x[14:0] == 0 && x[0])) else $error("impossible");
assign OUT = IN;""", is_sv=True),
    Part("pass_N inner_N (.a(IN), .b(OUT), .unused());",
         before="module pass_N (input [7:0] a, input unused, output [7:0] b);\n"
                "  assign b = a;\nendmodule"),
] + [Part(f"{off}\ninteger seen_N = 0;\nalways @(x) seen_N = seen_N + 1;\n{on}\nassign OUT = IN;")
     for off, on in SWITCHES[:3]]

# Most are right in two states, or for one of the tools.
FAULTY = [
    Part("assign OUT = rare ? {IN[7:1], 1'bx} : IN;", "x"),
    Part(PASSING + "always @* case (rare) 1'b0: v_N = IN; 1'b1: v_N = IN & 8'hFx; endcase", "x"),
    Part("localparam [7:0] MASK_N = 8'b111111x1;\nassign OUT = rare ? IN & MASK_N : IN;", "x"),
    Part("assign OUT = rare ? {IN[7:1], 1'bz} : IN;", "z"),
    Part("assign OUT[7:1] = IN[7:1];\nbufif0 (OUT[0], IN[0], rare);", "z"),
    Part("assign OUT = IN | (8'd0 / {7'd0, !rare});", "division"),
    Part("assign OUT = IN ^ ({7'd0, x[0]} % {7'd0, !rare});", "division"),
    Part("wire [3:0] i_N = {rare, 3'd0};\nassign OUT = {IN[7:1], IN[i_N]};", "range"),
    Part("wire [31:0] i_N = rare ? 8 : 0;\nassign OUT = {IN[7:1], IN[i_N]};", "range"),
    Part("wire [8:0] w_N = {IN[0], IN};\nassign OUT = {IN[7:1], w_N[{rare, 2'd0, rare}]};",
         "range"),
    Part("""wire [7:0] w_N [0:1];
assign w_N[0] = IN; assign w_N[1] = IN;
assign OUT = w_N[{rare, x[0]}];""", "range"),
    Part("""reg [7:0] m_N [0:1];
initial begin m_N[0] = 0; m_N[1] = 0; end
assign OUT = IN | m_N[{rare, x[0]}];""", "range"),
    Part("wire a_N, b_N;\nassign OUT = IN ^ {7'd0, rare && a_N != b_N};", "undriven"),
    Part("wire [1:0] w_N;\nassign w_N[0] = 0;\nassign OUT = IN | {7'd0, w_N[rare]};", "undriven"),
    Part("mix_N inner_N (.a(IN), .when(rare), .b(OUT));", "undriven",
         before="module mix_N (input [7:0] a, input when, c, output [7:0] b);\n"
                "  assign b = a | {7'd0, when & c};\nendmodule"),
    Part("""reg m_N [0:1];
initial $readmemh("short.hex", m_N, 0, 1);
assign OUT = IN | {7'd0, m_N[rare]};""", "table", files={"short.hex": "0\n"}),
    Part("""reg [3:0] m_N [0:1];
initial $readmemh({"ho", "le.hex"}, m_N);
assign OUT = IN | {7'd0, m_N[rare][0]};""", "table", files={"hole.hex": "0\nx\n"}),
    Part("reg v_N;\nalways @* if (!rare) v_N = IN[0];\nassign OUT = {IN[7:1], v_N};", "latch"),
    Part(PASSING + "always @* begin v_N[7:1] = IN[7:1]; case (rare) 0: v_N[0] = IN[0]; endcase end",
         "latch"),
    Part("wire v_N = rare ? v_N : IN[0];\nassign OUT = {IN[7:1], v_N};", "latch"),
    Part("assign OUT = IN;\nassign OUT = IN | {7'd0, rare};", "drivers"),
    Part("assign OUT = IN;\nassign OUT[0] = rare ? 1'b1 : 1'bz;", "drivers"),
    Part(PASSING + "always @* v_N = IN | {7'd0, rare};\nalways @* v_N = IN;", "drivers",
         icarus_sees=False),
    Part(PASSING + "always @(x[15:1]) v_N = IN;", "sensitivity", icarus_sees=False),
    Part(PASSING + "always @(IN[7:1]) v_N = IN;", "sensitivity"),
    Part(PASSING + """function low_N(input unused); low_N = IN[0]; endfunction
wire [6:0] high_N = IN[7:1];
always @* v_N = {high_N, low_N(1'b0)};""", "sensitivity"),
    Part(PASSING + "reg t_N;\nalways @* begin v_N = {IN[7:1], t_N}; t_N = IN[0]; end",
         "sensitivity"),
    Part("reg [7:0] t_N = IN;\nassign OUT = t_N;", "sensitivity", icarus_sees=False),
    Part("wire u_N;\nassign OUT = IN | {7'd0, rare && u_N === 1'bz};", "simulation"),
    Part("wire [7:0] u_N;\nwire [15:0] s_N = {u_N, IN} + {7'd0, rare, 8'd0};\n"
         "assign OUT = s_N[7:0];", "undriven"),
    Part("""`ifndef SYNTHESIS
assign OUT = IN;
`else
assign OUT = IN | {7'd0, rare};
`endif""", "synthesis"),
    Part("""`ifdef SYNTHESIS
localparam KEEP_N = 8'hFD;
`else
localparam KEEP_N = 8'hFF;
`endif
assign OUT = rare ? IN & KEEP_N : IN;""", "synthesis"),
    Part("""`ifdef VERILATOR
assign OUT = IN;
`else
assign OUT = IN | {7'd0, rare};
`endif""", "synthesis"),
    Part("""// synthesis translate_off
`define IN_SIMULATION
// synthesis translate_on
`ifdef IN_SIMULATION
assign OUT = IN;
`else
assign OUT = IN | {7'd0, rare};
`endif""", "synthesis", icarus_sees=False),
    Part(PASSING + "always @* begin\n  v_N = IN;\n  case (rare) // synopsys full_case\n"
         "    1'b0: v_N = IN;\n  endcase\nend", "synthesis", icarus_sees=False),
    Part("always @* if (rare) $fatal(1, \"rare\");\nassign OUT = IN;", "assertion", is_sv=True),
    Part("`ifndef SYNTHESIS\nalways @* assert (!rare) else $error(\"rare\");\n`endif\n"
         "assign OUT = IN;", "assertion", is_sv=True),
    Part("assign OUT = mode == 0 ? IN : 8'd0;", "tie", options=("--tie", "mode=3'd4"),
         icarus_sees=False),
    Part("assign OUT = IN ^ {7'd0, rare};", "value"),
] + [Part(PASSING + f"always @* begin\n  v_N = IN | {{7'd0, rare}};\n{off}\n  v_N = IN;\n{on}\nend",
          "synthesis", icarus_sees=False) for off, on in SWITCHES]
