import Foundation

/// Tells from a script's path which library it belongs to.
enum Library {
    /// These call every listener and make every write, but a fault is never in them.
    private static let frameworks: Set = [
        "jquery", "react", "react-dom", "react-dom_client", "react-dom-client", "scheduler", "vue", "preact", "svelte",
        "solid-js", "zone", "zone.js", "polyfills", "rxjs", "axios", "@angular/core", "@angular/platform-browser",
    ]
    private static let builds: Set = [
        "js", "min", "slim", "production", "development", "prod", "global", "runtime", "esm", "umd",
    ]

    /// Nil for the app's own code, and where the path does not say.
    static func name(in path: String) -> String? {
        let path = String(path.prefix { $0 != "?" })
        if let match = path.matches(
            of: #/(?:node_modules|\/npm|unpkg\.com|esm\.sh|\/libs?|\/vendor)\/((?:@[\w.-]+\/)?\w[\w.-]*)[\/@]/#
        ).last {
            return String(match.1)
        }
        let isThirdParty = path.contains(#/\/(?:deps|libs?|vendor|third.party)\/[^\/]*$|-\d+\.\d[^\/]*$/#)
        return isThirdParty ? baseName(of: path) : nil
    }

    static func isFramework(_ path: String) -> Bool {
        frameworks.contains(name(in: path) ?? baseName(of: path)) || name(in: path)?.hasPrefix("@vue/") == true
    }

    /// `jquery-3.7.1.min.js` is jQuery, and `jquery.dataTables.js` is not.
    private static func baseName(of path: String) -> String {
        let file = String(path.prefix { $0 != "?" }.split(separator: "/").last ?? "").lowercased()
        return file.replacing(#/-\d[\d.]*/#, with: ".").split(separator: ".").map(String.init).filter {
            !builds.contains($0)
        }.joined(separator: ".")
    }
}
