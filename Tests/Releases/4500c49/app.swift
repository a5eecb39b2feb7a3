// swift-format-ignore-file
// A program written against this release's public API. Run in this folder, it prints app.txt.
import Foundation
import IMEPolicy
import IMESimKit

struct AtCommitOrPause: CustomPolicy {
    let name = "mine"

    func edited(_ field: FieldState, at now: Double) -> [PolicyAction] {
        field.isComposing ? [.startTimer(milliseconds: 150)] : [.cancelTimer, .ask(field.committedText)]
    }

    func timerFired(_ field: FieldState, at now: Double) -> [PolicyAction] { [.ask(field.text)] }
}

var options = Catalog.Options()
(options.nameColumn, options.readingColumn, options.weightColumn) = ("name", "reading", nil)
(options.searchColumns, options.encoding, options.hasHeader, options.usesMeCab) = ([], "utf-8", true, false)
let catalog = try Catalog(contentsOfFile: "catalog.csv", options: options)
let corpus = try Corpus(contentsOfFile: "corpus.jsonl")
print(catalog.count, catalog.warnings.count, corpus.count)
print(try Corpus(synthesizing: 3, from: Catalog(rows: [("京都", "きょうと")]), seed: 2).count)

let index = SearchIndex(catalog, matcher: .kana, requiresAllTags: false)
let matchers: [Matcher] = [.contains, .prefix, .caseless, .kana, .ime, .imeToggle]
print(matchers.map(\.rawValue), index.rows(for: SearchRequest(text: "シン"), limit: 2).map { "\($0.position) \($0.name) \($0.reading)" })
print(try FieldState.typing("rinn{Enter}", catalog: catalog).map { [$0.before, $0.marked, $0.after] })

var simulation = Simulation(corpus: corpus, catalog: catalog, matcher: .kana)
(simulation.latency, simulation.visibleRows, simulation.seed) = (.fixed(80), 5, 3)
simulation.fieldBehaviour = SearchField.Behaviour()
let runs = try simulation.run([Policy("commit-only"), Policy("debounce:200")], custom: [AtCommitOrPause()])
for run in runs {
    let metrics: [Metric] = [.queries, .firstResult, .target, .targetStays, .keysToTarget, .response, .blanks]
    let queries: Statistics = run.summary[.queries]
    print(run.policy, run.matcher, run.summary.traceCount, run.summary.endsStale, metrics.map { run.summary[$0].p50 ?? -1 })
    print(queries.mean ?? -1, queries.p95 ?? -1, queries.missing)
}

var slow = Simulation(corpus: corpus, catalog: catalog) { request in index.rows(for: request).map(\.name) }
slow.latency = .varying(median: 900, p95: 1000)
let path = NSTemporaryDirectory() + UUID().uuidString
try Baseline(runs).write(toFile: path)
let gate = try Gate(baseline: Baseline(contentsOfFile: path), tolerances: ["p95=10%"], budgets: ["ends_stale<=0"])
try FileManager.default.removeItem(atPath: path)
let failures: [Gate.Failure] = try Gate(budgets: ["target_ms.p50<=1"]).failures(in: slow.run([Policy("live")]))
print(try gate.failures(in: runs).count, failures.map { ($0.policy, $0.figure, $0.matcher.isEmpty, $0.worstTraces.isEmpty, $0.description.isEmpty) })

let fruit = SearchToken(facet: "kind", value: "果物", label: "くだもの")
var behaviour = SearchField.Behaviour()
(behaviour.suggestedTokens, behaviour.suggestionTrigger, behaviour.prefixTokens) = ([fruit], .hash, [])
(behaviour.suggestionsReplaceResults, behaviour.labelReadings, behaviour.usesNaiveTriggers) = (true, [:], false)
(behaviour.allowsDeletingTokens, behaviour.allowsCopyingTokens, behaviour.hidesScopeBarUntilSearch) = (true, true, false)
var field = SearchField(behaviour: behaviour)
field.focus()
field.edit(FieldState(text: "＃く", markedUTF16: 0..<2))
print(field.suggestions.map(\.label), field.showsResults, field.showsScopeBar, field.isFocused)
field.replaceText(in: nil, with: fruit)
field.selectToken(at: 0)
field.copySelectedToken()
field.deleteSelectedToken()
field.pasteToken(at: 0)
field.insert(SearchToken(facet: "kind", value: "野菜"), at: 1)
field.backspaceIntoTokens()
field.scope = SearchToken(facet: "area", value: "東")
field.edit(FieldState(before: "り"))
field.blur()
print(field.request.text, field.request.tokens.map(\.value), field.request.scope?.facet ?? "", field.selectedToken ?? -1)

var relaunched = SearchField(behaviour: field.behaviour)
try relaunched.restore(from: String(contentsOfFile: "field.json", encoding: .utf8))
print(relaunched.field.text, relaunched.tokens == field.tokens, relaunched.scope == field.scope)

do { _ = try Policy("debonce:1") } catch { print((error as InputError).description.contains("debounce")) }
do { _ = try catalog.tokens(inFacet: "absent") } catch { print("no such facet") }

let rowsOnly: Narrowing<Catalog.Row> = index.narrowing
let (shown, show) = AsyncStream.makeStream(of: [String].self)
let driver = SearchDriver<String>(
    policy: try Policy("live"), clock: ContinuousClock(),
    narrowing: Narrowing(covers: { $1.text.hasPrefix($0.text) }, narrow: { rows, request in rows.filter { $0.hasPrefix(request.text) } }),
    search: { [$0.text + "ご"] }, show: { _, rows in show.yield(rows) }, fail: { _, _ in show.finish() })
driver.edited(FieldState(marked: "りん"), tokens: [], scope: nil)
print(await shown.first { _ in true } ?? [])
driver.cancel()
