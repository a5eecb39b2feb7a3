import IMESupport

/// The box ignores an Enter that the IME passes on, though it acts on an ordinary one.
enum EnterSwallowed: KeyFault {
    static let title = Phrase("The Enter that a Korean IME passes on is ignored", "韓国語 IME が通す Enter が無視されます")
    static let expected = Phrase("the Enter acts as an ordinary one does", "通常の Enter と同じ動作になる")

    static func applies(to language: InputLanguage) -> Bool { language.passesKeysOn }

    static func trials(with prober: Prober) -> [KeyTrial] {
        [prober.typingForRows, prober.typingAfterLongText].map { setUp in
            KeyTrial(
                key: "Enter", setUp: setUp, result: \.committingMarkedText, isPassedOn: true, looksForAbsence: true)
        }
    }

    static let fix = Fix.guarding(
        "Enter", calling: "submit",
        forPage: Phrase(
            "Do not ignore keys for a time after compositionend. Testing isComposing and keyCode 229 suits every IME.",
            "compositionend の後の一定時間キーを無視する方法はやめます。isComposing と keyCode 229 を調べれば、どの IME にも対応できます。"),
        forViewModel: Phrase("Ignore Return only while text is marked.", "Return を無視するのは、未確定の文字がある間だけにしてください。"))
}
