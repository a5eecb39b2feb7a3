// swift-tools-version: 6.0
import PackageDescription

// Each layer may import those before it. `.ci/imports` holds every target to the modules listed for it here.
let appModules = ["IMEPolicy", "IMEMatching"]
let measuringModules = appModules + ["IMESupport", "IMEMeasurement"]
let simulatingModules = measuringModules + ["IMECatalog", "IMEComposition", "IMESimulation"]

let package = Package(
    name: "imesim",
    platforms: [.iOS(.v16), .macOS(.v13)],
    products: [
        .executable(name: "imesim", targets: ["imesim"]),
        .library(name: "IMESimKit", targets: ["IMESimKit"]),
        .library(name: "IMEPolicy", targets: ["IMEPolicy"]),
        .library(name: "IMETesting", targets: ["IMETesting"]),
        .library(name: "IMEMatching", targets: ["IMEMatching"]),
    ],
    targets: [
        // App: what ships in an app.
        module("App/IMEPolicy", imports: [], links: [.linkedLibrary("m", .when(platforms: [.linux]))]),
        module("App/IMEMatching", imports: ["IMEPolicy"], exclude: ["Spellings/write_variant_kanji.py"]),

        // Testing: what an app's tests link, on iOS too.
        module("Testing/IMESupport", imports: appModules),
        module("Testing/IMEMeasurement", imports: appModules + ["IMESupport"]),
        module("Testing/IMEAudit", imports: measuringModules),
        module("Testing/IMETesting", imports: measuringModules + ["IMEAudit"]),

        // Tool: what reaches ICU, child processes or the network.
        .systemLibrary(
            name: "CICU", path: "Sources/Tool/C/CICU", pkgConfig: "icu-i18n",
            providers: [.apt(["libicu-dev", "zlib1g-dev"]), .brew(["icu4c"])]),
        module("Tool/C/CShims", imports: ["CICU"], links: [.linkedLibrary("z")]),
        module(
            "Tool/IMESystem", imports: appModules + ["IMESupport", "CShims"],
            links: [.linkedLibrary("iconv", .when(platforms: [.macOS]))]),
        module("Tool/IMECatalog", imports: appModules + ["IMESupport", "IMESystem"]),
        module(
            "Tool/IMEComposition", imports: measuringModules + ["IMESystem", "IMECatalog"],
            embeds: files(in: "Recorder", "logger.js recorder.js recorder.html")),
        module("Tool/IMESimulation", imports: measuringModules + ["IMESystem", "IMECatalog", "IMEComposition"]),
        module(
            "Tool/IMEBrowser", imports: measuringModules + ["IMEAudit", "IMESystem"],
            embeds: files(
                in: "Injected",
                """
                natives.js work.js clocks.js timers.js network.js requests.js workers.js elements.js rendering.js
                guards.js fields.js selectors.js row-finder.js calls.js visit.js driver.js install.js
                key-watch.js blame.js editing.js disguise.js streams.js source-maps.js
                """),
            exclude: ["Injected/types.d.ts"]),
        module(
            "Tool/IMEReport", imports: simulatingModules + ["IMEAudit"],
            embeds: files(in: "HTML", "report.html report.css player.js") + ["Audit/audit.html"]),
        module("Tool/IMESimKit", imports: simulatingModules + ["IMEReport"]),
        .executableTarget(
            name: "imesim",
            dependencies: targets(simulatingModules + ["IMEAudit", "IMESystem", "IMEBrowser", "IMEReport", "IMEWeb"]),
            path: "Sources/Tool/imesim",
            resources: files(in: "../../../Corpora/default", "catalog.csv corpus.jsonl").map(Resource.embedInCode)),

        // Web: the JavaScript package, and the Swift that writes it out.
        module(
            "Web", named: "IMEWeb", imports: appModules + ["IMESupport"],
            embeds: ["index.js", "imesim.d.ts"]
                + files(
                    in: "Matching",
                    """
                    glyphs.js grams.js interleaving.js keys.js loanwords.js matching.js numerals.js pieces.js query.js
                    ranges.js respelling.js romaji.js texts.js tiers.js vowels.js
                    """)
                + files(in: "Field", "attach.js awaited.js driver.js edits.js guard.js service.js")
                + files(in: "Policy", "aware.js gate.js reading.js rules.js timed.js timer.js"),
            exclude: ["Matching/tables.d.ts", "Playwright"]),

        .executableTarget(name: "harness-benchmark", dependencies: ["IMETesting"], path: "Benchmarks/Harness"),

        .target(
            name: "TestSupport", dependencies: targets(appModules + ["IMESupport", "IMESystem", "IMECatalog"]),
            path: "Tests/Support"),
        .target(
            name: "BrowserSupport", dependencies: targets(appModules + ["IMESupport", "IMEBrowser", "TestSupport"]),
            path: "Tests/BrowserSupport"),
        .target(
            name: "FuzzedParsers",
            dependencies: targets(simulatingModules + ["IMESystem", "IMEAudit", "IMEBrowser", "TestSupport"]),
            path: "Tests/Fuzzing/Parsers"),
        tests("Fuzzing/Seeded", named: "MutationTests", imports: ["IMEPolicy", "IMESupport", "FuzzedParsers"]),
        tests("App/IMEPolicyTests", imports: appModules + ["IMESupport"]),
        tests("App/IMEMatchingTests", imports: measuringModules + ["IMESystem", "IMECatalog", "IMEComposition"]),
        tests("Testing/IMESupportTests", imports: appModules + ["IMESupport"]),
        tests("Testing/IMEMeasurementTests", imports: measuringModules),
        tests("Testing/IMEAuditTests", imports: measuringModules + ["IMEAudit", "IMEBrowser", "IMEReport"]),
        tests("Testing/IMETestingTests", imports: simulatingModules + ["IMEAudit", "IMETesting", "IMESimKit"]),
        tests("Tool/IMESystemTests", imports: appModules + ["IMESupport", "IMESystem", "IMECatalog"]),
        tests("Tool/IMECatalogTests", imports: measuringModules + ["IMESystem", "IMECatalog", "IMEComposition"]),
        tests(
            "Tool/IMECompositionTests",
            imports: measuringModules + ["IMESystem", "IMECatalog", "IMEComposition", "BrowserSupport"],
            exclude: ["Scenarios"]),
        tests("Tool/IMESimulationTests", imports: simulatingModules + ["IMESystem"]),
        tests(
            "Tool/IMEBrowserTests", imports: simulatingModules + ["IMEAudit", "IMEBrowser", "IMEReport"],
            exclude: ["MozcLogs", "OtherIMELogs"]),
        tests(
            "Tool/IMEReportTests", imports: simulatingModules + ["IMEReport", "BrowserSupport"],
            exclude: ["Declarations"]),
        tests("Tool/IMESimKitTests", imports: ["IMEMatching", "IMESimKit"]),
        tests("Tool/imesimTests", imports: appModules + ["IMESupport", "IMECatalog", "IMEReport", "imesim"]),
        tests("Web", named: "IMEWebTests", imports: simulatingModules + ["IMEWeb"], exclude: ["Scripts"]),
    ]
)

/// A folder of Sources. What it embeds is compiled in, so that the binary works wherever it is copied.
func module(
    _ folder: String, named name: String? = nil, imports: [String], embeds: [String] = [], exclude: [String] = [],
    links: [LinkerSetting] = []
) -> Target {
    .target(
        name: name ?? lastPart(of: folder), dependencies: targets(imports), path: "Sources/" + folder, exclude: exclude,
        resources: embeds.map(Resource.embedInCode), linkerSettings: links)
}

/// A folder of Tests.
func tests(_ folder: String, named name: String? = nil, imports: [String], exclude: [String] = []) -> Target {
    .testTarget(
        name: name ?? lastPart(of: folder), dependencies: targets(imports + ["TestSupport"]), path: "Tests/" + folder,
        exclude: exclude)
}

func targets(_ names: [String]) -> [Target.Dependency] { names.map { .target(name: $0) } }

func lastPart(of path: String) -> String { String(path.split(separator: "/").last ?? "") }

func files(in folder: String, _ names: String) -> [String] {
    names.split(whereSeparator: \.isWhitespace).map { "\(folder)/\($0)" }
}

// It links only with libFuzzer, so Tests/Fuzzing/run asks for it.
if Context.environment["IMESIM_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(name: "imesim-fuzz", dependencies: ["FuzzedParsers"], path: "Tests/Fuzzing/Driver"))
}

// IMESIM_TESTS=IMEPolicyTests,IMESupportTests builds only those tests and what they need, which is much quicker.
if let wanted = Context.environment["IMESIM_TESTS"]?.split(separator: ",").map(String.init) {
    var needed = Set<String>()
    @MainActor func need(_ name: String) {
        guard needed.insert(name).inserted else { return }
        for dependency in package.targets.first(where: { $0.name == name })?.dependencies ?? [] {
            if case .byNameItem(let name, _) = dependency { need(name) }
            if case .targetItem(let name, _) = dependency { need(name) }
        }
    }
    for name in wanted { need(name) }
    package.targets.removeAll { !needed.contains($0.name) }
    package.products.removeAll { !needed.contains($0.name) }
}
