// swift-format-ignore-file
@_exported import CBits

// Stand-ins that let the modules type-check. They prove nothing about the real SDK.
public func log(_ x: Double) -> Double { x }
public func cos(_ x: Double) -> Double { x }
public func exp(_ x: Double) -> Double { x }
public typealias mode_t = UInt16
public typealias sig_atomic_t = Int32
public typealias pthread_key_t = UInt
public var errno: Int32 { 0 }
public let EINTR: Int32 = 0
public let W_OK: Int32 = 0
public let O_CREAT: Int32 = 0
public let O_EXCL: Int32 = 0
public let O_WRONLY: Int32 = 0
public let O_APPEND: Int32 = 0
public let O_CLOEXEC: Int32 = 0
public let O_RDONLY: Int32 = 0
public let STDIN_FILENO: Int32 = 0
public let SIGINT: Int32 = 0
public let SIGTERM: Int32 = 0
public let SIGHUP: Int32 = 0
public let RTLD_LAZY: Int32 = 0
public let S_IFMT: mode_t = 0
public let S_IFDIR: mode_t = 0
public let S_IFREG: mode_t = 0

public struct timespec {
    public var tv_sec = 0, tv_nsec = 0
    public init() {}
}
public struct clockid_t: Sendable {}
public let CLOCK_THREAD_CPUTIME_ID = clockid_t()
public typealias CString = UnsafePointer<CChar>
public func strerror(_: Int32) -> UnsafeMutablePointer<CChar>! { nil }
public func read(_: Int32, _: UnsafeMutableRawPointer!, _: Int) -> Int { 0 }
public func write(_: Int32, _: UnsafeRawPointer!, _: Int) -> Int { 0 }
public func open(_: CString, _: Int32, _: mode_t = 0) -> Int32 { 0 }
public func access(_: CString!, _: Int32) -> Int32 { 0 }

public func rename(_: CString!, _: CString!) -> Int32 { 0 }
public func fsync(_: Int32) -> Int32 { 0 }
public func dup(_: Int32) -> Int32 { 0 }
@discardableResult public func fstat(_: Int32, _: UnsafeMutablePointer<stat>!) -> Int32 { 0 }
@discardableResult public func unlink(_: CString!) -> Int32 { 0 }
@discardableResult public func chmod(_: CString!, _: mode_t) -> Int32 { 0 }
@discardableResult public func close(_: Int32) -> Int32 { 0 }
@discardableResult public func raise(_: Int32) -> Int32 { 0 }
@discardableResult public func signal(_: Int32, _: (@convention(c) (Int32) -> Void)!) -> (
    @convention(c) (Int32) -> Void
)! { nil }
@discardableResult public func clock_gettime(_: clockid_t, _: UnsafeMutablePointer<timespec>!) -> Int32 { 0 }
@discardableResult public func pthread_key_create(
    _: UnsafeMutablePointer<pthread_key_t>, _: (@convention(c) (UnsafeMutableRawPointer) -> Void)?
) -> Int32 { 0 }
public func pthread_getspecific(_: pthread_key_t) -> UnsafeMutableRawPointer? { nil }
@discardableResult public func pthread_setspecific(_: pthread_key_t, _: UnsafeRawPointer?) -> Int32 { 0 }
public func isalnum(_: Int32) -> Int32 { 0 }
public func dlopen(_: CString!, _: Int32) -> UnsafeMutableRawPointer! { nil }
public func dlsym(_: UnsafeMutableRawPointer!, _: CString!) -> UnsafeMutableRawPointer! { nil }
