// Paths start from this list.
+incdir+include
+define+SATURATE
src/clamp_pkg.sv
src/clamp.sv
-v ../plain.v
