import IMECatalog
import IMEComposition
import IMEMeasurement
import IMEPolicy
import IMESupport
import TestSupport
import Testing

private func catalog(_ text: String) throws -> Catalog { try Catalog(file: TextFile(name: "rows.csv", text: text)) }

private let business = SearchToken(facet: "kind", value: "business")
private let travel = SearchToken(facet: "kind", value: "travel")
private let anime = SearchToken(facet: "kind", value: "anime", label: "アニメ")

private func field(_ adjust: (inout SearchField.Behaviour) -> Void = { _ in }) -> SearchField {
    var behaviour = SearchField.Behaviour()
    adjust(&behaviour)
    var field = SearchField(behaviour: behaviour)
    field.focus()
    return field
}

@Test func tokensOfOneFacetAreAlternativesUnlessAllAreAskedFor() throws {
    let films = try catalog("name,genre,year\nA,drama|war,1954\nB,drama,1953\nC,war,1953\n")
    func found(_ tokens: [String], scope: String? = nil, all: Bool = false) throws -> String {
        let request = SearchRequest(
            text: "", tokens: try tokens.map(SearchToken.init(assignment:)),
            scope: try scope.map(SearchToken.init(assignment:)))
        return SearchIndex(films, requiresAllTags: all).rows(for: request).map(\.name).joined()
    }
    #expect(try found(["genre=drama", "genre=war"]) == "ABC")
    #expect(try found(["genre=drama", "genre=war"], all: true) == "A")
    #expect(try found(["genre=drama", "year=1953"]) == "B")
    #expect(try found(["genre=war"], scope: "year=1953") == "C")
    #expect(try found([], scope: "year=1953") == "")
}

@Test func tokensAreInsertedSelectedCopiedDeletedAndPasted() {
    var field = field()
    field.insert(business)
    field.insert(travel, at: 0)
    field.backspaceIntoTokens()
    #expect(field.tokens == [travel, business] && field.selectedToken == 1)
    field.copySelectedToken()
    field.backspaceIntoTokens()
    #expect(field.tokens == [travel])
    field.pasteToken(at: 0)
    field.selectToken(at: 1)
    field.edit(FieldState(marked: "あ"))
    #expect(field.tokens == [business])
}

@Test func deletingAndCopyingCanBeSwitchedOff() {
    var kept = field { $0.allowsDeletingTokens = false }
    var uncopied = field { $0.allowsCopyingTokens = false }
    for step: (inout SearchField) -> Void in [
        { $0.insert(business) }, { $0.selectToken(at: 0) }, { $0.copySelectedToken() }, { $0.deleteSelectedToken() },
    ] {
        step(&kept)
        step(&uncopied)
    }
    uncopied.pasteToken()
    #expect(kept.tokens == [business] && uncopied.tokens.isEmpty)
}

@Test(arguments: [(0..<2, "[えき]"), (0..<3, "き"), (0..<4, "")])
func turningTextIntoATokenCommitsTheMarkedTextThatItTouches(range: Range<Int>, left: String) {
    var field = field()
    field.edit(FieldState(drawn: "東京[えき]"))
    field.replaceText(in: range, with: travel)
    #expect(field.field.drawn == left && field.tokens == [travel])
}

@Test func suggestionsOnFocusReplaceTheResultsOrStandBesideThem() {
    var replacing = field { $0.suggestedTokens = [business, travel] }
    #expect(replacing.suggestions == [business, travel] && !replacing.showsResults)
    replacing.edit(FieldState(marked: "ｔ"))
    #expect(replacing.suggestions.isEmpty && replacing.showsResults)

    var beside = field {
        $0.suggestedTokens = [business, travel, anime]
        $0.suggestionsReplaceResults = false
    }
    beside.insert(anime)
    #expect(beside.suggestions == [business, travel])
    beside.edit(FieldState(marked: "ぶ"))
    #expect(beside.suggestions == [business] && beside.showsResults)
    beside.blur()
    #expect(beside.suggestions.isEmpty && beside.field.drawn == "ぶ")
}

@Test(arguments: [false, true])
func triggersWorkUnderAnIMEUnlessTheyAreNaive(isNaive: Bool) {
    var hash = field {
        $0.suggestedTokens = [business, anime]
        $0.suggestionTrigger = .hash
        $0.usesNaiveTriggers = isNaive
    }
    hash.edit(FieldState(marked: "＃あｎ"))
    #expect(hash.suggestions == (isNaive ? [] : [anime]))
    hash.edit(FieldState(before: "#bus"))
    #expect(hash.suggestions == [business] && hash.request.text.isEmpty)

    var prefix = field {
        $0.prefixTokens = [business, travel]
        $0.usesNaiveTriggers = isNaive
    }
    prefix.edit(FieldState(marked: "ぶ"))
    #expect(prefix.tokens == (isNaive ? [] : [business]))
    prefix.edit(FieldState(before: "tr"))
    #expect(prefix.tokens.last == travel && prefix.field.text.isEmpty)
}

@Test func aLabelInKanjiIsFoundByItsReading() {
    let period = SearchToken(facet: "genre", value: "時代劇")
    var field = field {
        $0.suggestedTokens = [anime, period]
        $0.suggestionTrigger = .hash
        $0.labelReadings = ["時代劇": "じだいげき"]
    }
    field.edit(FieldState(marked: "＃じｄ"))
    #expect(field.suggestions == [period])
}

@Test func theScopeBarMayHideUntilThereIsASearch() {
    var field = field { $0.hidesScopeBarUntilSearch = true }
    #expect(!field.showsScopeBar)
    field.insert(travel)
    #expect(field.showsScopeBar)
}

@Test func version1StateIsSavedAndRestored() throws {
    let stored =
        #"{"version":1,"focused":true,"text":"とう","tokens":[{"facet":"kind","value":"anime","label":"アニメ"}],"scope":{"facet":"kind","value":"travel"}}"#
    var restored = SearchField()
    try restored.restore(from: stored)
    #expect(restored.isFocused && restored.request == SearchRequest(text: "とう", tokens: [anime], scope: travel))
    #expect(restored.saved == stored)
    #expect(errorText { try restored.restore(from: #"{"version":2}"#) }?.contains("later") == true)
    #expect(restored.tokens == [anime])
}
