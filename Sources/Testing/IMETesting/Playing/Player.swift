/// Types scripts into models, one model each, under one kind of time.
@MainActor
protocol Player: AnyObject, Sendable {
    /// The sessions, with their logs, in the scripts' order.
    func play(_ scripts: [Script]) async throws -> [ModelSession]
    /// Call it after the last `play`. It throws if the logs turn out not to be trustworthy.
    func confirm() async throws
    /// Lets go of every model.
    func close()
}
