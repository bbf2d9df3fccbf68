# The page that --html writes.
load reports

html() {
    xmllint --html --xpath "$1" "${2:-page.html}" 2>/dev/null
}

# The names of a page's elements and attributes, in order.
skeleton() {
    xmllint --html --debug "$1" 2>/dev/null | grep -E '^ *(ELEMENT|ATTRIBUTE) ' | sed 's/^ *//' | grep -v 'ELEMENT span'
}

@test "the page has the verdict, the scope, the matrix and each fault, and asks for nothing" {
    cases_of_faulty_unit | as_check >check.json
    run -1 cvtsim merge check.json --html page.html
    [[ $(html 'string(//strong)') == FAIL ]]
    [[ $(html 'concat(count(//td[@class="pass"]), " ", count(//td[@class="fail"]))') == "10 8" ]]
    output=$(html 'string(//body)')
    for text in "--tie enable=1" "[round rtz] --tie rm=1" unit.sv 0123abcd "departure from IEEE 754" \
        "bf16, e4m3ieee to f16, e5m2 under --round rtz, rdn" \
        "$(jq -r '.cases[10].causes[0].example.replay' check.json)"; do
        says "$text"
    done
    [[ $(html 'count(//script | //link | //*[@src] | //a[not(starts-with(@href, "#"))])') == 0 ]]
    run -1 grep -E 'url\(|@import' page.html
}

# marks OP MODE [OPTION...]: the left and right ends, in percent, of what one fault's plot marks.
marks() {
    a_case "$@" | as_check >check.json
    run -1 cvtsim merge check.json --html page.html
    html '(//svg)[1]/rect[@class="wrong"]' |
        awk -F'"' '{ printf "%s%.0f-%.0f", (NR > 1 ? " " : ""), $4, $4 + $8 }'
}

@test "a plot marks where the mismatches lie, with Inf and NaN apart" {
    [[ $(marks f16_to_e5m2 "" --inf saturate) == "87-90 1-4" ]]
    [[ $(marks f16_to_e5m2 "" --nan 0) == "96-99" ]]
    # Subnormals are the first 10 of f16's 40 binades, and the bars are 35 wide.
    [[ $(marks f16_to_f32 "" --daz) == "48-57 34-43" ]]
    [[ $(html 'string(//text[@class="extent start"])') == "5.96e-08 to 6.1e-05" ]]
    [[ $(marks i8_to_e2m1 "" --overflow saturate --flags none) == *"-84 8-"* ]]
}

@test "a user's text stays text" {
    local hostile='</pre></title><script>alert(1)</script><img/src=x>"'\''&amp;]]>'
    a_case f16_to_e5m2 "--round rtz" --inf saturate >one
    cat one one >cases
    marked() {
        as_check "$(no_verdict 1)"' | .arguments = "a" | .design.assumed = ["a"] | .cases[1].mode = "--round rne" |
            .hazards = [{status: "waived", kind: "a", file: "a", line: 1, text: "a", waiver: "a"}] |
            .cases[0].design = {name: "a", engine: "a", open_outputs: ["a"]}' <cases |
            jq --arg more "$1" '(.arguments, .design[], .tools[], .scope, .hazards[0].file, .cases[1].error,
                (.cases[] | .op, .mode, .options), (.cases[0] | .design, .nearest.change, .causes[].example,
                 .causes[].text)) |= walk(if type == "string" then . + $more else . end)' >check.json
        run -1 cvtsim merge check.json --html "$2" --junit report.xml
    }
    marked plain plain.html
    marked "$hostile"$'\x01' page.html
    diff <(skeleton plain.html) <(skeleton page.html)
    [[ $(html 'string(//h1)') == "unit$hostile"* ]]
    [[ $(xmllint --xpath 'string(//testcase/@name)' report.xml) == *"$hostile"* ]]
    sed '/<h1>/s/&lt;/</g; /<h1>/s/&gt;/>/g' page.html >planted.html
    run -1 diff <(skeleton plain.html) <(skeleton planted.html)
}

@test "the page is written after an error, and for the shards of any run" {
    cvtsim gen f16_to_e5m2 --round rna --bare -o results.txt
    run -1 cvtsim ver f16_to_e5m2 results.txt --shard 0/1 --json 0.json
    run -1 cvtsim merge 0.json --html page.html
    [[ $(html 'string(//h3)') == "1tie: ties that went the other way" ]]
    run -2 cvtsim merge $'<b>\xFF.json' --html page.html
    [[ $(html 'string(//strong)') == "NO VERDICT" && $(html 'string(//pre)') == "cannot read <b>"* ]]
    iconv -f UTF-8 -t UTF-8 page.html >/dev/null
}
