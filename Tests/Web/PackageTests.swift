import TestSupport
import Testing

@testable import IMEWeb

@Test func modulesAreJoinedAfterTheirImportsAndWithoutComments() throws {
    let modules = [
        "index.js": "export {b} from \"./deep/b.js\";\n", "unused.js": "const c = 3;\n",
        "a.js": "/*! credit */\n/**\n * Gone.\n */\nexport const a = 1; // stays\n",
        "b.js": "import {\n  a,\n} from \"../a.js\";\n\n// Gone.\nexport const b = [\n  /** @type {1} */ (a)];\n",
    ]
    #expect(
        try ModuleJoiner.join(modules, from: "index.js") == """

            // a.js
            /*! credit */
            const a = 1; // stays

            // b.js
            const b = [
              /** @type {1} */ (a)];

            export {b};

            """)
    #expect(errorText { try ModuleJoiner.join(modules, from: "absent.js") }?.contains("absent.js") == true)
}
