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
        .target(name: "IMECore"),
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
    ]
)
