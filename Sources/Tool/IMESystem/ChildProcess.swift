import Foundation
import IMEPolicy
import IMESupport

/// A program that we talk to through pipes, and that cannot outlive us.
///
/// It runs in a process group of its own, with a shell that waits on a pipe from us. However we end, even by
/// SIGKILL, that pipe closes, and the shell kills the group and removes the scratch folder.
package final class ChildProcess {
    package enum Failure: Error {
        case timedOut
        case ended
    }

    private var pid: pid_t = 0
    private var watchdog: pid_t = 0
    private var input: Int32
    private let output: Int32
    private let lifeline: Int32
    private var received: [UInt8] = []
    private var isStopped = false

    /// The full path of a program on `PATH`.
    package static func find(_ program: String) -> String? {
        (ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin:/bin").split(separator: ":")
            .map { "\($0)/\(program)" }.first { access($0, X_OK) == 0 }
    }

    /// `arguments` starts with the program's full path. Its standard error is dropped.
    package init(_ arguments: [String], environment: [String: String]? = nil, scratchFolder: String? = nil) throws {
        let toChild = try Self.channel()
        let fromChild = try Self.channel()
        let toWatchdog = try Self.channel()
        input = toChild.ours
        output = fromChild.ours
        lifeline = toWatchdog.ours
        defer { for end in [toChild.theirs, fromChild.theirs, toWatchdog.theirs] { close(end) } }
        let environment = environment ?? ProcessInfo.processInfo.environment
        pid = try Self.spawn(arguments, environment: environment, input: toChild.theirs, output: fromChild.theirs)
        let script = #"read line; kill -s KILL -- "-$1"; [ -z "$2" ] || rm -rf "$2" || { sleep 1; rm -rf "$2"; }"#
        watchdog = try Self.spawn(
            ["/bin/sh", "-c", script, "imesim-watchdog", String(pid), scratchFolder ?? ""],
            environment: ["PATH": "/usr/bin:/bin"], input: toWatchdog.theirs, output: nil)
    }

    deinit { stop() }

    /// Kills the program and all that it started, and waits until that is done.
    package func stop() {
        guard !isStopped else { return }
        isStopped = true
        if pid > 0 { kill(-pid, SIGKILL) }
        for end in [input, output, lifeline] where end >= 0 { close(end) }
        for child in [watchdog, pid] where child > 0 {
            while waitpid(child, nil, 0) < 0 && errno == EINTR {}
        }
    }

    /// Copies of our ends of its input and output, for a caller that reads on a thread of its own and closes them.
    package func duplicateEnds() -> (input: Int32, output: Int32) {
        (fcntl(input, F_DUPFD_CLOEXEC, 0), fcntl(output, F_DUPFD_CLOEXEC, 0))
    }

    /// Sends `message`, and returns the next reply up to `terminator`.
    package func exchange(_ message: [UInt8], until terminator: UInt8, seconds: Double) throws(Failure) -> [UInt8] {
        var unsent = message[...]
        let deadline = Date(timeIntervalSinceNow: seconds)
        while true {
            if unsent.isEmpty, let end = received.firstIndex(of: terminator) {
                defer { received.removeSubrange(...end) }
                return Array(received[..<end])
            }
            guard try pump(&unsent, deadline: deadline) else { throw .ended }
        }
    }

    /// Sends `message` as the whole input, and returns the whole output.
    package func finish(_ message: [UInt8], seconds: Double) throws(Failure) -> [UInt8] {
        var unsent = message[...]
        let deadline = Date(timeIntervalSinceNow: seconds)
        repeat {
            if unsent.isEmpty && input >= 0 {
                close(input)
                input = -1
            }
        } while try pump(&unsent, deadline: deadline)
        return received
    }

    /// Reads and writes together, since a program that cannot write stops reading. False once its output ends.
    private func pump(_ unsent: inout ArraySlice<UInt8>, deadline: Date) throws(Failure) -> Bool {
        guard !isStopped, received.count <= Limit.fileSize.maximum else { throw .ended }
        var ends = [
            pollfd(fd: output, events: Int16(POLLIN), revents: 0),
            pollfd(fd: unsent.isEmpty ? -1 : input, events: Int16(POLLOUT), revents: 0),
        ]
        let milliseconds = deadline.timeIntervalSinceNow * 1000
        if milliseconds <= 0 || poll(&ends, 2, Int32(milliseconds) + 1) == 0 { throw .timedOut }
        if ends[1].revents != 0 {
            let sent = unsent.withUnsafeBytes {
                send(input, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL) | Int32(MSG_DONTWAIT))
            }
            if sent < 0 && errno != EAGAIN && errno != EINTR { throw .ended }
            unsent = unsent.dropFirst(max(0, sent))
        }
        return ends[0].revents == 0 || (try? readAvailable(from: output, into: &received)) == true
    }

    /// Sockets, unlike pipes, can be written to a dead reader without raising SIGPIPE.
    private static func channel() throws -> (ours: Int32, theirs: Int32) {
        #if os(Linux)
            let kind = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
        #else
            let kind = SOCK_STREAM
        #endif
        var ends: [Int32] = [0, 0]
        guard socketpair(AF_UNIX, kind, 0, &ends) == 0 else {
            throw ServiceError("cannot open a pipe: \(systemErrorMessage())")
        }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (ends[0], ends[1])
    }

    private static func spawn(
        _ arguments: [String], environment: [String: String], input: Int32, output: Int32?
    ) throws -> pid_t {
        #if os(Linux)
            var actions = posix_spawn_file_actions_t()
            var attributes = posix_spawnattr_t()
        #else
            var actions: posix_spawn_file_actions_t?
            var attributes: posix_spawnattr_t?
        #endif
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        let argv = arguments.map { strdup($0) } + [nil]
        let envp = environment.map { strdup("\($0)=\($1)") } + [nil]
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for string in argv + envp { free(string) }
        }
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0)
        posix_spawn_file_actions_adddup2(&actions, output ?? STDERR_FILENO, STDOUT_FILENO)
        // Dispatch's threads block every signal, and a child would inherit that.
        var noSignals = sigset_t()
        sigemptyset(&noSignals)
        posix_spawnattr_setsigmask(&attributes, &noSignals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK))
        var pid: pid_t = 0
        let status = posix_spawn(&pid, arguments[0], &actions, &attributes, argv, envp)
        guard status == 0 else { throw ServiceError("cannot run \(arguments[0]): \(systemErrorMessage(status))") }
        return pid
    }
}
