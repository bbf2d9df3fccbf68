# Adds up TAP logs that end in "exit STATUS", and prints what failed.
FNR == 1 { reported = showing = 0; planned = -1; seen = 0 }
/^1\.\.[0-9]+/ { planned = substr($1, 4) + 0 }
/^ok / { showing = 0; seen++; if (tolower($0) ~ /# skip/) skipped++; else passed++ }
/^not ok / { showing = reported = 1; seen++; failed++; print FILENAME ":" }
/^exit [0-9]+$/ {
    showing = 0
    if (!reported && ($2 != 0 || seen != planned)) {
        failed++
        print FILENAME ": stopped early, with status " $2
        system("tail -n 20 " FILENAME)
    }
}
showing { print }
END {
    printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
    exit failed || !passed
}
