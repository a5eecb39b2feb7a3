// swift-tools-version: 6.3
import PackageDescription

let webMatcher = [
    "glyphs", "grams", "keys", "matching", "numerals", "query", "respelling", "romaji", "texts", "tiers", "vowels",
]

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
        .systemLibrary(name: "CICU", pkgConfig: "icu-i18n", providers: [.apt(["libicu-dev"]), .brew(["icu4c"])]),
        .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
        .target(name: "ICUShim", dependencies: ["CICU"]),
        // Rounding calls into libm, which nothing else links for an app that uses only IMEPolicy.
        .target(name: "IMECore", linkerSettings: [.linkedLibrary("m", .when(platforms: [.linux]))]),
        .target(name: "IMEPolicy", dependencies: ["IMECore"]),
        .target(name: "IMEThreads"),
        .target(name: "IMEUnicode", dependencies: ["IMECore"]),
        .target(
            name: "IMEMatching", dependencies: ["IMEPolicy", "IMEThreads", "IMEUnicode"],
            exclude: ["Spellings/write_variant_kanji.py"]),
        .target(name: "IMEStorage", dependencies: ["IMECore"]),
        .target(name: "IMEJSON", dependencies: ["IMEStorage", "IMEThreads", "IMEUnicode"]),
        .target(name: "IMELayout", dependencies: ["IMEJSON"]),
        .target(name: "IMETrace", dependencies: ["IMEJSON"]),
        .target(name: "IMEMeasurement", dependencies: ["IMELayout", "IMEPolicy", "IMETrace"]),
        .target(name: "IMETesting", dependencies: ["IMEMatching", "IMEMeasurement"]),

        // An app may link the modules above. Those below reach ICU, child processes or the network.
        .target(
            name: "IMEText", dependencies: ["ICUShim", "IMEMatching"],
            linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS]))]),
        .target(name: "IMEProcess", dependencies: ["IMEStorage"]),
        .target(name: "IMEFiles", dependencies: ["CZlib", "IMEJSON", "IMEText"]),
        .target(name: "IMEComposition", dependencies: ["IMEFiles", "IMEProcess", "IMETrace"]),
        .target(name: "IMESearch", dependencies: ["IMEFiles", "IMEPolicy", "IMEProcess"]),
        .target(name: "IMEField", dependencies: ["IMESearch", "IMETrace"]),
        // Resources are compiled in, so that the binary works wherever it is copied.
        .target(
            name: "IMECorpus", dependencies: ["IMEComposition", "IMEField", "IMELayout"],
            resources: ["logger.js", "recorder.js", "recorder.html"].map { .embedInCode("Recorder/\($0)") }),
        .target(name: "IMESimulation", dependencies: ["IMECorpus", "IMEMeasurement"]),
        .target(
            name: "IMEWeb", dependencies: ["IMEJSON", "IMEMatching"], exclude: ["Matching/tables.d.ts"],
            resources: (["index.js", "imesim.d.ts"] + webMatcher.map { "Matching/\($0).js" }
                + ["attach", "commands", "driver", "edits", "service"].map { "Field/\($0).js" }
                + ["aware", "gate", "reading", "rules", "timed", "timer"].map { "Policy/\($0).js" })
                .map { .embedInCode($0) }),
        .target(
            name: "IMEBrowser", dependencies: ["IMEMatching", "IMEMeasurement", "IMEProcess"],
            exclude: ["Injected/types.d.ts"],
            resources: [
                "natives", "work", "clocks", "timers", "network", "requests", "workers", "elements", "rendering",
                "guards", "fields", "selectors", "row-finder", "calls", "visit", "driver", "install",
            ].map { .embedInCode("Injected/\($0).js") } + ["key-watch", "blame"].map { .embedInCode("Audit/\($0).js") }),
        .target(name: "CurlShim"),
        .target(name: "IMEBackend", dependencies: ["CurlShim", "IMESimulation"]),
        .target(
            name: "IMEReport", dependencies: ["IMESimulation"],
            resources: ["report.html", "report.css", "player.js"].map { .embedInCode("HTML/\($0)") } + [
                .embedInCode("Audit/audit.html")
            ]),
        .target(name: "IMESimKit", dependencies: ["IMEReport"]),
        .executableTarget(
            name: "imesim", dependencies: ["IMEBackend", "IMEBrowser", "IMEReport", "IMEWeb"],
            resources: ["catalog.csv", "corpus.jsonl"].map { .embedInCode("../../Corpora/default/\($0)") }),
        .executableTarget(name: "harness-benchmark", dependencies: ["IMETesting"], path: "Benchmarks/Harness"),
        .target(name: "TestSupport", dependencies: ["IMEFiles", "IMELayout", "IMEProcess"], path: "Tests/Support"),
        .target(name: "BrowserSupport", dependencies: ["IMEBrowser", "TestSupport"], path: "Tests/BrowserSupport"),
        .target(
            name: "FuzzedParsers", dependencies: ["IMEBackend", "IMEReport", "TestSupport"],
            path: "Tests/Fuzzing/Parsers"),
        .testTarget(name: "MutationTests", dependencies: ["FuzzedParsers"], path: "Tests/Fuzzing/Seeded"),
        tests(of: "IMECore"),
        tests(of: "IMEPolicy"),
        tests(of: "IMEMatching", using: ["IMECorpus"]),
        tests(of: "IMEText"),
        tests(of: "IMEThreads"),
        tests(of: "IMEStorage"),
        tests(of: "IMEJSON"),
        tests(of: "IMELayout"),
        tests(of: "IMEProcess"),
        tests(of: "IMEFiles"),
        tests(of: "IMEField"),
        tests(of: "IMEComposition", exclude: ["Scenarios"]),
        tests(of: "IMESearch", using: ["IMECorpus"]),
        tests(of: "IMECorpus", using: ["BrowserSupport"]),
        tests(of: "IMEMeasurement"),
        tests(of: "IMESimulation"),
        tests(of: "IMEBackend"),
        tests(of: "IMEWeb", using: ["IMEBackend"], exclude: ["Scripts"]),
        tests(of: "IMEBrowser", using: ["IMECorpus"], exclude: ["MozcLogs"]),
        tests(of: "IMEReport", using: ["BrowserSupport"], exclude: ["Declarations"]),
        tests(of: "IMESimKit"),
        tests(of: "IMETesting", using: ["IMESimKit"]),
        .testTarget(name: "IMEAuditTests", dependencies: ["IMEBrowser", "IMEReport", "TestSupport"]),
        .testTarget(name: "imesimTests", dependencies: ["imesim", "TestSupport"]),
    ]
)

func tests(of module: String, using others: [String] = [], exclude: [String] = []) -> Target {
    .testTarget(
        name: module + "Tests", dependencies: ([module, "TestSupport"] + others).map { .target(name: $0) },
        exclude: exclude)
}

// It links only with libFuzzer, so Tests/Fuzzing/run asks for it.
if Context.environment["IMESIM_FUZZ"] != nil {
    package.targets.append(
        .executableTarget(name: "imesim-fuzz", dependencies: ["FuzzedParsers"], path: "Tests/Fuzzing/Driver"))
}

// IMESIM_TESTS=IMEPolicyTests,IMEJSONTests builds only those tests and what they need, which is much quicker.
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
