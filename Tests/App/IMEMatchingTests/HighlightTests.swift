import IMEMatching
import TestSupport
import Testing

/// Each is a text, a reading, and the name with what the text should mark in brackets.
@Test(arguments: [
    ("東京", "とうきょうえき", "[東京]駅"), ("じゅーす", "あおりんごじゅーす", "青りんご[ジュース]"),
    ("吉田 cafe", "るかふぇよしだ", "Le [Café] [𠮷田]"), ("きっさてｎ", "しんじゅくのきっさてん", "新宿の[喫茶店]"),
    ("じゅくのき", "しんじゅくのきっさてん", "[新宿の喫茶店]"), ("たろ", "やまだ たろう", "山田 [太郎]"), ("いえ", "きのしたのいえ", "木下の[家]"),
    ("きのした", "きのしたのいえ", "[木下]の家"), ("りんｇ", "", "🍎[りんご]"), ("がす", "", "都市[ｶﾞｽ]器具"), ("か", "", "が[か]か"),
    ("ふぇｓ", "", "Rock [Fes]"), ("tokyo", "とうきょうたわー", "[東京]タワー"), ("3丁目", "", "本郷[三丁目]駅"),
    ("株式会社", "", "[㈱]北斗"), ("数学2", "", "新[数学Ⅱ]B"), ("わがはいは猫", "わがはいはねこである", "[吾輩は猫]である"),
    ("にっぽ", "にほんばしのみせ、にっぽんばしのみせ", "[日本橋]の店"), ("かすみ", "かすみがせき", "[霞ケ関]"), ("りん んご", "", "[りんご]"),
    ("おおさか", "とうきょうえき", "東京駅"), ("東京 大阪", "", "東京駅"), ("", "", "東京駅"), (" ", "", "東京駅"), ("あ", "あ", ""),
])
func theMatchedPartsOfANameAreMarked(text: String, reading: String, marked: String) {
    let name = marked.filter { $0 != "[" && $0 != "]" }
    var drawn = ""
    var rest = name.startIndex
    for range in Highlight.ranges(of: text, inName: name, reading: reading) {
        drawn += "\(name[rest..<range.lowerBound])[\(name[range])]"
        rest = range.upperBound
    }
    #expect(drawn + name[rest...] == marked)
}

@Test func aWordFoundInAnotherFieldMarksNothing() {
    let name = "新宿駅"
    #expect(Highlight.ranges(of: "やまのて 駅", inName: name, others: ["ヤマノテ線"]).map { name[$0] } == ["駅"])
}

@Test func aRowIsMarkedExactlyWhenItMatches() {
    var crowd = CrowdedRows(seed: 12)
    let rows = crowd.rows(30)
    let index = IMEIndex(rows.indices, name: { rows[$0].name }, reading: { rows[$0].reading })
    var marked = 0
    for text in (0..<60).map({ _ in crowd.query() }) {
        let found = rows.indices.filter {
            !Highlight.ranges(of: text, inName: rows[$0].name, reading: rows[$0].reading).isEmpty
        }
        #expect(found == index.search(text).sorted(), "\(text)")
        marked += found.count
    }
    #expect(marked > 30)
}
