// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "imesim",
    platforms: [.iOS(.v16), .macOS(.v13)],
    products: [
        .library(name: "IMEPolicy", targets: ["IMEPolicy"])
    ],
    targets: [
        .systemLibrary(name: "CICU", pkgConfig: "icu-i18n", providers: [.apt(["libicu-dev"]), .brew(["icu4c"])]),
        .target(name: "ICUShim", dependencies: ["CICU"]),
        .target(name: "IMECore"),
        .target(name: "IMEPolicy", dependencies: ["IMECore"]),
        .target(name: "IMEText", dependencies: ["ICUShim", "IMECore"]),
        .target(name: "IMEIO", dependencies: ["IMEText"]),
        .target(name: "IMEComposition", dependencies: ["IMEIO"]),
    ]
)
