import Foundation
import IMESupport
import TestSupport
import Testing

@Test func aValueThatLooksLikeAPlaceholderStaysText() {
    #expect("{{a}}-{{b}}".filling(["a": "{{b}}", "b": "x"]) == "{{b}}-x")
    #expect(JSON.string("</script>").textForScriptElement == #""\u003c/script>""#)
}
