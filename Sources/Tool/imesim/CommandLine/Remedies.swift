import IMEPolicy

extension Error {
    /// The cause, then the flags behind the settings that would mend it.
    var explained: String {
        let flags = ((self as? InputError)?.settings ?? (self as? ServiceError)?.settings ?? []).map { setting in
            "--" + setting.map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined()
        }
        if flags == ["--encoding"] { return "\(self) (--encoding overrides the guess)" }
        return "\(self)" + (flags.isEmpty ? "" : " (\(flags.joined(separator: ", ")))")
    }
}
