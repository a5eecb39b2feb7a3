import Foundation
import IMEMatching
import IMEPolicy
import IMESystem

/// Starts Mozc's helper on a throwaway profile, so that the user's own is never read or changed.
enum MozcLauncher {
    static func start(table: RomajiTable, user: String?) throws -> ChildProcess {
        guard let helper = ChildProcess.find("mozc_emacs_helper") else {
            throw ServiceError("Mozc is not installed; on Debian: apt-get install emacs-mozc-bin mozc-server")
        }
        let account = try account(named: user)
        let files = FileManager.default
        let home = files.temporaryDirectory.appendingPathComponent("imesim-mozc-\(UUID().uuidString)").path
        let configFolder = home + "/.config"
        let profile = configFolder + "/mozc"
        let settingsFile = profile + "/config1.db"
        do {
            try files.createDirectory(atPath: profile, withIntermediateDirectories: true)
            chmod(home, 0o700)
            try Data(configuration(table: table)).write(to: URL(fileURLWithPath: settingsFile))
            var command = [helper]
            if let account {
                for path in [settingsFile, profile, configFolder, home] { chown(path, account.uid, account.gid) }
                let setpriv = ChildProcess.find("setpriv") ?? "/usr/bin/setpriv"
                command = [setpriv, "--reuid=\(account.uid)", "--regid=\(account.gid)", "--clear-groups", helper]
            }
            let environment = ["HOME": home, "XDG_CONFIG_HOME": configFolder, "PATH": "/usr/bin:/bin"]
            return try ChildProcess(command, environment: environment, scratchFolder: home)
        } catch {
            try? files.removeItem(atPath: home)
            throw error as? ServiceError
                ?? ServiceError("cannot make a profile for Mozc in \(home): \(error.localizedDescription)")
        }
    }

    /// Nil if Mozc can run as we are.
    private static func account(named user: String?) throws -> (uid: uid_t, gid: gid_t)? {
        guard geteuid() == 0 else { return nil }
        guard let user, let entry = getpwnam(user)?.pointee, entry.pw_uid != 0 else {
            let cause = user.map { "\(quoted($0)) is no ordinary account" } ?? "Mozc refuses to run as root"
            throw ServiceError(
                "\(cause); run imesim as an ordinary user, or make one with useradd and name it", settings: ["mozcUser"]
            )
        }
        return (entry.pw_uid, entry.pw_gid)
    }

    /// Mozc's settings as a protocol buffer. With learning off, the same keys always give the same text.
    private static func configuration(table: RomajiTable) -> [UInt8] {
        func varint(_ value: Int) -> [UInt8] {
            value < 0x80 ? [UInt8(value)] : [UInt8(value & 0x7F | 0x80)] + varint(value >> 7)
        }
        let incognitoMode = 20
        let customRomanTable = 43
        let historyLearningLevel = 50
        let noHistory = 2
        var bytes = varint(incognitoMode << 3) + [1] + varint(historyLearningLevel << 3) + varint(noHistory)
        if table.rules != RomajiTable.standard.rules {
            let text = Array(table.fileText.utf8)
            bytes += varint(customRomanTable << 3 | 2) + varint(text.count) + text
        }
        return bytes
    }
}
