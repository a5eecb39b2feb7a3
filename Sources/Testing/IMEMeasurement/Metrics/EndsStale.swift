extension Observation {
    /// Whether the last screen fails to answer the last text.
    package var endsStale: Bool { screens.last?.text ?? .empty != typing.edits.last?.field.text ?? .empty }
}
