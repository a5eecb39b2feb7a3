import IMEPolicy

/// The JavaScript package: the matcher and the policies as one ES module, with its types.
package enum WebPackage {
    /// By base name, which is all that the modules are told apart by.
    private static var modules: [String: String] {
        [
            "index.js": PackageResources.index_js, "attach.js": PackageResources.attach_js,
            "guard.js": PackageResources.guard_js, "driver.js": PackageResources.driver_js,
            "edits.js": PackageResources.edits_js, "service.js": PackageResources.service_js,
            "aware.js": PackageResources.aware_js, "gate.js": PackageResources.gate_js,
            "reading.js": PackageResources.reading_js, "rules.js": PackageResources.rules_js,
            "timed.js": PackageResources.timed_js, "timer.js": PackageResources.timer_js,
            "glyphs.js": PackageResources.glyphs_js, "grams.js": PackageResources.grams_js,
            "keys.js": PackageResources.keys_js, "matching.js": PackageResources.matching_js,
            "numerals.js": PackageResources.numerals_js, "query.js": PackageResources.query_js,
            "respelling.js": PackageResources.respelling_js, "romaji.js": PackageResources.romaji_js,
            "texts.js": PackageResources.texts_js, "tiers.js": PackageResources.tiers_js,
            "vowels.js": PackageResources.vowels_js, "awaited.js": PackageResources.awaited_js,
            "interleaving.js": PackageResources.interleaving_js, "loanwords.js": PackageResources.loanwords_js,
            "pieces.js": PackageResources.pieces_js, "ranges.js": PackageResources.ranges_js,
        ].mapValues { String(decoding: $0, as: UTF8.self) }.merging(["tables.js": WebTables.source]) { $1 }
    }

    /// A plain script that keeps the IME's own keys from a page's handlers. It declares no global name.
    package static var guardScript: String {
        let code = ModuleJoiner.code(of: String(decoding: PackageResources.guard_js, as: UTF8.self))
        return (["/*! imesim, MIT licence */", "{"] + code + ["guardKeys(window);", "}\n"]).joined(separator: "\n")
    }

    /// What to write, for this version of imesim.
    package static func files(version: String) throws -> [(name: String, text: String)] {
        let banner = "/*! imesim \(version), MIT licence. Written by `imesim ship`; do not edit. */\n"
        let manifest = """
            {
              "name": "imesim",
              "version": "\(version)",
              "description": "Search that follows Japanese IME typing",
              "license": "MIT",
              "type": "module",
              "sideEffects": ["./guard.js"],
              "main": "./imesim.js",
              "types": "./imesim.d.ts",
              "exports": {".": {"types": "./imesim.d.ts", "default": "./imesim.js"}, "./guard.js": "./guard.js"},
              "files": ["imesim.js", "imesim.d.ts", "guard.js"]
            }

            """
        return [
            ("imesim.js", banner + (try ModuleJoiner.join(modules, from: "index.js"))),
            ("imesim.d.ts", String(decoding: PackageResources.imesim_d_ts, as: UTF8.self)), ("package.json", manifest),
            ("guard.js", guardScript),
        ]
    }
}
