import IMESupport

/// The scripts that run in every frame and worker before the page's own, joined in one scope.
enum InjectedScript {
    private static let body = [
        PackageResources.natives_js, PackageResources.work_js, PackageResources.clocks_js, PackageResources.timers_js,
        PackageResources.network_js, PackageResources.requests_js, PackageResources.workers_js,
        PackageResources.elements_js, PackageResources.rendering_js, PackageResources.guards_js,
        PackageResources.fields_js, PackageResources.selectors_js, PackageResources.row_finder_js,
        PackageResources.key_watch_js, PackageResources.blame_js, PackageResources.calls_js, PackageResources.visit_js,
        PackageResources.driver_js, PackageResources.install_js,
    ].map { String(decoding: $0, as: UTF8.self) }.joined()

    /// A page may replace these, as Angular's zones do `Promise`, or use the name for something else.
    private static let keptGlobals =
        "Promise, URL, URLSearchParams, Request, AbortController, Map, Set, Proxy, Reflect, JSON, Error, performance"

    /// `settings` is a `DriverSettings`, as Injected/types.d.ts has it.
    static func source(settings: JSON) -> String {
        """
        ((\(keptGlobals)) => {"use strict";
        \(body)install(JSON.parse(\(JSON.string(settings.text).text)));
        })(\(keptGlobals));
        //# sourceURL=imesim://driver
        """
    }
}
