import IMECatalog
import IMEComposition
import TestSupport
import Testing

private func log(_ text: String) throws -> Catalog { try Catalog(bytes: Array(text.utf8)) { $0.isQueryList = true } }

@Test(arguments: [
    "Top queries,Clicks,Impressions,CTR,Position\nりんご,900,5000,4.5%,3.1\nみかん,100,5000,4.5%,3.2\n",
    "上位のクエリ,クリック数,表示回数,CTR,掲載順位\nりんご,900,5000,4.5%,3.1\nみかん,100,5000,4.5%,3.2\n",
    "上位のクエリ,クリック数,表示回数\nりんご,0,900\nみかん,0,100\n",
    "Top queries,Last 28 days Clicks,Previous 28 days Clicks\nりんご,900,1\nみかん,100,2\n",
    "# ----\n# サイト内検索\n# ----\n\n検索キーワード,総ユーザー数,イベント数\nりんご,50,900\nみかん,50,100\n",
    "# ----\n\nSearch term,Event count,Total users\n,1007,90,Grand total\nりんご,900,50\n(not set),7,1\nみかん,100,50\n",
    "# ----\n# Report\nNth day,Users\n0000,5\n\n# Terms\nsearch_term,Event count\nりんご,900\nみかん,100\n\n# More\nCity,Users\nA,1\n",
    "    900 りんご\n     50 \n    100 みかん\n",
    "上位のクエリ,クリック数,表示回数\nりんご,1,900\nみかん,0,100\n", #"{"りんご":900,"みかん":100}"#,
    #"{"total":2,"counts":{"りんご":900,"みかん":100}}"#, #"[["りんご",900],["みかん",100]]"#,
    " query  | count \n--------+-------\n りんご |   900\n みかん |   100\n(2 rows)\n\nTime: 0.4 ms\n",
    "q|n\nりんご|900\nみかん|100\n(2 行)\n", "query,count\nりんご,900\nみかん,100\n(2 rows)\n",
    "+---+---+\n| query | n |\n+---+---+\n| りんご | 900 |\n| みかん | 100 |\n+---+---+\n2 rows in set (0.00 sec)\n",
    "query,count\n合計,1000\nりんご,900\nみかん,100\n", "query,count\nりんご,900\nみかん,100\n合計,1000\n",
    "id,query,results,n\n1,りんご,3,900\n2,みかん,8,100\n",
])
func anExportsQueriesAndCountsAreFound(text: String) throws {
    let queries = try log(text)
    #expect(queries.names == ["りんご", "みかん"] && queries.weights == [900, 100])
}

@Test func searchConsolesZipAndWorkbookAreSearchedForTheQueries() throws {
    let tables = [("ページ", "上位のページ,クリック数\nhttps://example.com/,5\n"), ("クエリ", "上位のクエリ,クリック数\nりんご,9\n")]
    for bytes in [zipped(tables.map { ($0 + ".csv", $1) }), workbook(sheets: tables.map { ($0, sheetRows($1)) })] {
        #expect(try Catalog(bytes: bytes) { $0.isQueryList = true }.names == ["りんご"])
    }
}

@Test func uniqsQueriesMayHoldAnything() throws {
    let queries = try log("      9 すし,うどん\n      5 \"a\",b  2\n      1 #1,\t2\n")
    #expect(queries.names == ["すし,うどん", "\"a\",b  2", "#1,\t2"] && queries.weights == [9, 5, 1])
}

@Test(arguments: [
    "id,query\n1,すし\n900,そば\n", "query,results\nすし,120\nそば,3\n", "検索語,検索結果件数\nすし,120\nそば,3\n",
    "1,すし\n2,そば\n3,うどん\n", "query,shop\nすし,7\nすし,3\n", "2026-01-05 10:00,すし\n2026-01-05 10:01,そば\n",
])
func anotherNumberIsNotTakenForTheCount(text: String) throws {
    let queries = try log(text)
    #expect(queries.names.first == "すし" && queries.weights == nil)
    #expect(queries.warnings.joined().contains("each row for one search"))
}

@Test func theChosenColumnsAreNamedAndTargetsKept() throws {
    let queries = try log("id,query,target,count\n1,りんご,林檎ジュース,5\n2,ばなな,,5\n")
    #expect(
        queries.warnings == ["file: took column query for queries, column count for counts, column target for targets"])
    var settings = TypingSettings()
    settings.convert(using: [queries])
    let intents = Synthesizer.intents(in: Catalog(rows: [("林檎ジュース", "りんごじゅーす")]), queries: queries)
    let traces = try Synthesizer(settings: settings).traces(for: intents, count: 20, seed: 1).traces
    #expect(Set(traces.map(\.target)) == ["林檎ジュース", nil])
}

@Test func aQueryMayHoldABarOrBeCalledATotal() throws {
    #expect(try log(" query | count\n-------+------\n a|b   | 9\n 合計  | 5\n すし  | 1\n").names == ["a|b", "合計", "すし"])
    #expect(try log(" query\n-------\n すし\n そば\n(2 rows)\n").names == ["すし", "そば"])
}
