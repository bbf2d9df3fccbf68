# Turns the `first last result [flags]` lines of a .runs file into vectors, with `seed` if it is set.
# A source of up to 16 bits gets every input. An f32 gets the inputs that were recorded: every upper
# half, with the lower halves 0000, 0001 and FFFF.
function number(hex,    i, value) {
    for (i = 1; i <= length(hex); i++)
        value = 16 * value + index("0123456789abcdef", substr(hex, i, 1)) - 1
    return value
}

BEGIN { split("0 1 65535", lowers) }

{
    first = number($1)
    last = number($2)
    rest = (seed == "" ? "" : " " seed) " " $3 " " $4
}

length($1) <= 4 {
    for (x = first; x <= last; x++)
        printf "%0" length($1) "x%s\n", x, rest
}

length($1) == 8 {
    for (upper = int(first / 65536); upper <= last / 65536; upper++) {
        for (i = 1; i <= 3; i++) {
            x = 65536 * upper + lowers[i]
            if (x >= first && x <= last)
                printf "%04x%04x%s\n", upper, lowers[i], rest
        }
    }
}
