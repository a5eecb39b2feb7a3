import TestSupport
import Testing

@Test func thePackageIsSmallAndCanBeWrittenAgain() throws {
    let run = try Shell("imesim ship --out a/b && imesim ship --out a/b && gzip < a/b/imesim.js | wc -c")
    #expect(try (1000..<30_000).contains(#require(Int(run.output.filter(\.isNumber)))))
}

@Test(arguments: ["ime", "contains"])
func theSwiftLinesMatchAKeyedPageUnderAnyPolicy(matcher: String) throws {
    let printed = try Shell("imesim sweep --policy live --matcher \(matcher)").output
    #expect(
        printed.contains("SearchDriver(") && printed.contains("narrowing: .ime(") == printed.contains("{keys, limit"))
}

@Test func shipLeavesAnotherPackageAlone() throws {
    let scratch = try Scratch()
    try scratch.write("package.json", #"{"name":"my-app"}"#)
    let run = try Shell("imesim ship --out .", in: scratch)
    #expect(run.status == 2 && run.errors.contains("another package"))
    #expect(try scratch.names() == ["package.json"] && scratch.read("package.json").contains("my-app"))
}

@Test(.enabled(if: Outside.has("tsc"), "needs node-typescript"))
func thePackagesTypesCarryAnAppsOwnRows() throws {
    let scratch = try Scratch()
    try scratch.write(
        "app.ts",
        """
        import {attachSearch, createIndex, ranges, rowKeys} from "imesim";
        const index = createIndex([{name: "新宿", reading: "しんじゅく", id: 1}]);
        index.remove((row) => row.id === 2);
        index.search("しん").map(rowKeys);
        const lines = createIndex([{name: "新宿", line: "山手線"}], {others: (row) => [row.line]});
        lines.search("山手").map((row) => ranges(row, "山手", {others: ({line}) => [line]})[0]);
        attachSearch(document.createElement("input"), {
          search: async ({text, limit}) => index.search(text, limit),
          // @ts-expect-error
          show: (rows) => rows[0].id.length,
        }).detach();
        """)
    let run = try Shell(
        "imesim ship --out node_modules/imesim && tsc --noEmit --strict --target es2022 --moduleResolution node app.ts",
        in: scratch)
    #expect(run.status == 0, "\(run.output)")
}
