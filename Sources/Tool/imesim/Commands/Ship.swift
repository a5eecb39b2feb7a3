import Foundation
import IMEPolicy
import IMESupport
import IMEWeb

extension Option {
    fileprivate static let out = Option("out", .text("DIR"), "The folder to write it in (default imesim-web)")
}

extension Command {
    static let ship = Command(
        name: "ship", summary: "Write the JavaScript package: the ime matcher, search keys, every policy and the guard",
        groups: [OptionGroup("Package", [.out])], examples: ["--out public/imesim"]
    ) { arguments in
        let folder = arguments[.out] ?? "imesim-web"
        try prepare(folder)
        let files = try WebPackage.files(version: Main.version).map {
            (try OutputFile(path: folder + "/" + $0.name), $0.text)
        }
        for (file, text) in files { try file.write(text) }
        Terminal.note(
            "Wrote imesim.js, imesim.d.ts, package.json and guard.js in \(folder). Import attachSearch from "
                + "imesim.js; imesim sweep prints the lines. guard.js keeps the IME's own keys from any page's handlers."
        )
        return .done
    }

    /// Makes the folder, and refuses one that holds another package.
    private static func prepare(_ folder: String) throws {
        guard !folder.isEmpty else { throw InputError("--out needs the name of a folder") }
        guard (try? FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)) != nil
        else { throw InputError("cannot be made a folder: \(systemErrorMessage())", file: folder) }
        let manifest = folder + "/package.json"
        guard FileManager.default.fileExists(atPath: manifest),
            (try? JSON(file: TextFile(unicodeAt: manifest)))?["main"]?.string != "./imesim.js"
        else { return }
        throw InputError(
            "belongs to another package, and would be overwritten; give --out a folder of its own, such as \(folder)/imesim",
            file: manifest)
    }
}
