import IMESupport
import TestSupport
import Testing

@Test(arguments: [
    ("s3cret", "the token is s3cret.", "the token is …."),
    ("a%2Fb%20c1", "a/b c1 and a%2Fb%20c1", "… and …"),
    ("秘密の合言葉だよ", "?p=%E7%A7%98%E5%AF%86%E3%81%AE%E5%90%88%E8%A8%80%E8%91%89%E3%81%A0%E3%82%88", "?p=…"),
    ("0123456789abcdef", "'0123456789…' was cut", "'…' was cut"),
    ("京", "東京駅 at /?area=京", "東京駅 at /?area=…"),
    ("80", "80 ms from localhost:80/", "80 ms from localhost:…/"),
    ("ひみつか\u{3099}き1", "ひみつがき1 and ひみつか\u{3099}き1", "… and …"),
    ("Ab1c%00", "Ab1c%00 is not Ab1c", "… is not Ab1c"),
])
func aSecretIsHiddenInEveryFormAndSpoilsNoNameOrFigure(secret: String, text: String, shown: String) {
    var secrets = Secrets()
    secrets.add(secret)
    #expect(secrets.hide(in: text) == shown)
}

@Test func aVariableIsFilledOnceAndMustBeSet() throws {
    let pieces = try Secrets.pieces(of: "a${A}b${{c}", environment: ["A": "${B}\n"])
    #expect(pieces.map(\.text).joined() == "a${B}b${{c}" && pieces.filter(\.isSecret).count == 1)
    #expect(errorText { try Secrets.pieces(of: "${B}", environment: [:]) } == "the environment variable 'B' is not set")
}
