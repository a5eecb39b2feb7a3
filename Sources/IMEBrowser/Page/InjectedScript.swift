import IMEJSON

/// The scripts that run in every frame and worker before the page's own, joined in one scope.
enum InjectedScript {
    private static let body = [
        PackageResources.natives_js, PackageResources.work_js, PackageResources.clocks_js, PackageResources.timers_js,
        PackageResources.network_js, PackageResources.requests_js, PackageResources.workers_js,
        PackageResources.elements_js, PackageResources.rendering_js, PackageResources.guards_js,
        PackageResources.fields_js, PackageResources.selectors_js, PackageResources.row_finder_js,
        PackageResources.driver_js, PackageResources.install_js,
    ].map { String(decoding: $0, as: UTF8.self) }.joined()

    /// `settings` is a `DriverSettings`, as Injected/types.d.ts has it.
    static func source(settings: JSON) -> String {
        "(() => {\"use strict\";\n\(body)install(JSON.parse(\(JSON.string(settings.text).text)));\n})();\n"
            + "//# sourceURL=imesim://driver"
    }
}
