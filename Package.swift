// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "imesim",
    platforms: [.iOS(.v16), .macOS(.v13)],
    products: [
        .executable(name: "imesim", targets: ["imesim"]),
        .library(name: "IMESimKit", targets: ["IMESimKit"]),
        .library(name: "IMEPolicy", targets: ["IMEPolicy"]),
    ],
    targets: [
        .systemLibrary(name: "CICU", pkgConfig: "icu-i18n", providers: [.apt(["libicu-dev"]), .brew(["icu4c"])]),
        .target(name: "ICUShim", dependencies: ["CICU"]),
        // Rounding calls into libm, which nothing else links for an app that uses only IMEPolicy.
        .target(name: "IMECore", linkerSettings: [.linkedLibrary("m", .when(platforms: [.linux]))]),
        .target(name: "IMEPolicy", dependencies: ["IMECore"]),
        .target(name: "IMEText", dependencies: ["ICUShim", "IMECore"]),
        .target(name: "IMEIO", dependencies: ["IMEText"]),
        .target(name: "IMEComposition", dependencies: ["IMEIO"]),
        .target(name: "IMESearch", dependencies: ["IMEIO", "IMEPolicy"]),
        // Resources are compiled in, so that the binary works wherever it is copied.
        .target(
            name: "IMECorpus", dependencies: ["IMEComposition", "IMESearch"],
            resources: ["logger.js", "recorder.js", "recorder.html"].map { .embedInCode("Recorder/\($0)") }),
        .target(name: "IMESimulation", dependencies: ["IMECorpus", "IMEPolicy"]),
        .target(name: "IMEBackend", dependencies: ["IMESimulation"]),
        .target(
            name: "IMEReport", dependencies: ["IMESimulation"],
            resources: ["report.html", "report.css", "player.js"].map { .embedInCode("HTML/\($0)") }),
        .target(name: "IMESimKit", dependencies: ["IMESimulation"]),
        .executableTarget(
            name: "imesim", dependencies: ["IMEBackend", "IMEReport"],
            resources: ["catalog.csv", "corpus.jsonl"].map { .embedInCode("../../Corpora/default/\($0)") }),
        .target(name: "TestSupport", dependencies: ["IMEIO"], path: "Tests/Support"),
        .target(name: "FuzzedParsers", dependencies: ["IMEBackend", "IMEReport"], path: "Tests/Fuzzing/Parsers"),
        .testTarget(name: "MutationTests", dependencies: ["FuzzedParsers"], path: "Tests/Fuzzing/Seeded"),
        tests(of: "IMECore"),
        tests(of: "IMEPolicy"),
        tests(of: "IMEText"),
        tests(of: "IMEIO"),
        tests(of: "IMEComposition", exclude: ["Scenarios"]),
        tests(of: "IMESearch", using: ["IMECorpus"]),
        tests(of: "IMECorpus"),
        tests(of: "IMESimulation"),
        tests(of: "IMEBackend"),
        tests(of: "IMEReport"),
        tests(of: "IMESimKit"),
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
