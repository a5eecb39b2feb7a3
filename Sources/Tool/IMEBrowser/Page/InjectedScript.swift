import IMESupport

/// The scripts that run in every frame and worker before the page's own, joined in one scope.
enum InjectedScript {
    private static let body = [
        PackageResources.natives_js, PackageResources.work_js, PackageResources.clocks_js, PackageResources.timers_js,
        PackageResources.network_js, PackageResources.requests_js, PackageResources.workers_js,
        PackageResources.elements_js, PackageResources.rendering_js, PackageResources.guards_js,
        PackageResources.fields_js, PackageResources.selectors_js, PackageResources.row_finder_js,
        PackageResources.key_watch_js, PackageResources.blame_js, PackageResources.editing_js,
        PackageResources.disguise_js, PackageResources.streams_js, PackageResources.source_maps_js,
        PackageResources.calls_js, PackageResources.visit_js,
        PackageResources.driver_js, PackageResources.install_js,
    ].map { String(decoding: $0, as: UTF8.self) }.joined()

    static let fieldFunctions = String(decoding: PackageResources.editing_js, as: UTF8.self)

    /// A page may replace these, as Angular's zones do `Promise`, or use the name for something else.
    private static let keptGlobals =
        "Promise, URL, URLSearchParams, Request, AbortController, Map, Set, Proxy, Reflect, JSON, Error, performance"

    /// It only defines `__imesimInstall`. It is the same for every visit, so a tab is given it once, and compiles it once.
    static let definitions = """
        globalThis.__imesimInstall = ((\(keptGlobals)) => {"use strict";
        \(body)return install;
        })(\(keptGlobals));
        //# sourceURL=imesim://driver
        """

    /// `settings` is a `DriverSettings`, as Injected/types.d.ts has it.
    static func installation(settings: JSON) -> String {
        "__imesimInstall(JSON.parse(\(JSON.string(settings.text).text)));\ndelete globalThis.__imesimInstall;"
    }
}
