import TestSupport
import Testing

@Suite struct KeysCommand {
    private let scratch: Scratch

    init() throws {
        scratch = try Scratch()
        try scratch.write("shop.csv", "id,商品名,フリガナ,経度\n7,\"髙島屋, \"\"本店\"\"\",タカシマヤ,-5\n8,学校,ガッコウ,1\n")
    }

    @Test func theCatalogComesBackWithItsOwnColumnsAndKeys() throws {
        let written = try Shell("imesim keys --catalog shop.csv", in: scratch).output
        #expect(written.hasPrefix("id,商品名,フリガナ,経度,keys,keys_version\n7,\"髙島屋, \"\"本店\"\"\",タカシマヤ,-5,"))
        #expect(written.hasSuffix("\n8,学校,ガッコウ,1,学校 かつこう かつこ,1\n"))
        try scratch.write("keyed.csv", written)
        #expect(try Shell("imesim keys --catalog keyed.csv", in: scratch).output == written)
        #expect(
            try Shell("imesim keys --catalog keyed.csv --json | tail -1", in: scratch).output
                == #"{"name":"学校","reading":"ガッコウ","keys":["学校","かつこう","かつこ"],"keys_version":1,"#
                + #""facets":{"id":"8","経度":"1"}}"# + "\n")
    }

    @Test func aTextGetsItsKeys() throws {
        #expect(try Shell("imesim keys りんご").output == "りんこ\n")
        #expect(
            try Shell("imesim keys --json ｺｰﾋ").output == #"{"query":"ｺｰﾋ","keys":["こーひ"],"keys_version":1}"# + "\n")
        #expect(try Shell("imesim keys --toggle りえ").output.contains("りお"))
        #expect(try Shell("imesim keys --catalog shop.csv り", in: scratch).status == 2)
    }

    @Test(arguments: [
        ("csv", "", 0, "up to date"), ("jsonl", "", 0, "up to date"), ("csv", "s/,1$/,0/", 1, "version 0"),
        ("csv", "s/ガッコウ/スクール/", 1, "学校"), ("jsonl", "s/ガッコウ/スクール/", 1, "学校"),
    ])
    func checkSaysWhenToRebuild(format: String, edit: String, status: Int, words: String) throws {
        let write = "imesim keys --catalog shop.csv \(format == "csv" ? "" : "--json") | sed '\(edit)' >k.\(format)"
        let run = try Shell("\(write) && imesim keys --catalog k.\(format) --check", in: scratch)
        #expect(run.status == status && run.output.contains(words), "\(run.output)\(run.errors)")
    }

    @Test func formulasAndColumnsOfTheUsersOwnAreNotLost() throws {
        try scratch.write("odd.csv", "name,keys\n=1+1,88\n")
        #expect(try Shell("imesim keys --catalog odd.csv", in: scratch).errors.contains("--keys-column"))
        let guarded = try Shell("imesim keys --catalog odd.csv --keys-column k", in: scratch)
        #expect(guarded.output.contains("\n'=1+1,88,,' =1+1 ") && guarded.errors.contains("--verbatim"))
        let verbatim = try Shell("imesim keys --catalog odd.csv --keys-column k --verbatim", in: scratch)
        #expect(verbatim.output.contains("\n=1+1,88,,=1+1 "))
    }

    @Test func everyCellGoesBackAsItWasRead() throws {
        let header = "\" name\",reading,,memo"
        let rows = ["\u{FA19}田,か\u{3099}な,007,\"  pad  \"", "すし,NULL,1.50,\"a\r\nb\""]
        try scratch.write("cells.csv", ([header] + rows).map { $0 + "\r\n" }.joined())
        try Shell("imesim keys --catalog cells.csv --out k.csv", in: scratch)
        let written = Array(try scratch.read("k.csv").utf8)
        #expect(([header] + rows).filter { written.firstRange(of: ($0 + ",").utf8) == nil } == [])
        let json = try Shell("imesim keys --catalog cells.csv --json", in: scratch).output
        #expect(json.unicodeScalars.contains("\u{FA19}") && json.contains(#""memo":"  pad  ""#))
    }

    @Test(arguments: ["", "--verbatim"]) func checkAcceptsWhatWasJustWritten(flag: String) throws {
        try scratch.write("odd.csv", "name,reading\n-マイナス,かな\n'=あ,-\n＠いち,=いち\n")
        let run = try Shell("imesim keys --catalog odd.csv \(flag) | imesim keys --catalog - --check", in: scratch)
        #expect(run.status == 0, "\(run.output)\(run.errors)")
    }

    @Test(.enabled(if: Outside.has("mecab"), "needs mecab"), arguments: ["", "--json"])
    func guessesAreMarkedAndStaySoInAVerdict(flag: String) throws {
        try scratch.write("some.csv", "name,reading\n日本大学,\n学校,がっこう\n")
        try Shell("imesim keys --catalog some.csv \(flag) --out keyed", in: scratch)
        let rows = try scratch.read("keyed").split(separator: "\n").suffix(2)
        #expect(rows.map { $0.contains("true") } == [true, false])
        #expect(rows.first?.contains("にっぽんだいがく、") == true && rows.first?.contains("にほんたいかく") == true)
        #expect(try Shell("imesim keys --catalog keyed --check --no-mecab", in: scratch).status == 0)
        #expect(
            try Shell("imesim bench --catalog keyed --policy live", in: scratch).output.contains("guessed readings"))
        #expect(try !Shell("imesim bench --catalog shop.csv --policy live", in: scratch).output.contains("guessed"))
    }
}
