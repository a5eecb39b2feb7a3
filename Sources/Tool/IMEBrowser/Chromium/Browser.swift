import Foundation
import IMEMatching
import IMEPolicy
import IMESupport
import IMESystem

/// A headless Chromium with a profile of its own. Neither outlives this process.
package final class Browser: @unchecked Sendable {
    let connection: Connection
    /// The longest wait for any one reply.
    let timeout: Double
    private let process: Locked<ChildProcess>
    private let folder: String

    private static let programs = [
        "chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome",
        "google-chrome-stable", "microsoft-edge", "microsoft-edge-stable", "chrome",
    ]
    private static let applications = ["Google Chrome", "Chromium", "Microsoft Edge"].map {
        "/Applications/\($0).app/Contents/MacOS/\($0)"
    }

    private static let flags = [
        "--headless", "--remote-debugging-pipe", "--no-first-run", "--no-default-browser-check", "--no-startup-window",
        "--mute-audio", "--password-store=basic", "--use-mock-keychain", "--disable-gpu", "--disable-dev-shm-usage",
        "--allow-insecure-localhost", "--accept-lang=ja-JP,ja,en",
        // Only the page may use the network.
        "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-default-apps",
        "--disable-extensions", "--disable-breakpad", "--disable-crash-reporter", "--no-pings",
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        // Every tab runs at full speed.
        "--disable-background-timer-throttling", "--disable-renderer-backgrounding", "--disable-hang-monitor",
        "--disable-backgrounding-occluded-windows", "--disable-ipc-flooding-protection", "--disable-back-forward-cache",
        "--enable-features=NetworkServiceInProcess2",
        // Frames of other origins stay in the tab's process, where its scripts reach them.
        "--disable-site-isolation-trials",
        "--disable-features=IsolateSandboxedIframes,DeferRendererTasksAfterInput,PaintHolding,RenderDocument,Translate,"
            + "ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess,OptimizationHints,MediaRouter,"
            + "AutofillServerCommunication,NetworkTimeServiceQuerying",
    ]

    /// `program` is a path, or a name on `PATH`. Without one, the usual names are tried until one starts, and `warn` is
    /// told of each that does not.
    package static func start(
        program: String? = nil, extraFlags: [String] = [], timeout: Double, warn: (String) -> Void = { _ in }
    ) throws -> Browser {
        let paths = try find(program)
        for (path, next) in zip(paths, paths.dropFirst()) {
            do {
                return try Browser(path: path, extraFlags: extraFlags, timeout: timeout)
            } catch let error as ServiceError {
                warn("\(error); trying \(next)")
            }
        }
        return try Browser(path: paths[paths.count - 1], extraFlags: extraFlags, timeout: timeout)
    }

    private init(path: String, extraFlags: [String], timeout: Double) throws {
        self.timeout = timeout
        folder =
            FileManager.default.temporaryDirectory.appendingPathComponent("imesim-\(UUID().uuidString.prefix(8))").path
        do {
            try FileManager.default.createDirectory(
                atPath: folder, withIntermediateDirectories: false, attributes: [.posixPermissions: 0o700])
        } catch {
            throw ServiceError(
                "cannot make the browser's profile in \(folder); set TMPDIR to a folder that can be written")
        }
        var environment = ProcessInfo.processInfo.environment
        environment["TMPDIR"] = folder
        environment["XDG_CONFIG_HOME"] = folder
        // Chromium refuses to start its sandbox as root.
        let flags =
            Self.flags + extraFlags + ["--user-data-dir=\(folder)/profile"] + (geteuid() == 0 ? ["--no-sandbox"] : [])
        let child = try ChildProcess(
            ["/bin/sh", "-c", #"exec "$@" 3<&0 4>&1 </dev/null >"$TMPDIR/log" 2>&1"#, "imesim-browser", path] + flags,
            environment: environment, scratchFolder: folder)
        let ends = child.duplicateEnds()
        connection = Connection(input: ends.input, output: ends.output)
        process = Locked(child)
        do {
            _ = try connection.post("Browser.getVersion").reply(within: timeout)
        } catch {
            let cause = connection.hasEnded ? "stopped at once" : "gave no answer in \(timeout.plain) ms"
            throw ServiceError(
                "\(path) \(cause)\(lastWords); it must be Chromium, Chrome or Edge", settings: ["browser"])
        }
    }

    package func close() { process.with { $0.stop() } }

    /// What it last wrote to standard error, to end a sentence with.
    private var lastWords: String {
        let log = String(decoding: FileManager.default.contents(atPath: folder + "/log") ?? Data(), as: UTF8.self)
        let lines = log.split(separator: "\n")
        let line = lines.last { $0.contains("FATAL") || $0.contains("sandbox") } ?? lines.last
        return line.map { " (\($0.prefix(300)))" } ?? ""
    }

    /// At least one.
    private static func find(_ program: String?) throws -> [String] {
        func path(of name: String) -> String? {
            name.contains("/")
                ? (FileManager.default.isExecutableFile(atPath: name) ? name : nil) : ChildProcess.find(name)
        }
        let found = (program.map { [$0] } ?? programs + applications).compactMap(path)
        guard found.isEmpty else { return found }
        throw ServiceError(
            program.map { "there is no browser that can be run at \($0)" }
                ?? "no browser was found; install chromium-headless-shell, Chromium, Chrome or Edge, or give the path of one",
            settings: ["browser"])
    }
}
