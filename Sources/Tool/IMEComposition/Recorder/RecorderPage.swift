import IMECatalog
import IMEPolicy
import IMESupport

/// The self-contained page that records real typing, and the logger inside it.
package enum RecorderPage {
    package static let logger = String(decoding: PackageResources.logger_js, as: UTF8.self)

    /// It prompts with up to `count` of the catalog's rows, in a seeded order.
    package static func html(for catalog: Catalog, count: Int, seed: UInt64) -> String {
        var positions = Array(0..<catalog.count)
        var random = SeededRandom(seed: seed)
        for index in positions.indices.prefix(count) {
            positions.swapAt(index, index + random.below(positions.count - index))
        }
        let targets = JSON.array(
            positions.prefix(count).map { position in
                let row = catalog[position]
                return ["name": .string(row.name), "reading": .string(row.reading == row.name ? "" : row.reading)]
            })
        // Pages opened from files share their storage, so each catalog keeps its traces under a key of its own.
        let key = "imesim-corpus-" + String(ExactText(catalog.names.joined()).stableHash, radix: 36)
        return String(decoding: PackageResources.recorder_html, as: UTF8.self).filling([
            "targets": JSON.object([("key", .string(key)), ("targets", targets)]).textForScriptElement,
            "logger": logger,
            "recorder": String(decoding: PackageResources.recorder_js, as: UTF8.self),
        ])
    }
}
