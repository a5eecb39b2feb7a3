import Foundation

/// Does some last work when Ctrl-C, SIGTERM or SIGHUP arrives, and then lets the signal take its course.
enum SignalHandler {
    /// A handler may do next to nothing, so it wakes a thread through this pipe.
    nonisolated(unsafe) private static var writeEnd: Int32 = -1

    static func onTermination(_ work: @escaping @Sendable () -> Void) {
        var ends: [Int32] = [0, 0]
        guard pipe(&ends) == 0 else { return }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        writeEnd = ends[1]
        let earlier = [SIGINT, SIGTERM, SIGHUP].map { number in
            let handler = signal(number) { number in
                var byte = UInt8(number)
                _ = write(SignalHandler.writeEnd, &byte, 1)
            }
            // Under nohup, a signal stays ignored.
            if unsafeBitCast(handler, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self) { signal(number, SIG_IGN) }
            return (number, handler)
        }
        Thread.detachNewThread { [readEnd = ends[0]] in
            var number: UInt8 = 0
            while read(readEnd, &number, 1) != 1 { guard errno == EINTR else { return } }
            work()
            for (number, handler) in earlier { signal(number, handler) }
            kill(getpid(), Int32(number))
        }
    }
}
