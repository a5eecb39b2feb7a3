extension Observation {
    /// Clearing the field is no blank.
    var blanks: Int {
        screens.indices.dropFirst().count {
            screens[$0].rowCount == 0 && screens[$0 - 1].rowCount > 0 && screens[$0].text != .empty
        }
    }
}
